"""The rules of Stump the pilot. They leave the shape of the walls as the only way to win."""

import bisect

import shapely

from smartrockets.controllers.pilot.pilot import Pilot
from smartrockets.editor.document import Document
from smartrockets.game.pilots.tries import TRIES
from smartrockets.level import Level, geometry
from smartrockets.training.school import FULL_SCHOOLING

TO_WIN = TRIES * 9 // 10
"""The pilot must fail so many of its tries, so that a fluke wins nothing."""
TO_BEAT_A_GRADUATE = TRIES // 2
"""A pilot that has learnt one trap finds its way out of most others."""
PROOF_TIME = 30
"""Half the pilot's time, so that a way which is merely long wins nothing."""
GAP = 40
"""The proof is flown with a hull so many px wide, so that a mere slit wins nothing."""
WIDE = 100
"""No wider gap is measured."""
MARGIN = 100
"""The start and the target keep so many px from the edges, so that the edges are no free wall."""
CLEAR = 60
"""Walls keep so many px from the start and the target, so that hiding the target wins nothing."""
THINNEST = 12
"""In px. A speck or a needle slips between a pilot's rays, and is no trap but a thing that it cannot see."""
_LONGEST_TIP = 20
"""A corner may be thinner, for so many px."""
MEDALS = {"gold": 900, "silver": 1400}
"""The most wall for each better medal, in px. Bronze is for any win."""


def _well_inside(x: float, y: float) -> tuple[float, float]:
    """The nearest place that keeps the margin."""
    width, height = Document.blank().level.size
    return min(max(x, MARGIN), width - MARGIN), min(max(y, MARGIN), height - MARGIN)


def trespasses(level: Level) -> dict[complex, complex]:
    """For the start and the target, if a wall is too near it, the nearest spot of wall."""
    if not level.obstacles:
        return {}
    walls, found = _walls(level, 1e-6), {}  # a hairline has no area until it is grown
    for end in (level.start, level.target.center):
        if (line := shapely.shortest_line(shapely.Point(end), walls)).length < CLEAR:
            found[complex(*end)] = complex(*line.coords[-1])
    return found


def _walls(level: Level, grown_by: float) -> shapely.Geometry:
    return shapely.union_all(geometry.grown([obstacle.outline() for obstacle in level.obstacles], grown_by))


def narrowest_gap(level: Level) -> int:
    """On the roomiest way from the start to the target, in px. WIDE stands for that or more."""
    ends = shapely.MultiPoint([level.start, level.target.center])

    def is_shut(width: int) -> bool:
        room = shapely.box(0, 0, *level.size).buffer(-width / 2) - _walls(level, width / 2)
        return not shapely.covers(shapely.get_parts(room), ends).any()

    return bisect.bisect_left(range(1, WIDE + 1), True, key=is_shut) if level.obstacles else WIDE


def too_thin(level: Level) -> set[int]:
    if not level.obstacles:
        return set()
    shapes = geometry.grown([obstacle.outline() for obstacle in level.obstacles], 0)
    thick_parts = shapely.buffer(shapes, -0.45 * THINNEST)  # under half, since round ends are coarse
    covered = shapely.covers(shapely.buffer(thick_parts, THINNEST / 2 + _LONGEST_TIP), shapes)
    return {index for index, is_thick in enumerate(covered) if not is_thick}


def made_fair(level: Level) -> Level:
    """Its start, its target and its still walls, in the usual field and with the usual rocket.

    Doors go with their keys, since a door that stayed would be shut for good.
    """
    usual = Document.blank().level
    still = {"slide": None, "spin": 0, "swing": None, "surface": "crash"}
    return level.model_copy(
        update={
            **{key: getattr(usual, key) for key in ("size", "rocket", "gravity", "edges", "tray", "pieces")},
            **dict.fromkeys(("fields", "checkpoints", "keys"), ()),
            "start": _well_inside(*level.start),
            "target": usual.target.model_copy(update={"center": _well_inside(*level.target.center)}),
            "obstacles": tuple(each.model_copy(update=still) for each in level.obstacles if not each.door),
        }
    )


def broken_rule(level: Level) -> str:
    usual = Document.blank().level
    rules = {
        "The field must be of the usual size.": level.size == usual.size,
        "The rocket must be the usual one.": level.rocket == usual.rocket,
        "The target must be of the usual size.": level.target.radius == usual.target.radius,
        "There may be no landing speed.": level.target.max_speed is None,
        "There may be no gravity, wind or attractor.": not (any(level.gravity) or level.fields),
        "There may be no checkpoint or key.": not (level.checkpoints or level.keys),
        "The walls must stand still.": not any(obstacle.moves for obstacle in level.obstacles),
        "Walls and edges must crash a rocket.": level.edges == usual.edges
        and all(obstacle.surface == "crash" for obstacle in level.obstacles),
        "It may not be a mission.": not (level.is_mission or level.pieces),
        f"The start and the target must be {MARGIN} px from every edge.": all(
            end == _well_inside(*end) for end in (level.start, level.target.center)
        ),
    }
    return next((rule for rule, kept in rules.items() if not kept), "")


def wall_length(level: Level) -> int:
    """Half the way round all that a rocket cannot enter. A thin or a dotted wall counts as a solid one."""
    if not level.obstacles:
        return 0
    blocked = _walls(level, level.rocket.radius)
    return round(blocked.intersection(shapely.box(0, 0, *level.size)).length / 2)


def is_novice(pilot: Pilot) -> bool:
    """Almost anything stumps one, so a win over it is only ever bronze."""
    return pilot.record.flights < FULL_SCHOOLING


def medal(pilot: Pilot, wall: int) -> str:
    return next((name for name, most in MEDALS.items() if wall <= most and not is_novice(pilot)), "bronze")


def proof_level(level: Level) -> Level:
    """The level as the player or Pathfinder must fly it."""
    rocket = level.rocket.model_copy(update={"radius": GAP / 2})
    return level.but(rocket=rocket, flight_time=PROOF_TIME, par={})
