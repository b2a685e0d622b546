"""The rows of the property panel. They follow the level format, so a new key gets a row by itself."""

from collections.abc import Iterator, Sequence
from typing import Any, Literal, NamedTuple, get_args

from smartrockets.editor import edits
from smartrockets.editor.things import LISTS, Data, Ref, data_of, kind_of, label_of, pair, row_label
from smartrockets.errors import InputError, counted
from smartrockets.level import Level, Problem
from smartrockets.level.model import MAX_HINTS, BreederTool, ThemeName
from smartrockets.level.pieces import PIECES, Placed
from smartrockets.level.problems import Place
from smartrockets.settings import Settings

SWITCHED_ON: Data = {
    "slide": {"by": (0, 160), "period": 4, "phase": 0},
    "spin": 60,
    "swing": {"by": 45, "period": 3, "phase": 0},
    "max_speed": 60,
    "fuel": 6,
    "closed": True,
}
"""The keys that have a switch, and the value that each gets when it is switched on."""
_SWITCHED_OFF: Data = {"spin": 0, "closed": False}
"""The others become None."""

_SECTIONS = {
    "About": ("name", "author", "description", "hint", "moral", "theme"),
    "Rules": ("flight_time", "target.max_speed", "rocket.fuel", "gravity", "edges", "size"),
    "Settings and stars": ("settings", "adjustable", "max_changes", "moves", "tool", "par"),
    "Mission": ("tray", "budget", "hints", "answer", "references"),
    "Rocket": ("rocket",),
}
_LAST = ("surface", "door", "slide", "spin", "swing", "pivot", "points")
_HIDDEN = ("version", "type", "rows", "start", "pieces", *LISTS)
_UNSHARED = ("name", "center", "origin", "pivot", "points")
_UNITS = {"spin": "Degrees a second", "max_speed": "At most, px/s", "fuel": "Seconds"}
"""The label of the number under a switch."""
_CHOICES = {
    "surface": ("crash", "bounce"),
    "edges": ("crash", "bounce"),
    "theme": get_args(ThemeName),
    "tool": get_args(BreederTool),
}


def _steps(first: float, last: float, step: float) -> tuple[float, ...]:
    return tuple(round(first + step * count, 2) for count in range(round((last - first) / step) + 1))


_STOPS: dict[Place, tuple[float, ...]] = {
    ("flight_time",): _steps(1, 30, 1) + _steps(35, 120, 5),
    ("gravity", 0): _steps(-600, 600, 50),
    ("gravity", 1): _steps(-600, 600, 50),
    ("max_speed",): _steps(10, 300, 10),
    ("target", "max_speed"): _steps(10, 300, 10),
    ("rocket", "fuel"): _steps(0.5, 10, 0.5) + _steps(11, 30, 1),
    ("rocket", "radius"): _steps(1, 30, 1),
    ("rocket", "thrust"): _steps(100, 3000, 100),
    ("rocket", "damping"): _steps(0, 1, 0.05),
    **{("tray", kind): _steps(0, 8 if issubclass(piece, Placed) else 1, 1) for kind, piece in PIECES.items()},
    ("budget",): _steps(500, 10_000, 500),
    ("thickness",): _steps(0, 60, 2),
    ("cell",): (10, 16, 20, 32, 40, 60, 80),
    ("angle",): _steps(-90, 90, 5),
    ("strength",): _steps(-3000, 3000, 100),
    ("spin",): _steps(-180, -10, 10) + _steps(10, 180, 10),
    ("swing", "by"): _steps(-180, 180, 5),
    **{(motion, "period"): _steps(0.5, 12, 0.5) for motion in ("slide", "swing")},
    **{(motion, "phase"): _steps(0, 0.95, 0.05) for motion in ("slide", "swing")},
}


class Row(NamedTuple):
    label: str
    place: Place
    kind: Literal["heading", "numbers", "text", "choice", "theme", "key", "switch", "entry"]
    values: tuple[str, ...] = ()
    choices: tuple[str, ...] = ()

    @property
    def stops(self) -> tuple[float, ...]:
        """The values that a slider offers, if it has one. Any other can be typed."""
        return _STOPS.get(self.place, ()) if self.kind == "numbers" else ()


def as_text(value: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).lower()
    return repr(value).removesuffix(".0") if isinstance(value, float) else str(value)


def _has_switch(place: Place) -> bool:
    return place[-1] in SWITCHED_ON and place[0] != "par"


def _rows(place: Place, value: Any) -> Iterator[Row]:
    """The rows of one key."""
    key, label = str(place[-1]), row_label(place)
    if _has_switch(place):
        on = value != _SWITCHED_OFF.get(key)
        yield Row(label, place, "switch", ("on" if on else "",))
        if not on or key == "closed":
            return
        label = _UNITS.get(key, label)
    if key == "settings":
        presets = tuple(Settings.presets())
        yield Row("Preset", (key, "preset"), "choice", (value.get("preset", presets[0]),), presets)
        yield Row(label, place, "text", (", ".join(f"{name}={as_text(value[name])}" for name in value),))
    elif key == "adjustable":
        yield Row(label, place, "text", ("all" if value is None else ", ".join(value) or "none",))
    elif key == "points":
        for index, point in enumerate(value):
            yield Row(f"Point {index + 1}", (key, index), "numbers", tuple(map(as_text, point)))
    elif key == "tray":
        for kind, count in value.items():
            name = PIECES[kind].label if kind in PIECES else "at most, in all"
            yield Row(name.capitalize(), (key, kind), "numbers", (as_text(count),))
    elif key == "hints":
        for index, hint in enumerate((*value, "")[:MAX_HINTS]):  # the empty row adds one
            yield Row(f"Hint {index + 1}", (key, index), "text", (hint,))
    elif key == "references":
        for index, each in enumerate(value):
            score = f"{counted(each['pieces'], 'piece')}, {each['time']:g} s, {each['flights']:,} flights"
            yield Row(f"Reference {index + 1}", (key, index), "entry", (score,))
    elif key == "answer":
        if value:
            yield Row(label, place, "entry", (counted(len(value), "piece"),))
    elif key == "gravity":
        for axis, name in enumerate("xy"):
            yield Row(f"Gravity {name}", (key, axis), "numbers", (as_text(value[axis]),))
    elif key == "door":
        yield Row(label, place, "key", (value,))
    elif key in _CHOICES:
        yield Row(label, place, "theme" if key == "theme" else "choice", (value,), _CHOICES[key])
    elif isinstance(value, dict):
        for name in value:
            yield from _rows((*place, name), value[name])
    elif isinstance(value, str):
        yield Row(label, place, "text", (value,))
    else:
        yield Row(
            label, place, "numbers", tuple(map(as_text, value if isinstance(value, tuple) else [value]))
        )


def _level_data(level: Level) -> Data:
    return level.model_dump(exclude=set(LISTS))


def level_rows(level: Level) -> list[Row]:
    data = {key: value for key, value in _level_data(level).items() if key not in _HIDDEN}
    found = []
    for heading, names in _SECTIONS.items():
        found.append(Row(heading, (), "heading"))
        for name in names:
            place = tuple(name.split("."))
            holder = data[place[0]] if len(place) > 1 else data
            found += _rows(place, holder.pop(place[-1]))
    del data["target"]  # the rest of it is edited by selecting it
    for key, value in data.items():
        found += _rows((key,), value)
    return found


def rows(level: Level, refs: Sequence[Ref]) -> list[Row]:
    """Those of one thing. For several, those that they have in common, with the values of the first."""
    data = _shown_data(level, refs[0])
    if len(refs) > 1:
        one_of_each_kind = {kind_of(level, ref): ref for ref in refs}.values()
        shared = set.intersection(*(set(_shown_data(level, ref)) for ref in one_of_each_kind))
        data = {key: value for key, value in data.items() if key in shared and key not in _UNSHARED}
    keys = [key for key in data if key not in _LAST] + [key for key in _LAST if key in data]
    return [row for key in keys for row in _rows((key,), data[key])]


def _shown_data(level: Level, ref: Ref) -> Data:
    data = {key: value for key, value in data_of(level, ref).items() if key not in _HIDDEN}
    if "pivot" in data:
        if data["spin"] or data["swing"]:
            data["pivot"] = pair(level.obstacles[ref.place].turns_about)
        else:
            del data["pivot"]
    if not level.keys and not data.get("door"):
        data.pop("door", None)
    return data


def _parsed(row: Row, text: str) -> Any:
    words = [word.strip() for word in text.split(",") if word.strip()]
    if row.place == ("settings",):
        if not all("=" in word for word in words):
            raise InputError("settings: expected names and values, as in mutation=0, population=50")
        return dict(word.split("=", 1) for word in words)
    if row.place == ("adjustable",):
        if words == ["none"]:
            return []
        return None if words in ([], ["all"]) else words
    if row.place == ("answer",):  # it is made by a launch, and can only be removed here
        return []
    if row.kind == "switch":
        key = str(row.place[-1])
        return SWITCHED_ON[key] if text else _SWITCHED_OFF.get(key)
    if row.kind == "numbers" and not text.strip():
        return None
    return text


def _set(data: Any, place: Place, value: Any) -> Any:
    """A copy of some nested data, with the value at one place replaced."""
    step, rest = place[0], place[1:]
    copy: Any = dict(data) if isinstance(data, dict) else list(data)
    if rest and copy[step] is None:  # one of several selected things lacks the motion of the first
        copy[step] = SWITCHED_ON[str(step)]
    copy[step] = _set(copy[step], rest, value) if rest else value
    return copy


def typed(level: Level, refs: Sequence[Ref], row: Row, column: int, text: str) -> Level:
    """The level with one value of a row replaced by what was typed. Without refs, the row is the level's."""
    place = (*row.place, column) if len(row.values) > 1 else row.place
    value = _parsed(row, text)
    if not refs:
        data = _level_data(level)
        if place[0] in ("hints", "references"):  # a row that is emptied leaves its list
            name, index = str(place[0]), int(place[1])
            typed_in = [text] if text.strip() else []
            place, value = (name,), [*data[name][:index], *typed_in, *data[name][index + 1 :]]
        rest = edits.validated(Level, _set(data, place, value))
        return rest.model_copy(update={group: getattr(level, group) for group in LISTS})
    key = str(place[0])
    if key == "pivot" and value is None:
        return edits.changed(level, {refs[0]: {"pivot": None}})
    return edits.changed(
        level, {ref: {key: _set(_shown_data(level, ref), place, value)[key]} for ref in refs}
    )


def problem_text(level: Level, problem: Problem) -> str:
    """With what is at fault named as the editor names it, and not by its place in the file."""
    ref = Ref.at_fault(problem)
    name = title(level, [ref]) if ref.listed else row_label(problem.place)
    return f"{name}: {problem.message}" if name else problem.message


def title(level: Level, refs: Sequence[Ref]) -> str:
    """An obstacle or a field has its number too, since messages and the list of objects name it so."""
    if len(refs) > 1:
        return f"{len(refs):,} selected"
    ref = refs[0]
    place = f" · {ref.group.removesuffix('s')} {ref.place}" if ref.group in ("obstacles", "fields") else ""
    return ("Key " if ref.group == "keys" else "") + label_of(level, ref) + place
