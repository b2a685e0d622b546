"""Why a valid level cannot be won. "Unwinnable" is said only with proof; a mere doubt is a warning."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import pairwise

from smartrockets.level.goals import Goal
from smartrockets.level.model import Level
from smartrockets.level.problems import Place, Problem, Severity, point_text
from smartrockets.level.reach import Reach, fastest_bat, flight_seconds, strongest_field
from smartrockets.level.space import SNUG, Disc, Space, TooTangledError, straight_way

_WINDING, _BEND_ALLOWANCE = 1.25, 1.08
"""A way that is a quarter longer than the straight line needs at least 8% to spare for its bends."""
_WALLED_OFF = "walled off: no rocket of this radius can get to it; open a gap, or move it"
_SHORT_OF_TIME: Severity = "warning"
"""Even with proof, since the `genes` setting can lengthen a flight, and some lessons are about that."""

_Measure = Callable[[Disc, Disc], float]


def obstacles_to_a_win(level: Level) -> list[Problem]:
    if problems := _outside(level):
        return problems
    try:
        return _in_space(level)
    except TooTangledError:
        return _out_of_reach(level, straight_way, [])


def hopeless_par(level: Level) -> Iterator[Problem]:
    """A par time that is too short even for the straight line."""
    if level.par.time is None or level.tray.changes_physics or fastest_bat(level):
        return
    way, reach = _shortest_way(level, straight_way, []), Reach(level, level.par.time, None).distance
    if way > reach:
        message = f"a rocket covers at most {reach:,.0f} of the {way:,.0f} px in that time; raise it"
        yield Problem(("par", "time"), message, "warning")


def _in_space(level: Level) -> list[Problem]:
    # Most levels pass even with a slightly larger hull, and then there is nothing to prove.
    doubts = _problems(level, Space(level, proof=False))
    if not doubts:
        return []
    problems = _problems(level, Space(level, proof=True))
    if not problems and doubts[0].message == _WALLED_OFF:
        message = f"the way to it is at most {2 * SNUG:g} px wider than the rocket; widen the gap"
        return [Problem(doubts[0].place, message, "warning")]
    return problems


def _problems(level: Level, space: Space) -> list[Problem]:
    goals = _goals(level)
    if walled_off := [place for place, goal in goals if not space.touches(space.unlocked, goal)]:
        return [Problem(place, _WALLED_OFF, "unwinnable") for place in walled_off]
    region, missing = space.explore()
    lost = [
        Problem(("keys", key), _why_missing(level, space, key, missing), "warning") for key in sorted(missing)
    ]
    if not all(space.touches(region, goal) for _, goal in goals):
        return [replace(problem, severity="unwinnable") for problem in lost]
    keys = _needed_keys(level, space)
    if not _out_of_reach(level, space.some_way, keys):
        return lost
    return _out_of_reach(level, space.shortest_way, keys) + lost


def _goals(level: Level) -> list[tuple[Place, Goal]]:
    """What a rocket must touch, in order."""
    checkpoints = [(("checkpoints", index), goal) for index, goal in enumerate(level.checkpoints)]
    return [*checkpoints, (("target",), level.target)]


def _outside(level: Level) -> list[Problem]:
    (width, height), problems = level.size, []
    for place, goal in _goals(level):
        x, y = goal.center
        if abs(complex(max(-x, x - width, 0), max(-y, y - height, 0))) > goal.radius:
            message = f"{point_text(goal.center)} is outside the {width:g}x{height:g} level; move it inside"
            problems.append(Problem(place, message, "unwinnable"))
    return problems


def _why_missing(level: Level, space: Space, key: int, missing: set[int]) -> str:
    goal = level.keys[key]
    if not space.touches(space.unlocked, goal):
        return _WALLED_OFF
    if not space.touches(space.region([key]), goal):
        return "lies behind its own door; move it to the start's side"
    others = sorted(missing - {key})
    blocking = [other for other in others if not space.touches(space.region([other]), goal)] or others
    names = " and ".join(f'"{level.keys[other].name}"' for other in blocking)
    return f"is locked in by {names}, which no rocket can fetch first; move a key to the start's side"


def _needed_keys(level: Level, space: Space) -> list[tuple[Place, Goal]]:
    needed: list[tuple[Place, Goal]] = []
    for index, key in enumerate(level.keys):
        region = space.region([index])
        if not all(space.touches(region, goal) for _, goal in _goals(level)):
            needed.append((("keys", index), key))
    return needed


def _out_of_reach(level: Level, measure: _Measure, keys: list[tuple[Place, Goal]]) -> list[Problem]:
    """Goals that a rocket lacks the time, the fuel or the thrust for. `keys` are those that it needs."""
    if level.tray.changes_physics:  # the player's pieces can carry a rocket farther than its engine
        return []
    seconds, fuel = flight_seconds(level), level.rocket.fuel
    reach, unlimited = Reach(level, seconds, fuel), Reach(level, seconds, None)
    carried = 2 * fastest_bat(level) * seconds
    if not carried and (problem := _against_gravity(level, [*keys, *_goals(level)], reach, unlimited)):
        return [problem]

    way = _shortest_way(level, measure, keys)
    winds = way > _WINDING * _shortest_way(level, straight_way, [])
    needed = way * _BEND_ALLOWANCE if winds else way
    if needed <= reach.distance + carried:
        return []
    # Nothing bounds the speed that a moving surface can give, bounce after bounce.
    proved = way > reach.distance and not carried
    if fuel is not None and needed <= unlimited.distance + carried:
        place: Place = ("rocket", "fuel")
        severity: Severity = "unwinnable" if proved else "warning"
        limit = f"on {fuel:g} s of fuel; give it more, or shorten the way"
    else:
        place, severity = ("flight_time",), _SHORT_OF_TIME
        limit = f"in {seconds:g} s; raise the flight time or the thrust"
    verdict = "is too far" if proved else "looks too far"
    message = (
        f"the target {verdict}: the way is at least {way:,.0f} px, and even with no turn to make "
        f"a rocket covers at most {reach.distance:,.0f} px {limit}"
    )
    return [Problem(place, message, severity)]


def _shortest_way(level: Level, measure: _Measure, keys: list[tuple[Place, Goal]]) -> float:
    """A winning flight passes the checkpoints, and it also goes by way of each key that it needs."""
    tours: list[list[Goal]] = [[goal for _, goal in _goals(level)]]
    tours += [[key, level.target] for _, key in keys]
    lengths = []
    for tour in tours:
        discs = [Disc(complex(*goal.center), goal.radius + level.rocket.radius) for goal in tour]
        lengths.append(sum(measure(*leg) for leg in pairwise([Disc(complex(*level.start), 0), *discs])))
    return max(lengths)


def _against_gravity(
    level: Level, goals: list[tuple[Place, Goal]], reach: Reach, unlimited: Reach
) -> Problem | None:
    gravity, thrust = abs(complex(*level.gravity)), level.rocket.thrust
    if not gravity:
        return None
    for place, goal in goals:
        if reach.can_touch(goal, gently=True):
            continue
        fault = (
            "no rocket can slow down to the landing speed"
            if reach.can_touch(goal)
            else "no rocket can get to it"
        )
        if unlimited.can_touch(goal, gently=True):
            cause = f"on {level.rocket.fuel:g} s of fuel; give it more"
        elif thrust + strongest_field(level) <= gravity:
            cause = f"with a thrust of {thrust:g} under a gravity of {gravity:g}; raise the thrust"
        else:
            cause = f"against gravity in {flight_seconds(level):g} s; raise the flight time or the thrust"
            return Problem(place, f"{fault} {cause}", _SHORT_OF_TIME)
        return Problem(place, f"{fault} {cause}", "unwinnable")
    return None
