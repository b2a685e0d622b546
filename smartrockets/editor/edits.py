"""Changing, adding, removing and reordering things.

Each edit returns a new level, or raises InputError where the result would break a limit.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, count
from typing import TypeVar

from pydantic import ValidationError

from smartrockets.editor.things import LISTS, START, Data, Edit, Ref, data_of, doors_of, refs_in, row_label
from smartrockets.errors import InputError
from smartrockets.level import Level
from smartrockets.level.explain import explain
from smartrockets.level.fields import FIELDS
from smartrockets.level.goals import Checkpoint, Key
from smartrockets.level.obstacles import OBSTACLES, over_limit
from smartrockets.level.values import Part

AnyPart = TypeVar("AnyPart", bound=Part)

_KEY_NAMES = ("red", "blue", "yellow", "green", "purple", "orange", "cyan", "pink")
"""A key that is named after a colour is drawn in it."""


def validated(model: type[AnyPart], data: Data) -> AnyPart:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        problem = explain(error)[0]
    if not problem.place or problem.place[0] in LISTS:  # pasted JSON is spoken of as JSON
        raise InputError(str(problem))
    raise InputError(f"{row_label(problem.place)}: {problem.message}")


def _part(group: str, data: Data) -> Part:
    if group == "checkpoints":
        return validated(Checkpoint, data)
    if group == "keys":
        return validated(Key, data)
    return validated(FIELDS[data["type"]] if group == "fields" else OBSTACLES[data["type"]], data)


def _with(level: Level, changes: Data) -> Level:
    """The level with some keys replaced. Its obstacles are only counted, since there may be thousands."""
    others = {key: value for key, value in changes.items() if key != "obstacles"}
    checked = validated(Level, {"start": level.start, "target": level.target} | others)
    update = {key: getattr(checked, key) for key in others}
    if "obstacles" in changes:
        if refusal := over_limit(changes["obstacles"]):
            raise InputError(f"obstacles: {refusal}")
        update["obstacles"] = tuple(changes["obstacles"])
    return level.model_copy(update=update)


def changed(level: Level, things: Mapping[Ref, Data]) -> Level:
    """Give some keys of some things new values. The doors of a renamed key follow it."""
    things = dict(things)
    for ref in refs_in(level, "keys"):
        if "name" in things.get(ref, {}):
            name = things[ref]["name"]
            if level.key_index(name) not in (None, ref.place):
                raise InputError(f'another key is named "{name}"')
            for door in doors_of(level, ref.place):
                things[door] = things.get(door, {}) | {"door": name}
    changes: Data = {}
    for ref, values in things.items():
        data = data_of(level, ref) | values
        if ref.listed:
            if ref.group not in changes:
                changes[ref.group] = list(getattr(level, ref.group))
            changes[ref.group][ref.place] = _part(ref.group, data)
        else:
            changes[ref.group] = data["center"] if ref == START else data
    return _with(level, changes)


def added(level: Level, things: Mapping[str, Sequence[Data]]) -> Edit:
    """Add to the end of some of the level's lists."""
    lists, refs = {}, []
    for group, entries in things.items():
        old = getattr(level, group)
        lists[group] = [*old, *(_part(group, data) for data in entries)]
        refs += [Ref(group, place) for place in range(len(old), len(lists[group]))]
    return Edit(_with(level, lists), refs)


def without(level: Level, refs: Iterable[Ref]) -> Level:
    """The level with some things left out, and nothing else changed."""
    gone, lists = set(refs), {}
    for group in LISTS:
        parts = getattr(level, group)
        lists[group] = tuple(part for place, part in enumerate(parts) if (group, place) not in gone)
    return level.model_copy(update=lists)


def removed(level: Level, refs: Sequence[Ref]) -> Level:
    """Delete some things. The doors of a deleted key become plain obstacles."""
    doors = [door for ref in refs if ref.group == "keys" for door in doors_of(level, ref.place)]
    return without(changed(level, {door: {"door": ""} for door in doors}), refs)


def reordered(level: Level, refs: Iterable[Ref], before: Ref) -> Edit:
    """Move the things that are in the list of `before` to just before it. It may be one past the end."""
    parts = getattr(level, before.group)
    moving = {ref.place for ref in refs if ref.group == before.group}
    staying = [place for place in range(len(parts)) if place not in moving]
    first = sum(place < before.place for place in staying)
    order = [*staying[:first], *sorted(moving), *staying[first:]]
    level = level.model_copy(update={before.group: tuple(parts[place] for place in order)})
    return Edit(level, [Ref(before.group, first + step) for step in range(len(moving))])


def unused_key_name(taken: Iterable[str]) -> str:
    used = {name.strip().casefold() for name in taken}
    names = chain(_KEY_NAMES, (f"key {number}" for number in count(len(_KEY_NAMES) + 1)))
    return next(name for name in names if name not in used)
