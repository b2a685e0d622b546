"""The fitness landscape as a heat map."""

import numpy as np

from smartrockets.arrays import Bools, Floats, Points
from smartrockets.fitness import Fitness
from smartrockets.fitness.scoring import route_in
from smartrockets.flight import World
from smartrockets.flight.goals import keys_in
from smartrockets.level import Level
from smartrockets.picture import marks as m
from smartrockets.picture import theme
from smartrockets.picture.marks import Marks

_CELLS = 30_000
_BANDS = 22
_COLDEST = 1.25
"""Times the distance from the start."""
_ARROW_CELLS = 7
"""The spacing of the arrows."""
_CLIFF = 3
"""A slope this many times the usual one is the jump from one side of a wall to the other."""


def heat_map(fitness: Fitness, stage: int = 0) -> Marks:
    """Warmer where a flight's end scores better, in bands, with arrows that point up the slope.

    It is for a rocket in one stage: each checkpoint and key moves the warmth on to the next goal.
    """
    middles, cell = _cells(fitness.world.level)
    remaining = fitness.remaining(middles, stage, rough=True)
    if fitness.world.goals.staged:  # one stage spans only a part of the whole way
        within_reach = _within_reach(fitness.world, middles, stage)
        best, usual = np.quantile(remaining[within_reach], [0, 0.7])
        remaining = np.where(within_reach, (remaining - best) / max(usual - best, 1e-9), np.inf)
    else:  # a trap may lie farther off than the start, and must not be all one cold colour
        farthest = np.quantile(remaining[np.isfinite(remaining)], 0.98)
        remaining = remaining * _COLDEST / max(farthest, _COLDEST)
    return m.joined(_banded(middles, cell, remaining), _arrows(middles, cell, remaining))


def _arrows(middles: Points, cell: float, remaining: Floats) -> Marks:
    """A trap may lie within one band or two, but its arrows still show what holds a swarm there."""
    rows = len(np.unique(middles.imag))
    heights = np.where(np.isfinite(remaining), remaining, np.nan).reshape(rows, -1)
    if min(heights.shape) < _ARROW_CELLS:
        return m.NOTHING
    some = np.s_[_ARROW_CELLS // 2 :: _ARROW_CELLS, _ARROW_CELLS // 2 :: _ARROW_CELLS]
    up, across = np.gradient(heights)
    slopes, places = -(across + 1j * up)[some].ravel(), middles.reshape(rows, -1)[some].ravel()
    sloping = np.abs(slopes) > 0
    if not sloping.any():
        return m.NOTHING
    drawn = sloping & (np.abs(slopes) < _CLIFF * np.median(np.abs(slopes[sloping])))
    ways, places = 1.4 * cell * slopes[drawn] / np.abs(slopes[drawn]), places[drawn]
    return m.arrows(places - ways, places + ways, theme.faded(theme.TEXT, 0.4), cell, 1.1)


def _within_reach(world: World, points: Points, stage: int) -> Bools:
    """A room behind a shut door would be the warmest of all, though no such rocket can end there."""
    if world.goals.door_keys:
        lattice = route_in(world).lattice
        joined = lattice.joined_to_start(keys_in(stage))
        within_reach: Bools = joined[lattice.around(lattice.cells(points), 0, 1)].max(axis=0)
        if within_reach.any():
            return within_reach
    return np.ones(len(points), bool)


def _cells(level: Level) -> tuple[Points, float]:
    """The middles of the squares that cover a level, and their side."""
    width, height = level.size
    cell = max((width * height / _CELLS) ** 0.5, (width + height) / 2000)
    x, y = np.meshgrid(np.arange(0, width, cell), np.arange(0, height, cell))
    return (x + 1j * y).ravel() + cell * (0.5 + 0.5j), cell


def _banded(middles: Points, cell: float, remaining: Floats) -> Marks:
    band = np.floor(np.clip(1 - remaining / _COLDEST, 0, 0.999) * _BANDS)
    stops = np.linspace(0, _BANDS - 1, len(theme.HEAT))
    colors = np.column_stack([np.interp(band, stops, channel) for channel in zip(*theme.HEAT)])
    colors[:, :3] *= (0.62 + 0.1 * (band % 2))[:, None]
    corners = middles[:, None] + cell / 2 * np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 - 1j, 1 + 1j, -1 + 1j])
    return m.triangles(corners.reshape(-1, 3), colors.repeat(2, axis=0))
