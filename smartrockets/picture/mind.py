"""A pilot's mind at work: what it sees, what it remembers, its votes and its thrust."""

import numpy as np

from smartrockets.controllers.pilot.pilot import Mind
from smartrockets.controllers.pilot.sight import DIRECTIONS, SIGHT
from smartrockets.controllers.pilot.trail import CELL
from smartrockets.picture import marks as m
from smartrockets.picture import theme
from smartrockets.picture.marks import Marks
from smartrockets.picture.theme import faded

RAY, VOTE, THRUST, MEMORY = theme.WIND, theme.ELITE, theme.FLAME, theme.ATTRACTOR
_LONGEST_HIT = SIGHT - 2
"""A ray that meets nothing is a pixel short of the sight, give or take a rounding."""
_FADING = 40
"""In genes: how fast the squares that it has been in grow dim."""


def memory(mind: Mind) -> Marks:
    """A square where it has been, brighter if lately, and a dot where it has only looked."""
    places, age = mind.memory.places, mind.memory.age
    been, corner = np.isfinite(age), 0.45 * CELL * (1 + 1j)
    colors = m.tinted(MEMORY, 0.1 + 0.22 * np.exp(-age[been] / _FADING))
    squares = m.boxes(places[been] - corner, places[been] + corner, colors, 3)
    return m.joined(squares, m.discs(places[~been], faded(MEMORY, 0.45), grow=1.2))


def rays(mind: Mind, place: complex, reach: float = 1) -> Marks:
    """From `place`, with a spot where one ends on something. `reach` shrinks them to fit a dial."""
    ways = mind.rays - mind.position
    ends, blocked = (mind.rays if reach == 1 else place + ways * reach), np.abs(ways) < _LONGEST_HIT
    fan = m.triangles(np.column_stack([np.full(len(ends), place), ends, np.roll(ends, 1)]), faded(RAY, 0.06))
    beams = m.lines(place, ends, faded(RAY, 0.3), grow=0.45)
    return m.joined(fan, beams, m.discs(ends[blocked], RAY, grow=2))


def decision(mind: Mind, place: complex, radius: float) -> Marks:
    """A petal for each direction, as long as its vote is large, and an arrow for the thrust."""
    lengths = np.sqrt(mind.votes / mind.votes.max())
    tips = place + DIRECTIONS * radius * (0.3 + 0.7 * lengths)
    colors = m.tinted(VOTE, 0.3 + 0.7 * lengths)
    roots = place + DIRECTIONS * radius * 0.27
    petals = m.lines(tips, roots, colors, radius * 0.05 * (0.3 + lengths), taper=0.7)
    arrow = m.arrows(np.array([place]), place + mind.thrust * radius * 0.9, THRUST, radius * 0.18, 2.6)
    return m.joined(petals, arrow)


def on_the_field(mind: Mind, place: complex, scale: float) -> Marks:
    """`place` is where the pilot has got to within the gene."""
    return m.joined(memory(mind), rays(mind, place), decision(mind, place, 52 / scale))


def dial(mind: Mind, radius: float) -> Marks:
    """The same about the origin, with y up, and the limit of sight at `radius`."""
    return m.joined(rays(mind, 0, radius / SIGHT), decision(mind, 0, radius * 0.92))
