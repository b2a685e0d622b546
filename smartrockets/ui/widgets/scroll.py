"""An area that scrolls."""

from collections.abc import Iterator
from contextlib import contextmanager

from smartrockets.picture import theme
from smartrockets.picture.theme import UNIT
from smartrockets.ui.context import Ui
from smartrockets.ui.rect import Rect

_NOTCH = 56


@contextmanager
def scrolling(ui: Ui, rect: Rect, name: str) -> Iterator[Rect]:
    """Gives a rectangle to cut rows from the top of, as many as there are."""
    offset, content = ui.scrolls.get(name, (0.0, 0.0))
    bar = Rect(rect.right + 2, rect.y, 12, rect.height)
    if wheel := ui.take("scroll", ui.over(rect.inset(-12, 0))):
        offset -= wheel.value * _NOTCH
    ui.grab(name, bar)
    if ui.grabbed == name:
        offset = (ui.pointer.imag - rect.y) / rect.height * content - rect.height / 2
    offset = max(min(offset, content - rect.height), 0)
    rows, outside = Rect(rect.x, rect.y - offset, rect.width, 1e9), set(ui.controls)
    with ui.paint.within(rect.inset(-UNIT / 2)):
        yield rows
    content = rows.y - rect.y + offset
    if ui.focus in ui.controls and ui.focus not in outside:
        focused = ui.controls[ui.focus].inset(0, -3 * UNIT)
        offset += max(focused.bottom - rect.bottom, 0) - max(rect.y - focused.y, 0)
    ui.scrolls[name] = offset, content
    if content > rect.height + 1:
        length = max(rect.height**2 / content, 24)
        top = (rect.height - length) * min(max(offset / (content - rect.height), 0), 1)
        ui.paint.box(bar.inset(4, 0), theme.PANEL, 2)
        ui.paint.box(Rect(bar.x + 4, rect.y + top, 4, length), theme.FAINT, 2)


def in_view(ui: Ui, row: Rect) -> bool:
    """Whether a row is worth making: on show, or near enough for the focus to move to it."""
    return ui.paint.clip.y - 2 * row.height < row.bottom and row.y < ui.paint.clip.bottom + 2 * row.height
