"""Where a mission's swarm got stuck, and why."""

from typing import NamedTuple

import numpy as np

from smartrockets.arrays import Points
from smartrockets.fitness.tour import Stop, Tour
from smartrockets.flight import GENE_STEPS, Flights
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
    leg: int
    heading_for: Stop
    reason: str
    """A sentence for the player."""


def where_stuck(run: Run) -> Stuck:
    """For a run of a mission, in which no rocket has arrived."""
    _, flights, scores = run.latest
    tour = Tour(run.level)
    progress, rockets = tour.progress(flights), np.arange(len(flights))
    peaks = progress.left.argmin(axis=0) if scores.peak is None else scores.peak
    places, best = progress.places[peaks, rockets], int(scores.order[0])
    leg = int(progress.legs[peaks[best], best])
    stop, place = tour.stops[leg], complex(places[best])
    reason = _reason(run, flights, best, int(peaks[best]), place, stop, tour)
    return Stuck(place, places, leg, stop, reason)


def _reason(run: Run, flights: Flights, best: int, peak: int, place: complex, stop: Stop, tour: Tour) -> str:
    level = run.level
    if stop.kind == "target" and flights.too_fast.any():
        return "They reached the target, but too fast to land."
    if peak >= run.controller.flight_genes - _LAST_GENES:
        return f"Their flight time ran out on the way to {stop}."
    zones = [piece for piece in level.pieces if isinstance(piece, NoGo)]
    if any(abs(zone.place - place) <= zone.radius + _AT_A_RIM for zone in zones):
        return f"A no-go zone held them back on the way to {stop}."
    if flights.fuel_used_at(np.array([best]), peak * GENE_STEPS)[0] >= run.world.goals.tank:
        return f"Their fuel ran out on the way to {stop}."
    if _recent_gain(run) * tour.length >= _REAL_GAIN:
        return f"The budget ran out while they were still gaining on {stop}."
    return f"They got stuck on the way to {stop}: from here, every way on looks worse to them."


def _recent_gain(run: Run) -> float:
    """By what share of the whole way the champion has advanced in the last few generations."""
    older = [each for each in run.champions if each.generation <= run.generation - _STILL_GAINING]
    return (run.champion.rank - (older or run.champions)[-1].rank) / run.settings.sharpness
