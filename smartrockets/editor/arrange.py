"""Lining things up."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from smartrockets.arrays import Array
from smartrockets.editor import edits
from smartrockets.editor.picking import boxes_of
from smartrockets.editor.things import Ref, data_of
from smartrockets.editor.transforms import Transform, new_values
from smartrockets.level import Level

ACROSS, UP = 0, 1


class Alignment(NamedTuple):
    axis: int
    share: float
    """Which line through a thing's box: 0 is its low side, 0.5 its middle and 1 its high side."""


ALIGNMENTS = {
    "left": Alignment(ACROSS, 0),
    "centres": Alignment(ACROSS, 0.5),
    "right": Alignment(ACROSS, 1),
    "top": Alignment(UP, 1),
    "middles": Alignment(UP, 0.5),
    "bottom": Alignment(UP, 0),
}


def aligned(level: Level, refs: Sequence[Ref], alignment: Alignment) -> Level:
    """Line things up within the box around them all. A single thing is lined up with the level."""
    axis, share = alignment
    low, high = boxes_of(level, refs)[:, :, axis].T
    first, last = (low.min(), high.max()) if len(refs) > 1 else (0, level.size[axis])
    line = first + share * (last - first)
    return _shifted(level, refs, axis, line - (low + share * (high - low)))


def distributed(level: Level, refs: Sequence[Ref], axis: int) -> Level:
    """Leave equal gaps between things. The first and the last stay where they are."""
    if len(refs) < 3:
        return level
    low, high = boxes_of(level, refs)[:, :, axis].T
    order = np.argsort(low + high, kind="stable")
    low, high = low[order], high[order]
    widths = high - low
    gap = (high[-1] - low[0] - widths.sum()) / (len(refs) - 1)
    wanted = low[0] + np.cumsum(widths + gap) - (widths + gap)
    return _shifted(level, [refs[index] for index in order], axis, wanted - low)


def _shifted(level: Level, refs: Sequence[Ref], axis: int, distances: Array) -> Level:
    way, values = 1j if axis == UP else 1, {}
    for ref, distance in zip(refs, distances.tolist()):
        if distance:
            values[ref] = new_values(data_of(level, ref), Transform(offset=distance * way))
    return edits.changed(level, values)
