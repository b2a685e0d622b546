"""Handing out places for signs on a level with pieces, so that none hides anything or another."""

from collections.abc import Iterator

import numpy as np

from smartrockets.arrays import Floats, Points
from smartrockets.level import Level
from smartrockets.level.pieces import Beacon, Bumper, Fan, Magnet, NoGo, Placed
from smartrockets.picture.goals import lock_place

_ICON, _LOCK, _AIR = 22, 16, 3
"""In px."""
_WAYS = np.exp(2j * np.pi * np.array([12, 4, 0, 8, 14, 10, 2, 6, 13, 11, 3, 5, 15, 9, 1, 7]) / 16)
"""Below first, then above and beside, and then between those."""
_RINGS = 7
_GIVES_WAY: dict[type[Placed], tuple[tuple[type[Placed], ...], float]] = {
    Beacon: ((Fan, Bumper, Magnet, NoGo), 1.1 * Beacon.radius),
    NoGo: ((Fan, Bumper, Magnet), 0.75 * NoGo.radius),
    Magnet: ((), 32),
}
"""To which pieces, and by how many px."""


def sign_place(level: Level, placed: Placed) -> complex:
    """The sign of a beacon, a zone or a magnet moves aside, rather than hide a goal or a piece."""
    if type(placed) not in _GIVES_WAY:
        return placed.place
    kinds, reach = _GIVES_WAY[type(placed)]
    goals = [(complex(*each.center), each.radius) for each in (*level.keys, *level.checkpoints, level.target)]
    others = [(each.place, 16) for each in level.pieces if isinstance(each, kinds)]
    centers, radii = (np.array(each) for each in zip(*goals, *others))
    places = placed.place + reach * np.append(0, _WAYS)
    hidden = np.maximum(radii + 16 - np.abs(places[:, None] - centers), 0).sum(axis=1)
    return complex(places[(hidden + _ICON * (places.imag < 16)).argmin()] if hidden[0] else placed.place)


def bodies(level: Level) -> Iterator[tuple[complex, float]]:
    """Discs that cover all that a sign must leave in sight: the ends, the goals, the locks and the pieces."""
    yield complex(*level.start), level.rocket.radius + 10
    for goal in (level.target, *level.checkpoints, *level.keys):
        yield complex(*goal.center), goal.radius
    yield from ((lock_place(each), _LOCK) for each in level.obstacles if each.door and not each.moves)
    for piece in level.pieces:
        if isinstance(piece, Fan | Bumper):
            along = 1j ** (piece.angle / 90 + isinstance(piece, Fan)) * piece.radius
            yield from ((piece.place + along * share, 16) for share in (-0.9, -0.45, 0, 0.45, 0.9))
        elif isinstance(piece, Placed):
            yield piece.place, piece.radius if isinstance(piece, Beacon) else _ICON
            yield sign_place(level, piece), _ICON


def around(subject: complex, radius: float, half: complex, *, sideways: bool = False) -> Points:
    """Places for a sign outside a disc, the nearest first. `half` leads from its middle to a corner."""
    ways = _WAYS * (1j if sideways else 1)
    gaps = radius + 2 * _AIR + 2 * half.imag * np.arange(_RINGS)[:, None]
    flush = np.clip(2 * ways.real, -1, 1) * half.real + 1j * np.clip(2 * ways.imag, -1, 1) * half.imag
    return np.asarray(subject + gaps * ways + flush).ravel()


class Room:
    def __init__(self, level: Level) -> None:
        self._size = complex(*level.size)
        self._taken: list[tuple[complex, complex, float]] = []
        """Rounded boxes: the middle, the way from it to a corner, and the radius that is added."""
        for center, radius in bodies(level):
            self.reserve(center, radius=radius)
        for spring in level.obstacles:  # and the whole track of a sliding part that is aimed at
            if not (spring.slide and spring.surface == "bounce"):
                continue
            corners = np.array(spring.outline().points) + np.array([[0], [complex(*spring.slide.by)]])
            low, high = (complex(end(corners.real), end(corners.imag)) for end in (np.min, np.max))
            self.reserve((low + high) / 2, (high - low) / 2, spring.outline().radius)

    def reserve(self, center: complex, half: complex = 0, radius: float = 0) -> None:
        self._taken.append((center, half, radius))

    def hidden(self, places: Points, half: complex) -> Floats:
        """How many px deep a sign at each place would lie in other things, and over the level's edge."""
        centers, halves, radii = (np.array(each) for each in zip(*self._taken))
        offsets = places[:, None] - centers
        across = np.abs(offsets.real) - half.real - np.real(halves)
        up = np.abs(offsets.imag) - half.imag - np.imag(halves)
        gaps = np.hypot(np.maximum(across, 0), np.maximum(up, 0)) + np.minimum(np.maximum(across, up), 0)
        beyond = places - self._size / 2
        outside = np.maximum(np.abs(beyond.real) + half.real - self._size.real / 2, 0)
        outside += np.maximum(np.abs(beyond.imag) + half.imag - self._size.imag / 2, 0)
        return np.asarray(np.maximum(radii + _AIR - gaps, 0).sum(axis=1) + outside)

    def take(self, places: Points, half: complex) -> complex:
        """The first of the places that hides nothing once it is inside the level, or else the best."""
        far = self._size - half
        places = np.clip(places.real, half.real, far.real) + 1j * np.clip(places.imag, half.imag, far.imag)
        place = complex(places[self.hidden(places, half).argmin()])
        self.reserve(place, half)
        return place
