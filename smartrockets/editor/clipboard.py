"""Copying things as JSON text, and pasting such text into any level."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from smartrockets.editor import edits
from smartrockets.editor.things import LISTS, Data, Edit, Ref, everything, pair, part_of
from smartrockets.errors import InputError
from smartrockets.level import Level, syntax
from smartrockets.level.fields import FIELDS
from smartrockets.level.goals import Key
from smartrockets.level.reader import parse_level
from smartrockets.level.sharing import is_shared, shared_level
from smartrockets.level.values import MAX_BYTES, lower_keys, type_of
from smartrockets.level.writer import list_text

_DOOR_KEYS = "door_keys"
_NOTHING_TO_PASTE = "there is nothing to paste; copy some things, or the JSON of some things or of a level"
_BESIDE_START = 50


class Fragment(NamedTuple):
    """Some things, apart from any level."""

    things: dict[str, tuple[Any, ...]]
    """By the list that they belong in."""
    door_keys: tuple[Key, ...] = ()
    """Keys that were not copied themselves, but that a copied door needs in a level that lacks them."""

    @classmethod
    def of(cls, level: Level, refs: Sequence[Ref]) -> "Fragment":
        refs = sorted(refs)
        things = {group: tuple(part_of(level, ref) for ref in refs if ref.group == group) for group in LISTS}
        needed = {level.key_index(obstacle.door) for obstacle in things["obstacles"] if obstacle.door}
        keys = [key for place, key in enumerate(level.keys) if place in needed and key not in things["keys"]]
        return cls(things, tuple(keys))

    @classmethod
    def whole(cls, level: Level) -> "Fragment":
        return cls.of(level, everything(level))

    @property
    def size(self) -> int:
        return sum(map(len, self.things.values()))

    def text(self) -> str:
        """In the style of a level file, so that it can be pasted into one too."""
        lists = self.things | {_DOOR_KEYS: self.door_keys}
        entries = [
            list_text(name, [part.model_dump(exclude_defaults=True) for part in parts])
            for name, parts in lists.items()
            if parts
        ]
        return "{\n" + ",\n".join(entries) + "\n}\n"


def read(text: str) -> Fragment | Level:
    """What some text holds: a whole level, lists like a level's, or one or more things. Raises InputError."""
    text = text.strip().removeprefix("\ufeff")
    if len(text) > MAX_BYTES:
        raise InputError("the text to paste is larger than the limit of 2 MB")
    if not text.startswith(("{", "[")) and is_shared(text):
        return shared_level(text)
    # Lines that were copied out of a file come without the brackets around them.
    if text.startswith('"'):
        text = f"{{{text}\n}}"
    if not text.startswith(("{", "[")):
        raise InputError(_NOTHING_TO_PASTE)
    lists: dict[str, list[Any]] = {name: [] for name in (*LISTS, _DOOR_KEYS)}
    for entry in _entries(syntax.parse(f"[{text}\n]")):
        if "start" in entry and "target" in entry:
            return parse_level(text.removesuffix(","), "the pasted level", "Pasted level", draft=True)
        for name, things in _sorted_into_lists(entry).items():
            lists[name] += things
    door_keys = _checked({"keys": lists.pop(_DOOR_KEYS)}).keys
    fragment = Fragment.whole(_checked(lists))._replace(door_keys=door_keys)
    if not fragment.size:
        raise InputError(_NOTHING_TO_PASTE)
    return fragment


def _entries(data: Any) -> list[Data]:
    """The objects in a list, or in a list of lists, with their keys in lower case."""
    if isinstance(data, list):
        return [entry for item in data for entry in _entries(item)]
    if not isinstance(data, dict):
        raise InputError(_NOTHING_TO_PASTE)
    return [lower_keys(data)]


def _sorted_into_lists(entry: Data) -> dict[str, list[Any]]:
    if "type" in entry:
        return {"fields" if type_of(entry) in FIELDS else "obstacles": [entry]}
    if "center" in entry:
        return {"keys" if "name" in entry else "checkpoints": [entry]}
    return {name: _entries(entry[name]) for name in (*LISTS, _DOOR_KEYS) if name in entry}


def _checked(lists: Data) -> Level:
    """A level that holds nothing but some lists, so that they are checked as a file's would be."""
    return edits.validated(Level, {"start": (0, 0), "target": {"center": (0, 0)}} | lists)


def pasted(level: Level, fragment: Fragment) -> Edit:
    """Add a fragment, at the place that it was copied from.

    A pasted key whose name is taken gets a new one, and so do the doors that came with it.
    """
    things = {group: [part.model_dump() for part in parts] for group, parts in fragment.things.items()}
    taken = [key.name for key in level.keys]
    for key in things["keys"]:
        if any(_same(key["name"], name) for name in taken):
            name = edits.unused_key_name(taken + [each["name"] for each in things["keys"]])
            for obstacle in things["obstacles"]:
                if _same(obstacle["door"], key["name"]):
                    obstacle["door"] = name
            key["name"] = name
        taken.append(key["name"])
    level, refs = edits.added(level, things)
    for door in dict.fromkeys(obstacle["door"] for obstacle in things["obstacles"]):
        if door and level.key_index(door) is None:
            level = edits.added(level, {"keys": [_key_for(level, door, fragment)]}).level
    return Edit(level, refs)


def _same(name: str, other: str) -> bool:
    return name.strip().casefold() == other.strip().casefold()


def _key_for(level: Level, door: str, fragment: Fragment) -> Data:
    """The key that came with a door. If none did, or it lies outside this level, one goes near the start."""
    brought = [key.model_dump() for key in fragment.door_keys if _same(key.name, door)]
    key: Data = brought[0] if brought else {"name": door}
    x, y = key.get("center", (-1, -1))
    if not (0 < x < level.size[0] and 0 < y < level.size[1]):
        start = complex(*level.start)
        inward = complex(*level.size) / 2 - start or 1
        key["center"] = pair(start + inward / abs(inward) * _BESIDE_START * (len(level.keys) + 1))
    return key
