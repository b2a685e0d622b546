"""Edits. Each returns a new level, or raises InputError where the result would break a limit."""

import cmath
import math
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple, TypeVar

from pydantic import ValidationError

from smartrockets.errors import InputError
from smartrockets.level import Level, Problem
from smartrockets.level.explain import explain
from smartrockets.level.fields import FIELDS
from smartrockets.level.obstacles import OBSTACLES, over_limit
from smartrockets.level.outline import Outline
from smartrockets.level.values import Part

AnyPart = TypeVar("AnyPart", bound=Part)
Data = dict[str, Any]
LISTS = ("obstacles", "fields")


class Ref(NamedTuple):
    """One thing in a level: an obstacle, a field, the start or the target."""

    group: str
    place: int = 0

    @classmethod
    def at_fault(cls, problem: Problem) -> "Ref":
        group, *rest = problem.place
        return cls(str(group), int(rest[0])) if group in LISTS else START if group == "start" else TARGET


START, TARGET = Ref("start"), Ref("target")


def everything(level: Level) -> list[Ref]:
    """From the back of the picture to its front."""
    listed = [Ref(group, place) for group in LISTS[::-1] for place in range(len(getattr(level, group)))]
    return [*listed, TARGET, START]


def outline_of(level: Level, ref: Ref) -> Outline:
    if ref == START:
        return Outline((complex(*level.start),), level.rocket.radius)
    if ref == TARGET:
        return Outline((complex(*level.target.center),), level.target.radius)
    return getattr(level, ref.group)[ref.place].outline()


def data_of(level: Level, ref: Ref) -> Data:
    """A thing's keys, as in a file. The start is given a `center`, like the others."""
    if ref == START:
        return {"center": level.start}
    return (level.target if ref == TARGET else getattr(level, ref.group)[ref.place]).model_dump()


def pair(point: complex) -> tuple[float, float]:
    """Rounded, so that a drag leaves numbers that a person would type."""
    return round(point.real, 2) + 0.0, round(point.imag, 2) + 0.0


def validated(model: type[AnyPart], data: Data) -> AnyPart:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        raise InputError(str(explain(error)[0])) from None


def _part(data: Data) -> Part:
    return validated({**OBSTACLES, **FIELDS}[data["type"]], data)


def _with(level: Level, changes: Data) -> Level:
    if "obstacles" in changes and (refusal := over_limit(changes["obstacles"])):
        raise InputError(f"obstacles: {refusal}")
    if len(changes.get("fields", ())) > len(level.fields):
        validated(Level, vars(level) | changes)
    return level.model_copy(update=changes)


def replaced(level: Level, things: Mapping[Ref, Data]) -> Level:
    changes: Data = {}
    for ref, data in things.items():
        if ref.group in LISTS:
            changes.setdefault(ref.group, list(getattr(level, ref.group)))[ref.place] = _part(data)
        else:
            value = data["center"] if ref == START else data
            ends = validated(Level, {"start": level.start, "target": level.target, ref.group: value})
            changes[ref.group] = getattr(ends, ref.group)
    return _with(level, {key: tuple(value) if key in LISTS else value for key, value in changes.items()})


def changed(level: Level, refs: Iterable[Ref], change: Callable[[Data], Data]) -> Level:
    return replaced(level, {ref: (data := data_of(level, ref)) | change(data) for ref in refs})


def added(level: Level, things: Iterable[Data]) -> tuple[Level, list[Ref]]:
    lists, refs = {group: list(getattr(level, group)) for group in LISTS}, []
    for data in things:
        group = "fields" if data["type"] in FIELDS else "obstacles"
        refs.append(Ref(group, len(lists[group])))
        lists[group].append(_part(data))
    return _with(level, {group: tuple(items) for group, items in lists.items()}), refs


def removed(level: Level, refs: Iterable[Ref]) -> Level:
    gone = set(refs)
    kept = {g: tuple(x for i, x in enumerate(getattr(level, g)) if Ref(g, i) not in gone) for g in LISTS}
    return _with(level, kept)


def duplicated(level: Level, refs: Iterable[Ref], offset: complex) -> tuple[Level, list[Ref]]:
    level, copies = added(level, [data_of(level, ref) for ref in refs if ref.group in LISTS])
    return moved(level, copies, offset), copies


def _placed(data: Data, place: Callable[[complex], complex]) -> Data:
    if "points" in data:
        return {"points": [pair(place(complex(*point))) for point in data["points"]]}
    return {"center": pair(place(complex(*data["center"])))}


def moved(level: Level, refs: Iterable[Ref], offset: complex) -> Level:
    return changed(level, refs, lambda data: _placed(data, lambda point: point + offset)) if offset else level


def rotated(level: Level, refs: Iterable[Ref], about: complex, degrees: float) -> Level:
    turn = cmath.rect(1, math.radians(degrees))

    def rotate(data: Data) -> Data:
        changes = _placed(data, lambda point: about + (point - about) * turn)
        if "angle" in data:
            changes["angle"] = round((data["angle"] + degrees + 180) % 360 - 180, 2)
        if "force" in data:
            changes["force"] = pair(complex(*data["force"]) * turn)
        if data.get("slide"):
            changes["slide"] = data["slide"] | {"by": pair(complex(*data["slide"]["by"]) * turn)}
        return changes

    return changed(level, refs, rotate) if degrees else level


def scaled(level: Level, refs: Iterable[Ref], about: complex, factor: float) -> Level:
    def scale(data: Data) -> Data:
        changes = _placed(data, lambda point: about + (point - about) * factor)
        if "size" in data:
            changes["size"] = [max(round(side * factor, 2), 0.01) for side in data["size"]]
        if "radius" in data:
            changes["radius"] = max(round(data["radius"] * factor, 2), 0.01)
        return changes

    return changed(level, refs, scale)
