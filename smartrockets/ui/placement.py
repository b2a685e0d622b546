"""Fitting a level and the panels that float over it, so that they hide nothing that matters."""

from smartrockets.level import Level
from smartrockets.level.fields import Attractor, Wind
from smartrockets.level.obstacles import Solid
from smartrockets.ui.draw.camera import Camera
from smartrockets.ui.rect import Rect

_SMALLEST_LANDMARK, _SPEED_SIGN = 14, 30
_LANE = 64
"""Between a bar and a corner, which rockets take wide."""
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


def _heights(part: Solid | Wind | Attractor, ceiling: float) -> list[float]:
    """Of the corners and ends that a flight may have to pass, wherever the part moves.

    Where a wall runs off the top or the bottom of the level, there is nothing to pass.
    """
    outline = part.outline()
    heights, reach, slide = [point.imag for point in outline.points], outline.radius, 0.0
    if isinstance(part, Solid) and part.turns:
        pivot = part.turns_about
        heights, reach = [pivot.imag], reach + max(abs(point - pivot) for point in outline.points)
    if isinstance(part, Solid) and part.slide:
        slide = part.slide.by[1]
    heights += [height + slide for height in heights]
    inside = [height + side for height in heights if 0 < height < ceiling for side in (-reach, reach)]
    return [*inside, min(max(heights) + reach, ceiling / 2), max(min(heights) - reach, ceiling / 2)]


def only_sky_under_bars(level: Level, window: tuple[float, float], bars: tuple[float, float]) -> bool:
    """Whether, with the level filling the window, bars of these heights at the top and bottom hide nothing.

    Nothing is no goal, no corner of a wall, and not the lane in which rockets fly round that corner.
    """
    area, camera = Rect(0, 0, *window), Camera()
    camera.frame(area, level.size)
    top, bottom = bars[0], area.bottom - bars[1]
    if top <= camera.level_rect.y and camera.level_rect.bottom <= bottom:
        return True
    parts: list[Solid | Wind | Attractor] = [*level.obstacles, *level.fields]
    corners = (camera.to_screen(1j * y).imag for part in parts for y in _heights(part, level.size[1]))
    goals_clear = all(top <= mark.y and mark.bottom <= bottom for mark in landmarks(level, area))
    return goals_clear and all(top + _LANE <= y <= bottom - _LANE for y in corners)


def clear_place(room: Rect, width: float, height: float, marks: list[Rect]) -> Rect:
    """The place in the room at which a panel hides least. The first two marks are the start and target."""

    def hidden(place: Rect) -> int:
        covered = [place.overlaps(mark) for mark in marks]
        return _ENDS_WEIGHT * sum(covered[:2]) + sum(covered[2:])

    across, down = room.width - width, room.height - height
    return min((Rect(room.x + x * across, room.y + y * down, width, height) for x, y in _PLACES), key=hidden)
