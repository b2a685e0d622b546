"""What the window shows while it has nothing else to."""

import math

from smartrockets.picture import theme
from smartrockets.ui.draw.painter import CENTER, Painter
from smartrockets.ui.rect import Rect


def show_waiting(paint: Painter, area: Rect, notice: str, seconds: float) -> None:
    middle = area.y + area.height / 2
    paint.text(Rect(area.x, middle - 90, area.width, 60), "Smart Rockets", size=44, align=CENTER, bold=True)
    paint.text(Rect(area.x, middle + 30, area.width, 30), notice, theme.MUTED, align=CENTER)
    for dot in range(-2, 3):
        place = complex(area.x + area.width / 2 + 24 * dot, middle)
        paint.dot(place, theme.ACCENT, 4 + 2 * math.sin(4 * seconds - dot))
    paint.flush()
