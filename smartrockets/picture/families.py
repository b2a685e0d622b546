"""Pictures of descent: the families' colours, a generation's paths, and Pathfinder's frontier."""

import numpy as np

from smartrockets.arrays import Array, Ints, Points
from smartrockets.evolution.families import colors_of
from smartrockets.flight import Flights
from smartrockets.picture import marks as m
from smartrockets.picture import theme
from smartrockets.picture.marks import Marks
from smartrockets.training.run import Run

FAMILY_COLORS = np.array(theme.FAMILIES, np.float32)
_WORN = 30
"""A niche that so many children have tried is half as bright."""
_PULSE_STEPS = 30


def family_colors(run: Run) -> Array:
    """Of each rocket of the latest generation. Only breeding makes families."""
    if run.settings.optimiser != "genetic":
        return m.tinted(theme.ROCKET, np.ones(len(run.latest.flights)))
    return FAMILY_COLORS[colors_of(run.latest.brood.lines)]


def paths(flights: Flights, rockets: Ints, colors: Array, width: float) -> Marks:
    """From gene to gene, which is close enough for a crowd. `colors` has a row for each of `rockets`."""
    used = flights.genes_used[rockets]
    gene, which = np.nonzero(np.arange(used.max(initial=0))[:, None] < used)
    places, rocket = flights.states[:, :, 0], rockets[which]
    ends = np.where(gene + 1 < used[which], places[gene + 1, rocket], flights.last[rocket])
    return m.lines(places[gene, rocket], ends, colors[which], grow=width / 2)


def niche_marks(niches: Array) -> Marks:
    """A dot for each niche, which dims as its children get no farther."""
    placed = niches[niches["at"] != 0]
    freshness = 1 / (1 + placed["tries"] / _WORN)
    return m.discs(placed["at"], m.tinted(theme.GOOD, 0.15 + 0.45 * freshness), grow=1.2 + freshness)


def frontier_marks(places: Points, steps: Ints, clock: float) -> Marks:
    """A ring wherever children branch off, which swells as they do."""
    swell = np.clip(1 - np.abs(clock - steps) / _PULSE_STEPS, 0, 1)
    return m.discs(places, m.tinted(theme.WARNING, 0.55 + 0.45 * swell), grow=4.5 + 4 * swell, stroke=1.2)
