"""Where a mission's swarm got stuck, and why."""

from typing import NamedTuple

import numpy as np

from smartrockets.arrays import Points
from smartrockets.fitness.tour import Stop, Tour
from smartrockets.flight import GENE_STEPS, World
from smartrockets.flight.goals import keys_in
from smartrockets.level import Level, geometry
from smartrockets.level.pieces import NoGo
from smartrockets.training.run import Run

_LAST_GENES = 3
_AT_A_RIM = 40
_STILL_GAINING = 3
"""A champion of one of the last so many generations may still have been on its way."""
_REAL_GAIN = 40.0
"""In px of the way."""
_LOOK_AHEAD = 120
"""In px. What is farther from a swarm's best place is not what stopped it."""
_NEAR_MISS = 100
_STRONG = 0.8
"""A field that hinders with this share of the thrust is blamed."""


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
    elif stop.kind == "beacon" and _is_in_a_wall(run.level, stop.center):
        reason = f"They cannot get to {stop}: it is inside a wall, and this is as near as they got."
    elif peaks[best] >= run.controller.flight_genes - _LAST_GENES:
        reason = f"Their flight time ran out on the way to {stop}."
    elif any(abs(zone.place - place) <= zone.radius + _AT_A_RIM for zone in zones):
        reason = f"A no-go zone held them back on the way to {stop}."
    elif _recent_gain(run) * tour.length >= _REAL_GAIN:
        reason = f"The budget ran out while they were still gaining on {stop}."
    else:
        keys = int(keys_in(flights.stage_at(np.array([best]), peaks[best] * GENE_STEPS))[0])
        reason = _hindrance(run.world, place, stop, keys, dry=fuel_used >= run.world.goals.tank)
    share = max(1 - float(progress.left[peaks[best], best]) / tour.length, 0)
    return Stuck(place, places, share, leg, stop, reason)


def _is_in_a_wall(level: Level, point: complex) -> bool:
    walls = [each.outline() for each in level.obstacles if not each.moves and not each.door]
    return bool(walls) and bool(geometry.distances(walls, point).min() <= 0)


def _hindrance(world: World, place: complex, stop: Stop, keys: int, dry: bool) -> str:
    """What keeps a rocket with some keys from flying straight on. `dry` is whether its fuel is gone."""
    gap, heading = abs(stop.center - place), np.exp(1j * np.angle(stop.center - place))
    ahead = place + heading * np.linspace(0, min(gap, _LOOK_AHEAD), 7)
    clear, unlocked = (
        world.static.shapes.without_target(held).free_share(ahead[:1], ahead[-1:])[0]
        for held in (keys, world.goals.door_keys)
    )
    ahead = ahead[np.linspace(0, 1, len(ahead)) <= clear]
    movers, level = _movers_at(world, ahead, keys), world.level

    if clear < unlocked or any(movers):
        return f"A shut door bars the way to {stop}, and they do not have its key."
    if stop.kind != "target" and gap <= _NEAR_MISS and clear == 1:
        return f"They passed close to {stop}, but missed it."
    if dry:
        return f"With their fuel gone, this is as near as they came to {stop}."
    for field in level.fields:
        push = field.push(ahead)
        hinders = (push / heading).real < np.abs(push) / 2
        if (hinders & (np.abs(push) >= _STRONG * level.rocket.thrust)).any():
            force = "A current" if field.type == "wind" else "A pull"
            return f"{force} too strong for their engines kept them from {stop}."
    if movers:
        return f"A moving part blocked their way to {stop}."
    if abs(complex(*level.gravity)) >= level.rocket.thrust:
        return f"They are too heavy for their engines, and fell short of {stop}."
    if clear < 1:
        return f"A wall stands between them and {stop}, and every way round it first leads away."
    return f"Nothing bars the way to {stop}, but no new flight got any nearer."


def _movers_at(world: World, points: Points, keys: int) -> list[int]:
    """The door bit, or 0, of each moving obstacle that may come to the points, unless the keys open it."""
    if not world.movers:
        return []
    _, near = world.movers.within(points, np.zeros(len(points)))
    return [door for door in world.movers.doors[near].tolist() if not door & keys]


def _recent_gain(run: Run) -> float:
    """By what share of the whole way the champion has advanced in the last few generations."""
    older = [each for each in run.champions if each.generation <= run.generation - _STILL_GAINING]
    before = older[-1] if older else run.champions[0]
    return (run.champion.rank - before.rank) / run.settings.sharpness
