"""Every key of the level format as rows of text to type over. The rows come from the model itself."""

from collections.abc import Iterator, Sequence
from typing import Any, Literal, NamedTuple

from smartrockets.editor import edits
from smartrockets.editor.edits import LISTS, START, Data, Ref
from smartrockets.errors import InputError
from smartrockets.level import Level
from smartrockets.level.problems import Place

SURFACES = ("crash", "bounce")
_NEW_SLIDE = {"by": (0, 160), "period": 4, "phase": 0}
_HIDDEN = ("version", "type", "checkpoints", "keys", "pivot", "swing", "rows", *LISTS)
_SHARED = ("spin", "surface", "slide", "thickness", "radius", "size", "angle", "force", "strength")


class Row(NamedTuple):
    label: str
    place: Place
    kind: Literal["numbers", "text", "surface", "switch"]
    values: tuple[str, ...]


def _text(value: Any) -> str:
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)


def _rows(data: Data, within: Place = ()) -> Iterator[Row]:
    for key, value in sorted(data.items(), key=lambda item: item[0] in ("slide", "spin", "surface")):
        place = (*within, key)
        label = " ".join(map(str, place)).replace("_", " ").capitalize()
        if key in _HIDDEN:
            continue
        if key == "settings":
            yield Row(label, place, "text", (", ".join(f"{name}={_text(value[name])}" for name in value),))
        elif key == "adjustable":
            yield Row(label, place, "text", ("all" if value is None else ", ".join(value) or "none",))
        elif key == "points":
            for index, point in enumerate(value):
                yield Row(f"Point {index + 1}", (key, index), "numbers", tuple(map(_text, point)))
        elif key == "slide" or isinstance(value, dict):
            if key == "slide":
                yield Row(label, place, "switch", ("on" if value else "",))
            yield from _rows(value or {}, place)
        elif isinstance(value, str):
            yield Row(label, place, "surface" if key in ("surface", "edges") else "text", (value,))
        else:
            yield Row(
                label, place, "numbers", tuple(map(_text, value if isinstance(value, tuple) else [value]))
            )


def _level_data(level: Level) -> Data:
    return level.model_dump(exclude=set(LISTS))


def rows(level: Level, refs: Sequence[Ref]) -> list[Row]:
    """Of the one thing selected; those that several have in common; or, with none, of the level."""
    if not refs:
        return list(_rows(_level_data(level)))
    first, *others = (edits.data_of(level, ref) for ref in refs)
    if others:
        first = {key: first[key] for key in first if key in _SHARED and all(key in other for other in others)}
    return list(_rows(first))


def _parsed(row: Row, text: str) -> Any:
    words = [word.strip() for word in text.split(",") if word.strip()]
    if row.place == ("settings",):
        if not all("=" in word for word in words):
            raise InputError("settings: expected names and values, as in mutation=0, population=50")
        return dict(word.split("=", 1) for word in words)
    if row.place == ("adjustable",):
        return None if words in ([], ["all"]) else [] if words == ["none"] else words
    if row.kind == "switch":
        return _NEW_SLIDE if text else None
    return text.strip() or None if row.place[0] == "par" or row.place[-1] in ("fuel", "max_speed") else text


def _set(data: Any, place: Place, value: Any) -> Any:
    if not place:
        return value
    copy: Any = list(data) if isinstance(data, list | tuple) else dict(data or _NEW_SLIDE)
    copy[place[0]] = _set(copy[place[0]], place[1:], value)
    return copy


def typed(level: Level, refs: Sequence[Ref], row: Row, column: int, text: str) -> Level:
    """The level with one value of a row replaced by what was typed. Raises InputError."""
    place, value = (*row.place, column) if len(row.values) > 1 else row.place, _parsed(row, text)
    if refs:
        return edits.changed(level, refs, lambda data: _set(data, place, value))
    rest = edits.validated(Level, _set(_level_data(level), place, value))
    return rest.model_copy(update={group: getattr(level, group) for group in LISTS})


def title(level: Level, refs: Sequence[Ref]) -> str:
    if len(refs) != 1:
        return f"{len(refs):,} selected" if refs else "Level"
    ref = refs[0]
    if ref.group not in LISTS:
        return "Start" if ref == START else "Target"
    return f"{edits.data_of(level, ref)['type'].capitalize()} · {ref.group}[{ref.place}]"
