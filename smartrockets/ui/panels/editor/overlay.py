"""The marks that the editor draws over a level: outlines, handles, and what a gesture has swept."""

from collections.abc import Sequence

import numpy as np

from smartrockets.editor.gestures import Gesture, Painting
from smartrockets.editor.handles import Handle
from smartrockets.editor.picking import bounds
from smartrockets.editor.things import Ref, doors_of, key_of, outline_of
from smartrockets.editor.transforms import Transform
from smartrockets.level import Level
from smartrockets.picture import marks as m
from smartrockets.picture import theme
from smartrockets.picture.goals import key_colors
from smartrockets.picture.marks import Marks
from smartrockets.picture.theme import Color, faded

_MOST_OUTLINES, _MOST_EDGES, _MOST_LINKS = 600, 3000, 40
_HANDLE_COLORS = {"rotate": theme.ELITE, "motion": theme.MOVING_EDGE, "pivot": theme.MOVING_EDGE}


def outlines(level: Level, refs: Sequence[Ref], color: Color, grow: float) -> Marks:
    """Of very many things or edges, an even sample."""
    parts = []
    for ref in refs[:: len(refs) // _MOST_OUTLINES + 1]:
        outline = outline_of(level, ref)
        starts, ends = np.array(outline.edges()).T
        if len(starts) == 1 and not outline.closed:
            parts.append(m.lines(starts, ends, color, outline.radius, grow, stroke=grow / 2))
        else:  # a plain line, since the rims of several pieces would cross at every bend
            parts.append(m.lines(starts, ends, color, grow=grow / 3))
    marks = m.joined(*parts)
    return marks[:: len(marks) // _MOST_EDGES + 1]


def selection(level: Level, refs: Sequence[Ref]) -> Marks:
    """Its outlines, a frame around several things, and the links from a key to its doors."""
    if not refs:
        return m.NOTHING
    marks = outlines(level, refs, theme.TEXT, 2.5)
    if len(refs) == 1:
        return m.joined(_links(level, refs[0]), marks)
    low, high = bounds(level, refs)
    corners = np.array([low, complex(high.real, low.imag), high, complex(low.real, high.imag), low])
    return m.joined(marks, m.trail(corners, faded(theme.ACCENT, 0.6), 1))


def _links(level: Level, ref: Ref) -> Marks:
    if (key := key_of(level, ref)) is None:
        return m.NOTHING
    doors = doors_of(level, key)[:_MOST_LINKS] if ref.group == "keys" else [ref]
    start, color = complex(*level.keys[key].center), faded(key_colors(level.keys)[key], 0.6)
    ends = [level.obstacles[door.place].middle for door in doors]
    return m.joined(*(m.dashes(np.linspace(start, end, 40), color, 1.5) for end in ends))


def carried(marks: Marks, transform: Transform) -> Marks:
    """Where a drag takes some marks. No drag mirrors."""
    moved = m.moved(marks, transform.point(0j), transform.direction(transform.factor + 0j))
    moved[:, m.RADIUS] *= transform.factor
    return moved


def handle(handle: Handle, hovered: bool) -> Marks:
    color, size = _HANDLE_COLORS.get(handle.kind, theme.ACCENT), 6.5 if hovered else 5
    if handle.kind == "insert":
        return m.discs(handle.place, color, grow=size - 1.5, stroke=1.2)
    return m.joined(
        m.trail(np.array([*handle.stalk, handle.place]), color, 1.2),
        m.discs(handle.place, theme.SPACE, grow=size + 1.5),
        m.discs(handle.place, color, grow=size, stroke=2 if handle.kind == "pivot" else 0),
    )


def swept(gesture: Gesture) -> Marks:
    points = np.array(gesture.points, complex)
    parts = [m.discs(points, theme.ACCENT, grow=3)]
    if gesture.preview is None:
        parts.append(m.trail(points, theme.ACCENT, 2))
    if gesture.boxes:
        erasing = isinstance(gesture, Painting) and not gesture.solid
        color = theme.BAD if erasing else theme.ACCENT
        fill = faded(color, 0.4 if isinstance(gesture, Painting) else 0.12)
        parts += [m.boxes(*gesture.boxes, fill), m.boxes(*gesture.boxes, color, stroke=1)]
    return m.joined(*parts)
