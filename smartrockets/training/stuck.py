"""Where a mission's swarm got stuck, and which cause is to blame."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from smartrockets.arrays import Ints, Points
from smartrockets.fitness.tour import Progress, Stop, Tour
from smartrockets.flight import GENE_STEPS, World
from smartrockets.flight.goals import keys_in
from smartrockets.level import Level, geometry
from smartrockets.level.model import GENE_TIME
from smartrockets.level.pieces import Fan, Magnet, NoGo
from smartrockets.training.hindrances import (
    AT_A_RIM,
    LOOK_AHEAD,
    NEAR_MISS,
    Best,
    Cause,
    hindrance,
    missing_key,
)
from smartrockets.training.run import Run

_LAST_GENES = 3
_STILL_GAINING = 3
"""A champion of one of the last so many generations may still have been on its way."""
_NEAR_A_KEY = 200
_REAL_GAIN = 40.0
"""In px of the way."""


class Stuck(NamedTuple):
    place: complex
    """The farthest that the last generation got."""
    places: Points
    """The farthest that each of its rockets got."""
    leg: int
    heading_for: Stop
    cause: Cause

    @property
    def reason(self) -> str:
        return self.cause.reason


def where_stuck(run: Run) -> Stuck:
    """For a run of a mission, in which no rocket has arrived."""
    tour, flights = Tour(run.level), run.latest.flights
    progress, (shortfall, peaks) = tour.progress(flights), tour.at_best(flights)
    rocket = int(shortfall.argmin())
    stuck = _stuck(run, tour, progress, peaks, rocket)
    path = progress.places[:, rocket]
    for stop, following in pairwise(tour.stops[: stuck.leg]):
        unvisited = np.abs(path - stop.center).min() > NEAR_MISS
        if stop.kind != "checkpoint" and following.kind == "checkpoint" and unvisited:
            reason = f"They touched {following} early, and so skipped your beacon. {stuck.reason}"
            return stuck._replace(cause=Cause("Skipped beacon", reason))
    lures = [leg for leg, stop in enumerate(tour.stops) if stop.kind in ("beacon", "key")]
    if lures and stuck.leg < lures[0]:
        last = tour.stops[lures[0] - 1]
        whose = "Your beacon comes" if len(lures) == 1 else "Your beacons come"
        reason = f"{stuck.reason} {whose} after {last}, and so played no part yet."
        return stuck._replace(cause=stuck.cause._replace(reason=reason))
    return stuck


def _stuck(run: Run, tour: Tour, progress: Progress, peaks: Ints, rocket: int) -> Stuck:
    flights = run.latest.flights
    gene, one = int(peaks[rocket]), np.array([rocket])
    places, leg = progress.places[peaks, np.arange(len(flights))], int(progress.legs[gene, rocket])
    best = Best(
        complex(places[rocket]),
        tour.stops[leg],
        gene * GENE_TIME,
        float(progress.speeds[gene, rocket]),
        int(keys_in(flights.stage_at(one, gene * GENE_STEPS))[0]),
        bool(flights.fuel_used_at(one, gene * GENE_STEPS)[0] >= run.world.goals.tank),
        progress.places[: gene + 1, rocket][-_LAST_GENES - 1 :],
        complex(flights.last[rocket]),
        bool(flights.crashed[rocket]),
    )
    if cause := _bad_breeding(run, tour) or _broken_rule(run, tour, best):
        return Stuck(best.place, places, leg, best.stop, cause)
    if (key := missing_key(run.world, best)) is not None:
        door = Cause("Door shut", f"Heading straight for {best.stop}, they met a shut door")
        return _without_key(run, progress.places, key, Stuck(best.place, places, leg, best.stop, door))
    cause = hindrance(run, best)
    if _passed_a_door(run.world, best.path, best.keys):
        cause = cause._replace(
            reason=f"They had picked up a key, so they flew through its door. {cause.reason}"
        )
    return Stuck(best.place, places, leg, best.stop, cause)


def stalled_at(run: Run) -> int:
    """The generation after which the swarm made no real gain."""
    least = run.champion.rank - _REAL_GAIN / Tour(run.level).length * run.settings.sharpness
    return next(each.generation for each in run.champions if each.rank >= least)


def _passed_a_door(world: World, path: Points, keys: int) -> bool:
    locked, unlocked = (
        world.shapes.without_target(held).free_share(path[:-1], path[1:]) for held in (0, keys)
    )
    return bool((locked < unlocked).any())


def _bad_breeding(run: Run, tour: Tour) -> Cause | None:
    """Settings under which a swarm cannot advance, wherever it happens to be."""
    settings = run.settings
    if not settings.mutation:
        return Cause(
            "Nothing new", "Nothing mutates, so the children only repeat the flights of their parents."
        )
    lost_ground = (run.champion.rank - run.latest.scores.rank.max()) / settings.sharpness * tour.length
    by_lot = settings.selection == "tournament" and settings.tournament_size == 1
    if not settings.elitism and (by_lot or lost_ground >= LOOK_AHEAD):
        lost = "Their best flights were not passed on, so each gain was lost again"
        return Cause("Best not kept", f"{lost}, and the last generation fell back.")
    return None


def _broken_rule(run: Run, tour: Tour, best: Best) -> Cause | None:
    stop, toward = best.stop, best.place + best.heading * min(best.gap, AT_A_RIM)
    zones = [piece for piece in run.level.pieces if isinstance(piece, NoGo)]
    flights = run.latest.flights
    if stop.kind == "target" and flights.too_fast.any():
        slowest, limit = flights.end_speed[flights.too_fast].min(), run.level.target.max_speed
        speeds = f"{slowest:.0f} px/s at best, against a limit of {limit:g}"
        return Cause("Too fast", f"They reached the pad too fast to land: {speeds}.")
    if stop.kind == "beacon" and best.gap <= 2 * LOOK_AHEAD and _is_in_a_wall(run.level, stop.center):
        return Cause(
            "Dead end", f"They cannot get to {stop}: it is inside a wall, and this is as near as they got."
        )
    if not best.crashed and best.seconds >= (run.controller.flight_genes - _LAST_GENES) * GENE_TIME:
        allowed = run.flight_time
        return Cause("Out of time", f"Their {allowed:g} s of flight time ran out on the way to {stop}.")
    if any(abs(zone.place - toward) <= zone.radius for zone in zones):
        return Cause("No-go zone", f"A no-go zone held them back on the way to {stop}.")
    if _recent_gain(run) * tour.length >= _REAL_GAIN:
        return Cause(
            "Out of rockets",
            f"They were still gaining on {stop} when their last rockets had flown. "
            "The plan may be sound: a shorter or wider way would take fewer.",
        )
    return None


def _is_in_a_wall(level: Level, point: complex) -> bool:
    walls = [each.outline() for each in level.obstacles if not each.moves and not each.door]
    return bool(walls) and bool(geometry.distances(walls, point).min() <= 0)


def _without_key(run: Run, paths: Points, key: int, at_door: Stuck) -> Stuck:
    """A shut door is only the symptom: this looks at what became of the swarm on the way to its key."""
    level, flights = run.level, run.latest.flights
    stop = Stop.of_key(level, key)
    name, center = stop.name, stop.center
    if (holders := flights.keys[:, key]).mean() > 0.5:
        ends = flights.last[holders]
        place = complex(ends[np.abs(ends - at_door.place).argmin()])
        cause = Cause("Door shut", f"They fetched {name}, but never got back to its door.")
        return Stuck(place, ends, at_door.leg, at_door.heading_for._replace(center=at_door.place), cause)
    genes = np.abs(paths - center).argmin(axis=0)
    nearest = paths[genes, np.arange(len(flights))]
    typical = int(np.argsort(np.abs(nearest - center))[len(flights) // 2])
    place = complex(nearest[typical])
    in_sight = run.world.shapes.without_target(0).free_share(np.array([place]), np.array([center]))[0] == 1
    if abs(place - center) > _NEAR_A_KEY or not in_sight:
        return at_door._replace(
            cause=Cause("Door shut", f"{at_door.reason}. They need {name}, or another way.")
        )
    run_up = paths[: genes[typical] + 1, typical][-2 * _LAST_GENES :]
    pushers = [each for each in level.pieces if isinstance(each, Fan | Magnet)]
    culprits = [each.label for each in pushers if each.field().push(run_up).any()]
    how = f"Your {culprits[0]} sent them past" if culprits else "They flew past"
    reason = f"{how} {name} without touching it, so its door stayed shut."
    return Stuck(place, nearest, at_door.leg, stop, Cause("Missed the key", reason))


def _recent_gain(run: Run) -> float:
    """By what share of the whole way the champion has advanced in the last few generations."""
    older = [each for each in run.champions if each.generation <= run.generation - _STILL_GAINING]
    before = older[-1] if older else run.champions[0]
    return (run.champion.rank - before.rank) / run.settings.sharpness
