"""Where a mission's swarm got stuck, and why."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from smartrockets.arrays import Ints, Points
from smartrockets.fitness.tour import Progress, Stop, Tour
from smartrockets.flight import GENE_STEPS, World
from smartrockets.flight.goals import keys_in
from smartrockets.level import Level, geometry
from smartrockets.level.model import GENE_TIME
from smartrockets.level.pieces import Bumper, Fan, Layout, Magnet, NoGo
from smartrockets.training.run import Run

_LAST_GENES = 3
_FLOWN = 2
"""The way on which a force is looked for begins with so many places that were really flown."""
_AT_A_RIM = 40
_STILL_GAINING = 3
"""A champion of one of the last so many generations may still have been on its way."""
_REAL_GAIN = 40.0
"""In px of the way."""
_LOOK_AHEAD = 120
"""In px. What is farther from a swarm's best place is not what stopped it."""
_NEAR_MISS, _NEAR_A_KEY, _FAR = 100, 200, 250
_CRAWL = 40
"""In px/s."""
_STRONG = 0.8
"""A field that hinders with this share of the thrust is blamed."""
_HELPFUL = 0.8
"""A field helps if this share of its push is toward the stop."""
_HEAD_ON = 0.6
"""And it blows in their faces if this share is away from the stop."""
_TOO_FAST_TO_TURN = 2.0
"""A rocket that needs more seconds than this to stop is at the mercy of its speed."""


class Cause(NamedTuple):
    label: str
    """Two or three short words."""
    reason: str
    """A sentence for the player."""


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


class _Best(NamedTuple):
    """The best rocket of the last generation, at its best moment."""

    place: complex
    stop: Stop
    seconds: float
    speed: float
    keys: int
    dry: bool
    """Its fuel is gone."""
    path: Points
    """Its places at its last few genes, up to this moment."""
    end: complex
    crashed: bool

    @property
    def gap(self) -> float:
        return abs(self.stop.center - self.place)

    @property
    def heading(self) -> complex:
        return complex(np.exp(1j * np.angle(self.stop.center - self.place)))


def where_stuck(run: Run) -> Stuck:
    """For a run of a mission, in which no rocket has arrived."""
    tour, flights = Tour(run.level), run.latest.flights
    progress, (shortfall, peaks) = tour.progress(flights), tour.at_best(flights)
    rocket = int(shortfall.argmin())
    stuck = _stuck(run, tour, progress, peaks, rocket)
    path = progress.places[:, rocket]
    for stop, following in pairwise(tour.stops[: stuck.leg]):
        unvisited = np.abs(path - stop.center).min() > _NEAR_MISS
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
    best = _Best(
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
    if (key := _missing_key(run.world, best)) is not None:
        door = Cause("Door shut", f"Heading straight for {best.stop}, they met a shut door")
        return _without_key(run, progress.places, key, Stuck(best.place, places, leg, best.stop, door))
    cause = _hindrance(run, best)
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
    if not settings.elitism and (by_lot or lost_ground >= _LOOK_AHEAD):
        lost = "Their best flights were not passed on, so each gain was lost again"
        return Cause("Best not kept", f"{lost}, and the last generation fell back.")
    return None


def _broken_rule(run: Run, tour: Tour, best: _Best) -> Cause | None:
    stop, toward = best.stop, best.place + best.heading * min(best.gap, _AT_A_RIM)
    zones = [piece for piece in run.level.pieces if isinstance(piece, NoGo)]
    flights = run.latest.flights
    if stop.kind == "target" and flights.too_fast.any():
        slowest, limit = flights.end_speed[flights.too_fast].min(), run.level.target.max_speed
        speeds = f"{slowest:.0f} px/s at best, against a limit of {limit:g}"
        return Cause("Too fast", f"They reached the pad too fast to land: {speeds}.")
    if stop.kind == "beacon" and best.gap <= 2 * _LOOK_AHEAD and _is_in_a_wall(run.level, stop.center):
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


def _ahead(world: World, best: _Best, keys: int) -> tuple[Points, float]:
    """The straight way on as far as it is free for a rocket with those keys, and what share that is."""
    ahead = best.place + best.heading * np.linspace(0, min(best.gap, _LOOK_AHEAD), 7)
    clear = float(world.shapes.without_target(keys).free_share(ahead[:1], ahead[-1:])[0])
    return ahead[np.linspace(0, 1, len(ahead)) <= clear], clear


def _missing_key(world: World, best: _Best) -> int | None:
    """The key to a door that bars the straight way on."""
    moving = _movers_at(world, _ahead(world, best, best.keys)[0], best.keys)
    bits = [1 << key for key in range(len(world.level.keys))]
    others = [world.goals.door_keys & ~bit | best.keys for bit in bits]
    unlocked = _ahead(world, best, world.goals.door_keys)[1]
    barring = (bit in moving or _ahead(world, best, rest)[1] < unlocked for bit, rest in zip(bits, others))
    return next((key for key, bars in enumerate(barring) if bars), None)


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


def _hindrance(run: Run, best: _Best) -> Cause:
    """What kept a rocket from flying straight on."""
    world, stop = run.world, best.stop
    ahead, clear = _ahead(world, best, best.keys)
    movers = _movers_at(world, ahead, best.keys)
    if best.dry:
        return Cause("Out of fuel", f"Their fuel ran out, and their best flight passed {_offset(best)}.")
    if _is_adrift(world.level, best):
        return Cause(
            "Left adrift", f"They were left with nothing to carry them to {stop}, and can only crawl."
        )
    way = np.append(best.path[-_FLOWN:], ahead)
    # With rock straight ahead, the player's piece is not what stops them.
    walled = clear * min(best.gap, _LOOK_AHEAD) < _AT_A_RIM and clear < 1
    if cause := _hindering_force(run.level, () if walled else run.level.pieces, way, best):
        return cause
    if cause := _out_of_control(run.level, best):
        return cause
    if movers:
        return Cause(
            "Bad timing", f"A moving part blocked their way to {stop}, {best.seconds:.1f} s into the flight."
        )
    if clear < 1 and (key := _shut_door_beside(world.level, best)):
        return Cause(
            "Door shut", f"A wall stands between them and {stop}, and the {key} door beside them is shut."
        )
    if clear < 1:
        wall = f"A wall stands between them and {stop}. They seldom try a way round that first leads away."
        return Cause("Dead end", wall + _pinned(run.level, best))
    if best.gap <= _NEAR_MISS:
        return Cause("Flew past", f"They passed close to {stop}, but missed it.")
    return Cause("No way on", f"No new flight got any nearer to {stop}.")


def _pinned(level: Level, best: _Best) -> str:
    """A remark on a piece that pushes about as hard as an engine where they stuck, if one does."""
    pushers = (each for each in level.pieces if isinstance(each, Fan | Magnet))
    here, strong = np.array([best.place]), _STRONG * level.rocket.thrust
    culprit = next((each for each in pushers if abs(each.field().push(here)[0]) > strong), None)
    return f" Your {culprit.label} acts on them there, too." if culprit else ""


def _shut_door_beside(level: Level, best: _Best) -> str:
    """The name of its key, if there is such a door."""
    lacking = {key.name for number, key in enumerate(level.keys) if not best.keys >> number & 1}
    doors = (each for each in level.obstacles if each.door in lacking and not each.moves)
    beside = (each for each in doors if geometry.distances([each.outline()], best.place)[0] <= _AT_A_RIM)
    return next((each.door or "" for each in beside), "")


def _is_adrift(level: Level, best: _Best) -> bool:
    """The flight ended where no force acts, and the drag holds its engine to a crawl."""
    pushed = any(level.gravity) or any(field.push(np.array([best.end])).any() for field in level.fields)
    return not (best.crashed or pushed) and np.exp(-level.rocket.thrust / _CRAWL) > level.rocket.damping


def _hindering_force(level: Level, pieces: Layout, points: Points, best: _Best) -> Cause | None:
    """A field that pushes against their way on, or across it, about as hard as an engine can."""
    if not level.rocket.thrust:
        return None
    start = np.array([complex(*level.start)])
    # One that throws the swarm from the start is how the mission begins, and so not what went wrong.
    met = [each for each in level.fields if each.type != "wind" or not each.push(start).any()]
    fields = [(each, "A wind" if each.type == "wind" else "A pull") for each in met]
    fields += [(each.field(), f"Your {each.label}") for each in pieces if isinstance(each, Fan | Magnet)]
    for field, name in fields:
        push = field.push(points)
        onward = (push / best.heading).real
        hinders = onward < _HELPFUL * np.abs(push)
        if name.startswith("Your"):  # one that they never got to is at fault only if it pushes them back
            hinders[_FLOWN:] &= onward[_FLOWN:] < 0
        if (strong := hinders & (np.abs(push) >= _STRONG * level.rocket.thrust)).any():
            force = f"{name}, {_strength(field.peak / level.rocket.thrust)} an engine,"
            head_on = bool((onward[strong] < -_HEAD_ON * np.abs(push[strong])).any())
            advice = _against_a_wind(level, field.peak, points, head_on) if name == "A wind" else ""
            if head_on:
                return Cause("Held back", f"{force} kept them from {best.stop}.{advice}")
            verb = "pushed" if field.type == "wind" else "drew"
            return Cause("Pushed aside", f"{force} {verb} them off their way to {best.stop}.{advice}")
    return None


def _strength(multiple: float) -> str:
    return f"{multiple:.1f} times as strong as" if multiple < 10 else "far stronger than"


def _against_a_wind(level: Level, force: float, points: Points, head_on: bool) -> str:
    """What the tray can do about it. A fan is spoken for only where the fans would be enough."""
    fans = [each.field() for each in level.pieces if isinstance(each, Fan)]
    if not head_on and level.tray.bumper:
        return " Look at where it puts them down: rock ends a flight, but a bumper does not."
    if level.tray.fan and force >= level.rocket.thrust + Fan.force * level.tray.fan:
        return " No fan of yours can cancel it."
    if any(fan.push(points).any() for fan in fans):
        return " Your fan leaves too much of it: look at its angle, and at which part of the wind it covers."
    return " No fan blows there." if fans else ""


def _out_of_control(level: Level, best: _Best) -> Cause | None:
    """Where the engines hardly matter, the player needs to know by how much the aim was off."""
    if not level.is_ballistic and best.speed <= _TOO_FAST_TO_TURN * level.rocket.thrust:
        return None
    posts = [complex(*end) for each in level.pieces if isinstance(each, Bumper) for end in each.bar().points]
    if any(abs(post - best.end) <= Bumper.post_radius + level.rocket.radius + 1 for post in posts):
        nearest = f"At its nearest, it was {_offset(best)}."
        return Cause("Hit a post", f"Their best flight crashed on the end of a bumper. {nearest}")
    why = "too heavy to climb" if level.is_ballistic else "too fast to turn"
    advice = ", so your pieces must aim them" if level.tray.changes_physics else ""
    label = "Flew past" if best.gap <= _NEAR_MISS and not best.crashed else "Off course"
    fate = ", and crashed" if best.crashed else ""
    flight = f"At its nearest, their best flight was {_offset(best)}{fate}."
    return Cause(label, f"{flight} They are {why} by themselves{advice}.")


def _offset(best: _Best) -> str:
    """Such as "just below checkpoint 1"."""
    sides = "to the left of", "below", "to the right of", "above"
    side = sides[round(np.angle(best.heading, deg=True) / 90) % 4]
    how_far = "just " if best.gap <= _NEAR_MISS else "far " if best.gap > _FAR else ""
    return f"{how_far}{side} {best.stop}"


def _movers_at(world: World, points: Points, keys: int) -> list[int]:
    """The door bit, or 0, of each moving obstacle that may come to the points, unless the keys open it."""
    if not world.movers:
        return []
    return [door for door in world.movers.doors_near(points).tolist() if not door & keys]


def _recent_gain(run: Run) -> float:
    """By what share of the whole way the champion has advanced in the last few generations."""
    older = [each for each in run.champions if each.generation <= run.generation - _STILL_GAINING]
    before = older[-1] if older else run.champions[0]
    return (run.champion.rank - before.rank) / run.settings.sharpness
