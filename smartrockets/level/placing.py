"""Where a mission's pieces may stand."""

from collections import Counter
from collections.abc import Iterator

from smartrockets.level import geometry
from smartrockets.level.model import Level
from smartrockets.level.pieces import Beacon, Bumper, Fan, Magnet, NoGo, Placed
from smartrockets.level.problems import Problem, point_text

CLEAR_OF_ENDS = 60
"""A fan, a bumper or a magnet keeps this far from the start and from the target's rim."""
APART = 50
"""And this far from the next one, so that their forces cannot be stacked on one spot."""

_MACHINES = (Fan, Bumper, Magnet)


def piece_errors(level: Level) -> Iterator[Problem]:
    """At most one for each piece. Its place is ("pieces", the piece's index)."""
    used = Counter[str]()
    earlier: list[Placed] = []
    for index, piece in enumerate(level.pieces):
        used[piece.type] += 1
        if used[piece.type] > (held := getattr(level.tray, piece.type)):
            holds = f"only {held}" if held else "none"
            yield Problem(("pieces", index), f"one {piece.label} too many: the tray holds {holds}")
        elif index >= level.tray.allowed:
            limit = f"this mission allows only {level.tray.allowed} in all"
            yield Problem(("pieces", index), f"one piece too many: {limit}")
        elif isinstance(piece, Placed):
            if fault := _fault(level, piece, earlier):
                yield Problem(("pieces", index), f"the {piece.label} at {point_text(piece.center)} {fault}")
            earlier.append(piece)


def is_inside(level: Level, piece: Placed) -> bool:
    return all(0 <= place <= side for place, side in zip(piece.center, level.size))


def _fault(level: Level, piece: Placed, earlier: list[Placed]) -> str:
    if not is_inside(level, piece):
        width, height = level.size
        return f"is outside the {width:g}x{height:g} level; move it inside"
    if isinstance(piece, Beacon):
        return _order_fault(level, piece, earlier)
    if isinstance(piece, NoGo):
        covers_start = abs(piece.place - complex(*level.start)) <= piece.radius
        return "covers the start, so no flight would count; move it away" if covers_start else ""
    return _machine_fault(level, piece, earlier)


def _order_fault(level: Level, beacon: Beacon, earlier: list[Placed]) -> str:
    if beacon.after is None:
        return ""
    if beacon.after > len(level.checkpoints):
        return f"comes after checkpoint {beacon.after}, which this level does not have"
    if any(isinstance(each, Beacon) and (each.after or 0) > beacon.after for each in earlier):
        return 'has a lower "after" than a beacon before it; list the beacons in the order of the flight'
    return ""


def _machine_fault(level: Level, piece: Placed, earlier: list[Placed]) -> str:
    ends = {"start": (level.start, level.rocket.radius), "target": (level.target.center, level.target.radius)}
    for name, (center, radius) in ends.items():
        if isinstance(piece, Bumper):
            distance = geometry.distances([piece.bar().outline()], complex(*center))[0]
        else:
            distance = abs(piece.place - complex(*center))
        if distance - radius < CLEAR_OF_ENDS:
            return f"is too near the {name}; keep it {CLEAR_OF_ENDS} px away"
    for other in earlier:
        if isinstance(other, _MACHINES) and abs(other.place - piece.place) < APART:
            return f"is too near the {other.label} at {point_text(other.center)}; keep them {APART} px apart"
    rock = [each.outline() for each in level.obstacles if not each.moves]
    if rock and not isinstance(piece, Magnet) and geometry.distances(rock, piece.place).min() <= 0:
        return "is inside an obstacle; move it into the open"
    return ""
