"""The fitness landscape as a heat map."""

import numpy as np

from smartrockets.fitness import Fitness
from smartrockets.picture import marks as m
from smartrockets.picture import theme
from smartrockets.picture.marks import Marks

_CELLS = 30_000
_BANDS = 22


def heat_map(fitness: Fitness, stage: int = 0) -> Marks:
    """Warmer where a flight's end scores better, in bands so that the slope can be read.

    It is for a rocket in one stage: each checkpoint and key moves the warmth on to the next goal.
    """
    width, height = fitness.world.level.size
    cell = max((width * height / _CELLS) ** 0.5, (width + height) / 2000)
    x, y = np.meshgrid(np.arange(0, width, cell), np.arange(0, height, cell))
    low, diagonal = (x + 1j * y).ravel(), cell * (1 + 1j)
    remaining = fitness.remaining(low + diagonal / 2, stage, rough=True)
    if fitness.world.goals.staged:  # one stage spans only a part of the whole way
        remaining -= remaining.min()
        remaining /= max(np.quantile(remaining, 0.6), 1e-9)
    band = np.floor(np.clip(1 - remaining / 1.25, 0, 0.999) * _BANDS)
    stops = np.linspace(0, _BANDS - 1, len(theme.HEAT))
    colors = np.column_stack([np.interp(band, stops, channel) for channel in zip(*theme.HEAT)])
    colors[:, :3] *= (0.62 + 0.1 * (band % 2))[:, None]
    corners = low[:, None] + np.array([0, cell, diagonal, 0, diagonal, cell * 1j])
    return m.triangles(corners.reshape(-1, 3), colors.repeat(2, axis=0))
