"""The medal for a flight by hand."""

from smartrockets.game.medals import medal
from smartrockets.level import Level
from smartrockets.picture import theme
from smartrockets.picture.theme import UNIT
from smartrockets.ui.context import Ui
from smartrockets.ui.rect import Rect
from smartrockets.ui.widgets.glass import glass

MEDAL_WIDTH = 19 * UNIT


def medal_badge(ui: Ui, rect: Rect, level: Level, time: float) -> None:
    """A medal on its ribbon, and the record that won it."""
    paint, name, row = ui.paint, medal(level, time), rect.inset(UNIT / 2, 0)
    color, center = theme.KEY_NAMES[name], row.cut_left(2.25 * UNIT, 2).center + 3j
    glass(ui, rect)
    for side in (-4, 4):
        paint.line(center, center + side - 10j, theme.PLAYER, 3)
    paint.dot(center, color, 6)
    paint.dot(center, theme.mixed(color, theme.SPACE, 0.3), 3)
    paint.text(row, f"{name.capitalize()} by hand {time:.2f} s", color, theme.SMALL - 1)
