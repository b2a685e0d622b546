"""Fitting a level and the panels that float over it, so that they hide nothing that matters."""

from smartrockets.level import Level
from smartrockets.ui.draw.camera import Camera
from smartrockets.ui.rect import Rect

_SMALLEST_LANDMARK, _SPEED_SIGN = 14, 30
_ENDS_WEIGHT = 100
"""Hiding the start or the target is so much worse than hiding a checkpoint or a key."""
_PLACES = (0.5, 1), (0.5, 0), (0, 1), (1, 1), (0, 0), (1, 0), (0.5, 0.5)
"""Across and down, in order of preference."""


def landmarks(level: Level, field: Rect) -> list[Rect]:
    """Where the start, the target, the checkpoints and the keys are, with the whole level in view."""
    camera = Camera()
    camera.frame(field, level.size)
    goals = level.target, *level.checkpoints, *level.keys
    rects = []
    for center, radius in ((level.start, level.rocket.radius), *((g.center, g.radius) for g in goals)):
        point, reach = camera.to_screen(complex(*center)), max(radius * camera.scale, _SMALLEST_LANDMARK)
        rects.append(Rect(point.real, point.imag, 0, 0).inset(-reach))
    if level.target.max_speed is not None:
        rects[1] = rects[1].inset(0, -_SPEED_SIGN)
    return rects


def field_for(level: Level, room: Rect, top: float, bottom: float) -> Rect:
    """All the room, less the band at its top or its bottom where a landmark would lie under that band."""
    for above, below in ((0, 0), (top, 0), (0, bottom)):
        field = Rect(room.x, room.y + above, room.width, room.height - above - below)
        marks = landmarks(level, field)
        if all(room.y + top <= mark.y and mark.bottom <= room.bottom - bottom for mark in marks):
            return field
    return Rect(room.x, room.y + top, room.width, room.height - top - bottom)


def clear_place(room: Rect, width: float, height: float, marks: list[Rect]) -> Rect:
    """The place in the room at which a panel hides least. The first two marks are the start and target."""

    def hidden(place: Rect) -> int:
        covered = [place.overlaps(mark) for mark in marks]
        return _ENDS_WEIGHT * sum(covered[:2]) + sum(covered[2:])

    across, down = room.width - width, room.height - height
    return min((Rect(room.x + x * across, room.y + y * down, width, height) for x, y in _PLACES), key=hidden)
