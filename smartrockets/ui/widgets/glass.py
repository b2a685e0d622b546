"""The translucent panel on which controls float over a level."""

from smartrockets.picture import theme
from smartrockets.picture.theme import Color
from smartrockets.ui.context import Ui
from smartrockets.ui.rect import Rect

_RADIUS = 10


def glass(ui: Ui, rect: Rect, tint: Color | None = None, opacity: float = 0.78) -> None:
    """A `tint` asks for attention."""
    fill = theme.mixed(theme.PANEL, tint, 0.08) if tint else theme.PANEL
    ui.paint.box(rect, theme.faded(fill, opacity), _RADIUS)
    ui.paint.box(rect, tint or theme.faded(theme.RULE, 0.8), _RADIUS, stroke=1)
