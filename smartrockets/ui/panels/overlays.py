"""What is drawn over every screen: notices, tips and the help."""

from collections import deque

from smartrockets.picture import theme
from smartrockets.picture.theme import UNIT, Color
from smartrockets.ui import keys
from smartrockets.ui.context import Ui
from smartrockets.ui.draw.painter import CENTER, RIGHT
from smartrockets.ui.rect import Rect
from smartrockets.ui.widgets.buttons import button
from smartrockets.ui.widgets.dialog import sheet

_TIP_DELAY = 0.45


class Notices:
    """Messages that show for a while, one after another. Any thread may add one."""

    def __init__(self) -> None:
        self.waiting: deque[tuple[str, Color]] = deque()
        self._since: float | None = None

    def add(self, message: str, color: Color) -> None:
        if (message, color) not in tuple(self.waiting):
            self.waiting.append((message, color))

    def show(self, ui: Ui, area: Rect) -> None:
        if not (self.waiting and ui.paint.on):
            return
        message, color = self.waiting[0]
        self._since = ui.time if self._since is None else self._since
        width = ui.paint.width(message) + 5 * UNIT
        box = area.inset(0, 8 * UNIT).cut_top(5 * UNIT if width <= 900 else 10 * UNIT)
        box = box.centered(min(width, 900), box.height)
        ui.paint.box(box, theme.CONTROL, 10)
        ui.paint.box(box, color if color != theme.TEXT else theme.ACCENT, 10, stroke=1)
        ui.paint.paragraph(box.inset(2 * UNIT, UNIT), message, color, anchor=0.5)
        superseded = len(self.waiting) > 1 and (color == theme.TEXT or ui.time - self._since > 2.5)
        if superseded or ui.time - self._since > 2 + len(message) / 18:
            self.waiting.popleft()
            self._since = None


class Tips:
    def __init__(self) -> None:
        self._text, self._since = "", 0.0

    def show(self, ui: Ui, area: Rect) -> None:
        rect, text = ui.tip or (area, "")
        if text != self._text:
            self._text, self._since = text, ui.time
        if text and ui.time - self._since > _TIP_DELAY:
            width = min(ui.paint.width(text, theme.SMALL) + 3 * UNIT, 700)
            x = min(max(rect.center.real - width / 2, UNIT), area.right - width - UNIT)
            box = Rect(x, rect.y - 32 if rect.y > 60 else rect.bottom + 6, width, 26)
            ui.paint.box(box, theme.HOVER)
            ui.paint.text(box, text, size=theme.SMALL, align=CENTER)


def show_help(ui: Ui, area: Rect, guide: str) -> bool:
    """The keys that the screen beneath listens for. Returns whether to stay open."""
    names: dict[str, list[str]] = {}
    for key in (*ui.keys, keys.NEXT_CONTROL, keys.HELP):
        names.setdefault(key.help, []).append(key.name)
    columns = 3 if len(names) > 16 else 2
    rows = -(-len(names) // columns)
    inside = sheet(ui, area, 390 * columns, 26 * rows + 190, "Help")
    close = button(ui, Rect(inside.right - 32, inside.y - 40, 32, 32), "Close", keys.BACK, icon="close")
    ui.paint.paragraph(inside.cut_top(84, 2 * UNIT), guide, theme.MUTED)
    cells = [cell for column in inside.columns(columns, UNIT) for cell in column.rows(rows)]
    for cell, (text, listed) in zip(cells, names.items()):
        name = f"{listed[0]} to {listed[-1]}" if len(listed) > 2 else listed[0]
        ui.paint.text(cell.cut_left(96, 1.5 * UNIT), name, theme.ACCENT, theme.SMALL, RIGHT, bold=True)
        ui.paint.text(cell, text, size=theme.SMALL + 1)
    return not (close or ui.pressed(keys.HELP) or ui.take("press"))
