"""Where a mission's swarm got stuck, and why."""

from typing import NamedTuple

import numpy as np

from smartrockets.arrays import Points
from smartrockets.fitness.tour import Stop, Tour
from smartrockets.flight import GENE_STEPS
from smartrockets.level.pieces import NoGo
from smartrockets.training.run import Run

_LAST_GENES = 3
_AT_A_RIM = 40
_STILL_GAINING = 3
"""A champion of one of the last so many generations may still have been on its way."""
_REAL_GAIN = 40.0
"""In px of the way."""


class Stuck(NamedTuple):
    place: complex
    """The farthest that the last generation got."""
    places: Points
    """The farthest that each of its rockets got."""
    share: float
    """Of the whole way, that had been flown there."""
    leg: int
    heading_for: Stop
    reason: str
    """A sentence for the player."""


def where_stuck(run: Run) -> Stuck:
    """For a run of a mission, in which no rocket has arrived."""
    tour, flights = Tour(run.level), run.latest.flights
    progress, (shortfall, peaks) = tour.progress(flights), tour.at_best(flights)
    best = int(shortfall.argmin())
    places, leg = progress.places[peaks, np.arange(len(flights))], int(progress.legs[peaks[best], best])
    place, stop = complex(places[best]), tour.stops[leg]
    zones = [piece for piece in run.level.pieces if isinstance(piece, NoGo)]
    fuel_used = flights.fuel_used_at(np.array([best]), peaks[best] * GENE_STEPS)[0]

    if stop.kind == "target" and flights.too_fast.any():
        reason = "They reached the target, but too fast to land."
    elif peaks[best] >= run.controller.flight_genes - _LAST_GENES:
        reason = f"Their flight time ran out on the way to {stop}."
    elif any(abs(zone.place - place) <= zone.radius + _AT_A_RIM for zone in zones):
        reason = f"A no-go zone held them back on the way to {stop}."
    elif _recent_gain(run) * tour.length >= _REAL_GAIN:
        reason = f"The budget ran out while they were still gaining on {stop}."
    elif fuel_used >= run.world.goals.tank:
        reason = f"With their fuel gone, this is as near as they came to {stop}."
    else:
        reason = f"They got stuck on the way to {stop}, and found no way to get nearer."
    share = max(1 - float(progress.left[peaks[best], best]) / tour.length, 0)
    return Stuck(place, places, share, leg, stop, reason)


def _recent_gain(run: Run) -> float:
    """By what share of the whole way the champion has advanced in the last few generations."""
    older = [each for each in run.champions if each.generation <= run.generation - _STILL_GAINING]
    before = older[-1] if older else run.champions[0]
    return (run.champion.rank - before.rank) / run.settings.sharpness
