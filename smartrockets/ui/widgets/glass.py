"""The translucent panel on which controls float over a level."""

from functools import lru_cache

import numpy as np

from smartrockets.picture import marks as m
from smartrockets.picture import theme
from smartrockets.picture.marks import Marks
from smartrockets.picture.theme import Color
from smartrockets.ui.context import Ui
from smartrockets.ui.rect import Rect

_RADIUS = 10


@lru_cache(maxsize=64)
def _rim(x: float, y: float, width: float, height: float, color: Color) -> Marks:
    """As lines, since a stroked box costs software OpenGL as much as a filled one."""
    inner = Rect(x, y, width, height).inset(_RADIUS)
    centers = (inner.right, inner.bottom), (inner.x, inner.bottom), (inner.x, inner.y), (inner.right, inner.y)
    corners = [
        m.circle(complex(*center), _RADIUS - 0.5, 4, 1 / 4, turn / 4) for turn, center in enumerate(centers)
    ]
    return m.trail(np.concatenate([*corners, corners[0][:1]]), color, 1)


def glass(ui: Ui, rect: Rect, tint: Color | None = None, opacity: float = 0.88) -> None:
    """A `tint` asks for attention."""
    ui.panels.append(rect.inset())
    fill = theme.mixed(theme.PANEL, tint, 0.08) if tint else theme.PANEL
    ui.paint.box(rect, theme.faded(fill, opacity), _RADIUS)
    ui.paint.marks(_rim(rect.x, rect.y, rect.width, rect.height, tint or theme.RULE))
