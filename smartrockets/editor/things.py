"""The things in a level that can be selected, and how to look at one."""

from typing import Any, NamedTuple

from smartrockets.level import Level, Problem
from smartrockets.level.outline import Outline, disc_outline
from smartrockets.level.problems import Place

Data = dict[str, Any]
"""A thing's keys, as in a level file."""

LISTS = ("fields", "obstacles", "checkpoints", "keys")
"""The level's lists of things, from the back of the picture to its front."""

_ROW_LABELS = {
    "center": "Centre",
    "max_speed": "Landing speed",
    "door": "Door of",
    "within": "Time within flights",
    "tool": "Breeder's tool",
}


class Ref(NamedTuple):
    """One thing in a level: an entry in one of its lists, the start or the target."""

    group: str
    place: int = 0

    @classmethod
    def at_fault(cls, problem: Problem) -> "Ref":
        """The thing to mark for a problem. One with the level as a whole is shown on the target."""
        if len(problem.place) > 1 and problem.place[0] in LISTS:
            return cls(str(problem.place[0]), int(problem.place[1]))
        return START if problem.place[:1] == ("start",) else TARGET

    @property
    def listed(self) -> bool:
        """Whether it can be copied and deleted, which the start and the target cannot."""
        return self.group in LISTS


START, TARGET = Ref("start"), Ref("target")


class Edit(NamedTuple):
    """A level after a change, and the things in it that were changed or added."""

    level: Level
    refs: list[Ref]


def refs_in(level: Level, group: str) -> list[Ref]:
    return [Ref(group, place) for place in range(len(getattr(level, group)))]


def everything(level: Level) -> list[Ref]:
    """From the back of the picture to its front."""
    listed = [ref for group in LISTS for ref in refs_in(level, group)]
    return [*listed, TARGET, START]


def exists(level: Level, ref: Ref) -> bool:
    return not ref.listed or ref.place < len(getattr(level, ref.group))


def part_of(level: Level, ref: Ref) -> Any:
    """The model of anything but the start, which has none."""
    return level.target if ref == TARGET else getattr(level, ref.group)[ref.place]


def outline_of(level: Level, ref: Ref) -> Outline:
    if ref == START:
        return disc_outline(level.start, level.rocket.radius)
    return part_of(level, ref).outline()


def data_of(level: Level, ref: Ref) -> Data:
    """The start is given a `center`, like the other things."""
    return {"center": level.start} if ref == START else part_of(level, ref).model_dump()


def kind_of(level: Level, ref: Ref) -> str:
    """Its `type`, or else "checkpoint", "key", "start" or "target"."""
    if ref.group in ("obstacles", "fields"):
        return part_of(level, ref).type
    return ref.group.removesuffix("s")


def name_of(level: Level, ref: Ref) -> str | None:
    """None for a thing that cannot have a name."""
    return part_of(level, ref).name if ref.group in ("obstacles", "keys") else None


def label_of(level: Level, ref: Ref) -> str:
    """What the editor calls a thing."""
    if ref.group == "checkpoints":
        return f"Checkpoint {ref.place + 1}"
    if name := name_of(level, ref):
        return name
    if ref.group == "obstacles" and part_of(level, ref).door:
        return "Door"
    kind = kind_of(level, ref)
    return "Rectangle" if kind == "rect" else kind.capitalize()


def key_of(level: Level, ref: Ref) -> int | None:
    """The key that a thing is, or is a door of."""
    if ref.group == "keys":
        return ref.place
    return level.key_index(part_of(level, ref).door) if ref.group == "obstacles" else None


def doors_of(level: Level, key: int) -> list[Ref]:
    return [
        Ref("obstacles", place)
        for place, obstacle in enumerate(level.obstacles)
        if obstacle.door and level.key_index(obstacle.door) == key
    ]


def rounded(value: float) -> float:
    """So that a drag leaves numbers that a person would type. Adding zero turns -0.0 into 0.0."""
    return round(value, 2) + 0.0


def pair(point: complex) -> tuple[float, float]:
    return rounded(point.real), rounded(point.imag)


def row_label(place: Place) -> str:
    """What the property panel calls a key."""
    keys = [step for step in place if isinstance(step, str)]
    if keys and keys[-1] in _ROW_LABELS:
        return _ROW_LABELS[keys[-1]]
    return " ".join(key for key in keys if key != "rocket").replace("_", " ").capitalize()
