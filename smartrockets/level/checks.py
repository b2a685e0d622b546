"""Checks of a level's geometry: whether it can be flown, and whether it can be won."""

import numpy as np
import shapely

from smartrockets.arrays import to_xy
from smartrockets.level import geometry
from smartrockets.level.model import GENE_TIME, Level
from smartrockets.level.motion import Motion
from smartrockets.level.obstacles import Polygon
from smartrockets.level.outline import Outline
from smartrockets.level.problems import Problem

_MOST_MEETINGS = 250_000


def _text(point: tuple[float, float]) -> str:
    return f"({point[0]:g}, {point[1]:g})"


def find_errors(level: Level) -> list[Problem]:
    """Everything that makes a level invalid although each of its values is in range."""
    found = []
    (x, y), (width, height), radius = level.start, level.size, level.rocket.radius
    start = f"the rocket (radius {radius:g}) at the start {_text(level.start)}"
    if not (radius < x < width - radius and radius < y < height - radius):
        where = "touches the edge of" if 0 <= x <= width and 0 <= y <= height else "is outside"
        found.append(Problem(("start",), f"{start} {where} the {width:g}x{height:g} level; move it inside"))
    to_target = abs(complex(x, y) - complex(*level.target.center))
    if to_target <= radius + level.target.radius and not level.checkpoints:
        found.append(Problem(("start",), f"{start} already touches the target; move them apart"))
    for index, key in enumerate(level.keys):
        if level.key_index(key.name) != index:
            found.append(Problem(("keys", index, "name"), f'another key is named "{key.name}"; rename one'))
    for index, obstacle in enumerate(level.obstacles):
        if obstacle.door and level.key_index(obstacle.door) is None:
            found.append(Problem(("obstacles", index, "door"), f'there is no key named "{obstacle.door}"'))
    if not level.obstacles:
        return found
    outlines = [obstacle.outline() for obstacle in level.obstacles]
    for index, fault in geometry.faults(outlines).items():
        if isinstance(level.obstacles[index], Polygon):
            found.append(Problem(("obstacles", index, "points"), fault))
    seen_from = np.full(len(outlines), complex(x, y))
    for index, obstacle in enumerate(level.obstacles):
        if obstacle.moves:
            pivot, turn = Motion.of(obstacle).pose(0.0)
            seen_from[index] = obstacle.turns_about + (complex(x, y) - pivot) / turn
    for index in np.flatnonzero(geometry.distances(outlines, seen_from) <= radius).tolist():
        message = f"{start} touches or is inside this obstacle; move the start or the obstacle"
        found.append(Problem(("obstacles", index), message))
    return found


def find_warnings(level: Level) -> list[Problem]:
    """What stands between a valid level and a win."""
    (x, y), (width, height) = level.target.center, level.size
    if abs(complex(max(-x, x - width, 0), max(-y, y - height, 0))) > level.target.radius:
        message = f"{_text((x, y))} is outside the {width:g}x{height:g} level; move it inside"
        return [Problem(("target",), message, "unwinnable")]
    if walled_off(level):
        message = "walled off: no rocket of this radius can get to it; open a gap, or move it"
        return [Problem(("target",), message, "unwinnable")]
    gap = abs(complex(*level.target.center) - complex(*level.start)) - level.target.radius
    if (reach := _reach(level) + level.rocket.radius) < gap:
        message = (
            f"the target looks too far: it is {gap:.0f} px away, and a rocket covers about {reach:.0f} px "
            f"in {level.flight_time:g} s; raise flight_time or the thrust"
        )
        return [Problem(("flight_time",), message, "warning")]
    return []


def _reach(level: Level) -> float:
    """About how far a rocket gets at full throttle straight toward the target, with every field's help."""
    heading = complex(*level.target.center) - complex(*level.start)
    downhill = (complex(*level.gravity) / heading).real * abs(heading)
    push = max(level.rocket.thrust + downhill + sum(field.peak for field in level.fields), 0)
    times, tick = np.linspace(0, level.genes * GENE_TIME, 2000, retstep=True)
    return float(push * np.cumsum(level.rocket.damping**times).sum() * tick**2)


def _too_tangled(outlines: list[Outline], radius: float) -> bool:
    """Merging takes time and memory for each pair of edges that meet. Estimate them from a sample."""
    edges = [edge for outline in outlines for edge in outline.edges()]
    if len(edges) ** 2 <= _MOST_MEETINGS:
        return False
    lines = shapely.linestrings(to_xy(np.array(edges)))
    sample = lines[:: len(lines) // 50]
    meetings = shapely.STRtree(lines).query(sample, "dwithin", 2 * radius).shape[1]
    return bool(meetings * len(lines) / len(sample) > _MOST_MEETINGS)


def walled_off(level: Level) -> bool:
    """True only with proof. Moving obstacles count as open, and round edges as slightly smaller."""
    radius, (width, height) = level.rocket.radius, level.size
    outlines = [
        obstacle.outline() for obstacle in level.obstacles if not obstacle.moves and not obstacle.door
    ]
    cores = geometry.cores(outlines)
    growth = np.array([outline.radius + radius for outline in outlines])
    start, target = shapely.Point(level.start), shapely.Point(level.target.center)
    room = shapely.box(radius, radius, width - radius, height - radius)
    # Widening windows: a crowded level is proved closed long before all of it has to be merged.
    for half in (200, 1500, max(width, height)):
        view = start.buffer(half, cap_style="square")
        window = view & room
        near = shapely.dwithin(cores, window, growth)
        if _too_tangled([outlines[index] for index in np.flatnonzero(near)], radius):
            return False
        # GEOS may bulge a buffer by 1% where it smooths a dent, so grow by that much less.
        solid = shapely.buffer(cores[near], growth[near] * 0.989, quad_segs=6)
        pieces = shapely.get_parts(window - shapely.union_all(solid & window))
        if not len(pieces):
            return False
        home = pieces[shapely.distance(pieces, start).argmin()]
        if home.distance(target) <= level.target.radius + radius:
            return False
        if not home.dwithin(view.boundary, 1e-6):
            return True
    return False
