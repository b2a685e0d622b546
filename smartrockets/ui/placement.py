"""What matters in a level, and so must not be hidden by anything that floats over it."""

from smartrockets.level import Level
from smartrockets.level.fields import Attractor, Wind
from smartrockets.level.obstacles import Solid
from smartrockets.ui.draw.camera import Camera
from smartrockets.ui.rect import Rect

_SMALLEST_LANDMARK, _SPEED_SIGN = 14, 30
_LANE = 64
"""Between a bar and a corner, which rockets take wide."""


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
    if camera.level_rect.y > 1:  # it is too flat to fill the window, and its border would run under the bars
        return False
    parts: list[Solid | Wind | Attractor] = [*level.obstacles, *level.fields]
    corners = (camera.to_screen(1j * y).imag for part in parts for y in _heights(part, level.size[1]))
    goals_clear = all(top <= mark.y and mark.bottom <= bottom for mark in landmarks(level, area))
    return goals_clear and all(top + _LANE <= y <= bottom - _LANE for y in corners)
