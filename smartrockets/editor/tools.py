"""The tools. Each turns a press of the mouse button into a gesture."""

import cmath
import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from smartrockets.editor import edits, freehand
from smartrockets.editor.gestures import Chain, Drag, Gesture, Painting, Press, Stroke
from smartrockets.editor.properties import SWITCHED_ON
from smartrockets.editor.things import TARGET, Data, Edit, Ref, pair, part_of
from smartrockets.errors import InputError

_ARC_GAP = 90


class Tool(NamedTuple):
    label: str
    help: str
    begin: Callable[[Press], Gesture] | None = None
    """None for the tool that selects."""
    modes: tuple[str, ...] = ()
    then: str = "select"
    """The tool that is in hand after a use of this one."""


def _add(press: Press, group: str, *things: Data) -> Edit:
    return edits.added(press.level, {group: things})


def _change(press: Press, ref: Ref, values: Data) -> Edit:
    return Edit(edits.changed(press.level, {ref: values}), [ref])


def _dragged_out(press: Press, make: Callable[[complex, complex], Edit]) -> Gesture:
    """For a thing that two points define. After a mere click, they are the same."""
    start = press.snapped(press.point)
    return Drag(press, lambda to: make(start, press.snapped(to)), lambda: make(start, start))


def _box(group: str, fixed: Data, press: Press) -> Gesture:
    def make(start: complex, end: complex) -> Edit:
        diagonal = end - start or 80 + 80j
        size = complex(max(abs(diagonal.real), 4), max(abs(diagonal.imag), 4))
        return _add(press, group, fixed | {"center": pair((start + end) / 2), "size": pair(size)})

    return _dragged_out(press, make)


def _disc(center: complex, rim: complex) -> Data:
    """A click gives no radius, so that the usual one is used."""
    radius = round(abs(rim - center))
    return {"center": pair(center), "radius": radius} if radius else {"center": pair(center)}


def _round(group: str, fixed: Data, press: Press) -> Gesture:
    return _dragged_out(press, lambda start, end: _add(press, group, fixed | _disc(start, end)))


def _arc(press: Press) -> Gesture:
    def make(start: complex, end: complex) -> Edit:
        data = {"type": "arc", "radius": 80} | _disc(start, end)
        if press.mode == "Arc":
            toward = round(math.degrees(cmath.phase(end - start)))
            data |= {"from": (toward + _ARC_GAP / 2) % 360, "to": (toward - _ARC_GAP / 2) % 360}
        return _add(press, "obstacles", data)

    return _dragged_out(press, make)


def _polygon(press: Press) -> Gesture:
    def make(points: Sequence[complex], closed: bool) -> Edit:
        return _add(press, "obstacles", {"type": "polygon", "points": list(map(pair, points))})

    return Chain(press, make, fewest=3)


def _wall(press: Press) -> Gesture:
    def make(points: Sequence[complex], closed: bool) -> Edit:
        return _add(press, "obstacles", {"type": "wall", "points": list(map(pair, points)), "closed": closed})

    return Chain(press, make, fewest=2)


def _pen(press: Press) -> Gesture:
    def make(points: Sequence[complex]) -> Edit:
        if press.mode == "Rock":
            return _add(press, "obstacles", *freehand.rock(points))
        if press.mode == "Cave":
            return _add(press, "obstacles", *freehand.cave(points, press.level.size))
        return _add(press, "obstacles", *freehand.wall(points, 2 * press.reach))

    return Stroke(press, make)


def _paint(solid: bool, press: Press) -> Gesture:
    return Painting(press, solid, box=press.mode == "Box")


def _checkpoint(press: Press) -> Gesture:
    selected = [ref.place for ref in press.selection if ref.group == "checkpoints"]
    place = max(selected) + 1 if selected else len(press.level.checkpoints)

    def make(start: complex, end: complex) -> Edit:
        level, refs = _add(press, "checkpoints", _disc(start, end))
        return edits.reordered(level, refs, Ref("checkpoints", place))

    return _dragged_out(press, make)


def _key(press: Press) -> Gesture:
    return _round("keys", {"name": edits.unused_key_name(key.name for key in press.level.keys)}, press)


def _obstacle_under(press: Press, otherwise: str) -> Ref:
    for ref in press.under:
        if ref.group == "obstacles":
            return ref
    raise InputError(otherwise)


def _door(press: Press) -> Gesture:
    """Its mode is the name of a key."""
    if not press.level.keys:
        raise InputError("a door needs a key; place one first")

    def make(start: complex, end: complex) -> Edit:
        if start != end:
            door = {"type": "wall", "points": [pair(start), pair(end)], "thickness": 16, "door": press.mode}
            return _add(press, "obstacles", door)
        ref = _obstacle_under(press, "click an obstacle to make it a door, or drag a new door")
        is_its_door = press.level.key_index(part_of(press.level, ref).door) == press.level.key_index(
            press.mode
        )
        return _change(press, ref, {"door": "" if is_its_door else press.mode})

    return _dragged_out(press, make)


def _landing(press: Press) -> Gesture:
    speed = {"max_speed": press.level.target.max_speed or SWITCHED_ON["max_speed"]}
    return _dragged_out(press, lambda start, end: _change(press, TARGET, speed | _disc(start, end)))


def _motion(press: Press) -> Gesture:
    ref = _obstacle_under(press, "press on the obstacle that is to move")
    obstacle, motion = part_of(press.level, ref), press.mode.lower()
    usual = obstacle.model_dump()[motion] or SWITCHED_ON[motion]

    def make(start: complex, end: complex) -> Edit:
        if motion == "slide":
            return _change(
                press, ref, {"slide": usual | {"by": pair(end - start)} if end != start else usual}
            )
        at_middle = abs(end - obstacle.middle) <= press.reach
        return _change(press, ref, {motion: usual, "pivot": None if at_middle else pair(end)})

    return _dragged_out(press, make)


_CORNERS = "Drag from one corner to the opposite one."
_OUTWARD = "Drag from the centre outward."

TOOLS = {
    "select": Tool("Select", "Click or drag a box to select; Shift adds. Drag to move, or drag a handle."),
    "rect": Tool("Rectangle", _CORNERS, partial(_box, "obstacles", {"type": "rect"})),
    "circle": Tool("Circle", _OUTWARD, partial(_round, "obstacles", {"type": "circle", "radius": 40})),
    "polygon": Tool("Polygon", "Click each corner, and then the first or the last again.", _polygon),
    "wall": Tool(
        "Wall", "Drag a straight wall, or click each bend: the last again to end, the first to close.", _wall
    ),
    "arc": Tool(
        "Arc", "Drag from the centre outward. An arc opens toward the pointer.", _arc, ("Arc", "Ring")
    ),
    "pen": Tool(
        "Pen",
        "Draw a wall freehand, or a loop to fill with rock, or the outline of a cave.",
        _pen,
        ("Wall", "Rock", "Cave"),
        then="pen",
    ),
    "paint": Tool(
        "Paint",
        "Paint the squares of a grid, which grows as you go.",
        partial(_paint, True),
        ("Brush", "Box"),
        then="paint",
    ),
    "erase": Tool("Erase", "Erase the squares of a grid.", partial(_paint, False), ("Brush", "Box"), "erase"),
    "motion": Tool(
        "Motion",
        "Drag an obstacle the way that it slides, or click it where it spins or swings.",
        _motion,
        ("Slide", "Spin", "Swing"),
    ),
    "wind": Tool(
        "Wind", "Drag a box, then its arrow.", partial(_box, "fields", {"type": "wind", "force": (0, 400)})
    ),
    "attractor": Tool(
        "Attractor",
        _OUTWARD,
        partial(_round, "fields", {"type": "attractor", "radius": 120, "strength": 900}),
    ),
    "checkpoint": Tool(
        "Checkpoint",
        "Click each in order. A new one follows the selected one.",
        _checkpoint,
        then="checkpoint",
    ),
    "key": Tool("Key", "Click to place a key. Its doors come next.", _key, then="door"),
    "door": Tool(
        "Door", "Drag a door across a gap, or click any obstacle to make it one.", _door, then="door"
    ),
    "landing": Tool("Landing", "Click where the rocket must land slowly. The target goes there.", _landing),
}
