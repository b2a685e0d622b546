"""A whole generation at a glance."""

import numpy as np

from smartrockets.picture import marks as m
from smartrockets.picture import theme
from smartrockets.picture.families import family_colors, paths
from smartrockets.training.run import Run

_MOST_PIECES = 12_000
"""Of the paths. Every flight's end is always drawn."""


def crowd(run: Run) -> m.Marks:
    """The paths and their ends, in the families' colours."""
    flights, colors = run.latest.flights, family_colors(run)
    some = np.arange(0, len(flights), int(flights.genes_used.sum()) // _MOST_PIECES + 1)
    opacity = min(3 / len(some) ** 0.5, 0.6)
    return m.joined(
        m.faded(paths(flights, some, colors[some], 1.1), opacity),
        m.discs(flights.last, theme.SPACE, grow=4.2),
        m.discs(flights.last, colors, grow=3.2),
    )
