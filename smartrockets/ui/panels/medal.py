"""The medal for a flight by hand."""

from smartrockets.game.medals import medal
from smartrockets.level import Level
from smartrockets.picture import theme
from smartrockets.picture.theme import UNIT, Color
from smartrockets.ui.context import Ui
from smartrockets.ui.rect import Rect
from smartrockets.ui.widgets.glass import glass

MEDAL_WIDTH = 19 * UNIT


def medal_on_ribbon(ui: Ui, center: complex, color: Color, radius: float = 6) -> None:
    for side in (-2 / 3, 2 / 3):
        ui.paint.line(center, center + radius * (side - 5j / 3), theme.PLAYER, radius / 2)
    ui.paint.dot(center, color, radius)
    ui.paint.dot(center, theme.mixed(color, theme.SPACE, 0.3), radius / 2)


def medal_badge(ui: Ui, rect: Rect, level: Level, time: float) -> None:
    """A medal, and the record that won it."""
    name, row = medal(level, time), rect.inset(UNIT / 2, 0)
    color = theme.KEY_NAMES[name]
    glass(ui, rect)
    medal_on_ribbon(ui, row.cut_left(2.25 * UNIT, 2).center + 3j, color)
    ui.paint.text(row, f"{name.capitalize()} by hand {time:.2f} s", color, theme.SMALL - 1)
