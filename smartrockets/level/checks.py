"""Checks of a level as a whole: errors, which stop it from being flown, and warnings, which do not."""

from collections.abc import Iterator

import numpy as np

from smartrockets.errors import suggestion
from smartrockets.level import geometry
from smartrockets.level.goals import Goal
from smartrockets.level.grid import OPEN, SOLID
from smartrockets.level.model import Level
from smartrockets.level.motion import Motion
from smartrockets.level.obstacles import Grid, Polygon
from smartrockets.level.placing import piece_errors
from smartrockets.level.problems import Problem, point_text, with_names
from smartrockets.level.winnable import hopeless_par, obstacles_to_a_win


def find_errors(level: Level) -> list[Problem]:
    """Everything that makes a level invalid although each of its values is in range."""
    errors = [*_start_errors(level), *_key_errors(level), *_obstacle_errors(level), *_budget_errors(level)]
    return with_names([*errors, *piece_errors(level)], vars(level))


def find_warnings(level: Level) -> list[Problem]:
    """What stands between a valid level and a win, and what its author is unlikely to have meant."""
    slips = [*_idle_goals(level), *_grid_slips(level), *_mission_slips(level), *hopeless_par(level)]
    return with_names([*obstacles_to_a_win(level), *slips], vars(level))


def _at_start(level: Level) -> str:
    return f"the rocket (radius {level.rocket.radius:g}) at the start {point_text(level.start)}"


def _touched_at_start(level: Level, goal: Goal) -> bool:
    return abs(complex(*level.start) - complex(*goal.center)) <= level.rocket.radius + goal.radius


def _start_errors(level: Level) -> Iterator[Problem]:
    (x, y), (width, height), radius = level.start, level.size, level.rocket.radius
    if not (radius < x < width - radius and radius < y < height - radius):
        where = "touches the edge of" if 0 <= x <= width and 0 <= y <= height else "is outside"
        yield Problem(
            ("start",), f"{_at_start(level)} {where} the {width:g}x{height:g} level; move it inside"
        )
    if _touched_at_start(level, level.target) and not level.checkpoints:  # with them, it is a lap
        yield Problem(("start",), f"{_at_start(level)} already touches the target; move them apart")


def _key_errors(level: Level) -> Iterator[Problem]:
    for index, key in enumerate(level.keys):
        if level.key_index(key.name) != index:
            yield Problem(("keys", index), "an earlier key has the same name; rename one")
    names = [key.name for key in level.keys]
    for index, obstacle in enumerate(level.obstacles):
        if obstacle.door and level.key_index(obstacle.door) is None:
            remedy = suggestion(obstacle.door, names) if names else "add one to the level's keys"
            yield Problem(("obstacles", index, "door"), f'there is no key named "{obstacle.door}"; {remedy}')


def _obstacle_errors(level: Level) -> Iterator[Problem]:
    if not level.obstacles:
        return
    outlines = [obstacle.outline() for obstacle in level.obstacles]
    polygons = [index for index, obstacle in enumerate(level.obstacles) if isinstance(obstacle, Polygon)]
    for place, fault in geometry.faults([outlines[index] for index in polygons]).items():
        yield Problem(("obstacles", polygons[place], "points"), fault)
    # An obstacle may be moved or turned at the launch. The start is moved the opposite way instead.
    starts = np.full(len(outlines), complex(*level.start))
    for index, obstacle in enumerate(level.obstacles):
        if obstacle.moves:
            pivot, turn = Motion.of(obstacle).pose(0.0)
            starts[index] = obstacle.turns_about + (starts[index] - pivot) / turn
    for index in np.flatnonzero(geometry.distances(outlines, starts) <= level.rocket.radius).tolist():
        message = f"{_at_start(level)} touches or is inside this obstacle; move the start or the obstacle"
        yield Problem(("obstacles", index), message)


def _budget_errors(level: Level) -> Iterator[Problem]:
    if level.is_mission and level.budget < (population := level.opening_settings.population):
        message = (
            f"{level.budget:,} flights do not pay for one generation of {population:,}; raise the budget"
        )
        yield Problem(("budget",), message)


def _mission_slips(level: Level) -> Iterator[Problem]:
    """Keys that do nothing, because the level is a mission or because it is not."""
    if level.par.within is not None and (level.is_mission or level.par.time is None):
        yield Problem(("par", "within"), "does nothing on a mission, or without a par time", "warning")
    if not level.is_mission:
        if level.par.pieces is not None:
            yield Problem(("par", "pieces"), "only a mission has pieces; put some in the tray", "warning")
        return
    if level.par.pieces is not None and level.par.pieces > level.tray.allowed:
        message = f"the tray allows only {level.tray.allowed}, so every win earns this star; lower it"
        yield Problem(("par", "pieces"), message, "warning")
    if level.par.flights is not None:
        message = "a mission has no star for flights; set its budget, and a par in pieces"
        yield Problem(("par", "flights"), message, "warning")
    for name in ("route", "niches"):
        if level.settings.get(name):
            yield Problem(("settings", name), "is always off on a mission; remove it", "warning")


def _idle_goals(level: Level) -> Iterator[Problem]:
    """Goals that ask nothing of a rocket."""
    at_once = f"{_at_start(level)} already touches it; move them apart"
    if level.checkpoints and _touched_at_start(level, level.checkpoints[0]):
        yield Problem(("checkpoints", 0), at_once, "warning")
    with_doors = {level.key_index(obstacle.door) for obstacle in level.obstacles if obstacle.door}
    for index, key in enumerate(level.keys):
        if index not in with_doors:
            yield Problem(
                ("keys", index), f'opens nothing; set the door of an obstacle to "{key.name}"', "warning"
            )
        elif _touched_at_start(level, key):
            yield Problem(("keys", index), at_once, "warning")


def _grid_slips(level: Level) -> Iterator[Problem]:
    width, height = level.size
    for index, grid in enumerate(level.obstacles):
        if not isinstance(grid, Grid):
            continue
        if letters := sorted(set("".join(grid.rows)) - {SOLID, *OPEN}):
            message = f"only {SOLID} is solid, so {', '.join(map(repr, letters[:8]))} counts as open"
            yield Problem(("obstacles", index, "rows"), message, "warning")
        right, top = grid.origin[0] + grid.size[0], grid.origin[1] + grid.size[1]
        if not grid.moves and max(right - width, top - height) > grid.cell:
            message = (
                f"the grid runs to {point_text((right, top))}, past the {width:g}x{height:g} level; "
                "raise the level's size, or lower the grid's cell"
            )
            yield Problem(("obstacles", index), message, "warning")
