"""Where the parts of a screen go."""

from typing import NamedTuple, Self

from smartrockets.picture.theme import UNIT
from smartrockets.ui.rect import Rect

GAP = 1.5 * UNIT
SIDE = 40 * UNIT


class Layout(NamedTuple):
    header: Rect
    actions: Rect
    """Above the side panel."""
    stage: Rect
    side: Rect
    banner: Rect
    controls: Rect

    @classmethod
    def of(cls, area: Rect, banner_height: float = 10 * UNIT) -> Self:
        area = area.inset(GAP, UNIT)
        side = area.cut_right(SIDE, GAP)
        header, actions = area.cut_top(5 * UNIT, UNIT), side.cut_top(5 * UNIT, UNIT)
        controls = area.cut_bottom(4.5 * UNIT, UNIT)
        banner = area.cut_bottom(banner_height, UNIT)
        return cls(header, actions.inset(0, UNIT / 2), area, side, banner, controls)


def header_and_body(area: Rect) -> tuple[Rect, Rect]:
    """For a screen with no side panel."""
    body = area.inset(GAP, UNIT)
    return body.cut_top(5 * UNIT, UNIT), body
