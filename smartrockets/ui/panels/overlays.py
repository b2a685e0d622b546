"""What is drawn over every screen: notices, tips and the help."""

import math
from collections.abc import Sequence

from smartrockets.game.notices import Notice
from smartrockets.picture import theme
from smartrockets.picture.theme import UNIT, Color
from smartrockets.ui import keys
from smartrockets.ui.context import Ui
from smartrockets.ui.draw.painter import CENTER, RIGHT
from smartrockets.ui.free_room import Size, free_room
from smartrockets.ui.rect import Rect
from smartrockets.ui.widgets.buttons import button
from smartrockets.ui.widgets.dialog import sheet

_TIP_DELAY = 0.45
_NOTICE_WIDTHS, _TIP_WIDTHS = (900, 480, 340), (700, 300, 200)
"""The widest that each may be, in order of preference."""


class _Floating:
    """Words in a box that hides nothing that is read. It moves only when the screen changes beneath it."""

    def __init__(self, text: str, size: float, padding: tuple[float, float], widths: Sequence[float]) -> None:
        self._text, self._size, self._padding, self._widths = text, size, padding, widths
        self.box: Rect | None = None
        self._placed_for: object = None

    def _sizes(self, ui: Ui) -> list[Size]:
        (across, down), line = self._padding, ui.paint.width(self._text, self._size) + 2
        widths = dict.fromkeys(min(line, widest) for widest in self._widths)
        heights = (ui.paint.paragraph_height(self._text, width, self._size) for width in widths)
        return [(width + 2 * across, height + 2 * down) for width, height in zip(widths, heights)]

    def _situation(self, ui: Ui, area: Rect, near: Rect) -> object:
        hidden = sum(map(self.box.overlaps, (*ui.paint.text_rects, *ui.panels))) if self.box else 0
        return area, near, list(ui.controls), hidden

    def show(self, ui: Ui, area: Rect, near: Rect, ink: Color, rim: Color, *, beside: bool = False) -> None:
        if self.box is None or self._situation(ui, area, near) != self._placed_for:
            wanted = near if beside else self.box or near
            self.box = free_room(ui, area, self._sizes(ui), wanted, beside=beside)
            self._placed_for = self._situation(ui, area, near)
        ui.paint.box(self.box, theme.CONTROL, 8)
        ui.paint.box(self.box, rim, 8, stroke=1)
        words = self.box.inset(*self._padding).inset(-0.01, 0)  # or rounding may wrap it anew
        beneath = len(ui.paint.text_rects)
        ui.paint.paragraph(words, self._text, ink, self._size, anchor=0.5, align=CENTER)
        ui.paint.text_rects[beneath:] = [self.box]  # the next keeps off the whole box


class Overlays:
    """Notices go as near to the top as there is room, and a tip as near to its control."""

    def __init__(self) -> None:
        self.notices: dict[str, _Floating] = {}
        self.tip: _Floating | None = None
        self._tip_text, self._tip_since = "", 0.0

    def show(self, ui: Ui, area: Rect, notices: Sequence[Notice]) -> None:
        rect, text = ui.tip or (area, "")
        if text != self._tip_text:
            self._tip_text, self._tip_since, self.tip = text, ui.time, None
        if not ui.paint.on:
            return
        self.notices = {
            each.text: self.notices.get(each.text)
            or _Floating(each.text, theme.BODY, (2 * UNIT, UNIT), _NOTICE_WIDTHS)
            for each in notices
        }
        for notice in notices:
            colors = (theme.TEXT, theme.ACCENT) if notice.kind == "news" else (theme.WARNING, theme.WARNING)
            self.notices[notice.text].show(ui, area, Rect(area.center.real, 3.5 * UNIT, 0, 0), *colors)
        if text and ui.time - self._tip_since > _TIP_DELAY:
            self.tip = self.tip or _Floating(text, theme.SMALL, (UNIT, 2), _TIP_WIDTHS)
            self.tip.show(ui, area, rect, theme.TEXT, theme.FAINT, beside=True)


def show_help(ui: Ui, area: Rect, guide: str) -> bool:
    """The keys that the screen beneath listens for. Returns whether to stay open."""
    names: dict[str, list[str]] = {}
    for key in (*ui.keys, keys.NEXT_CONTROL, keys.HELP):
        names.setdefault(key.help, []).append(key.name)
    columns = 3 if len(names) > 16 else 2
    rows = math.ceil(len(names) / columns)
    words = ui.paint.paragraph_height(guide, 390 * columns - 6 * UNIT)
    inside = sheet(ui, area, 390 * columns, 26 * rows + words + 106, "Help")
    close = button(ui, Rect(inside.right - 32, inside.y - 40, 32, 32), "Close", keys.BACK, icon="close")
    ui.paint.paragraph(inside.cut_top(words, 2 * UNIT), guide, theme.MUTED)
    cells = [cell for column in inside.columns(columns, UNIT) for cell in column.rows(rows)]
    for cell, (text, listed) in zip(cells, names.items()):
        name = f"{listed[0]} to {listed[-1]}" if len(listed) > 2 else listed[0]
        ui.paint.text(cell.cut_left(96, 1.5 * UNIT), name, theme.ACCENT, theme.SMALL, RIGHT, bold=True)
        ui.paint.text(cell, text, size=theme.SMALL + 1)
    return not (close or ui.pressed(keys.HELP) or ui.take("press"))
