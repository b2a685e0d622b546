"""An area that scrolls, and one that turns pages."""

from collections.abc import Iterator
from contextlib import contextmanager

from smartrockets.picture import theme
from smartrockets.picture.theme import UNIT
from smartrockets.ui.context import Ui
from smartrockets.ui.rect import Rect

_NOTCH = 56
_FADE = 0.97, 0.88, 0.72, 0.54, 0.34, 0.15
_PAUSE_BETWEEN_SWIPES = 0.2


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
    ui.scrolls[name] = offset, content
    if ui.focus in ui.controls and ui.focus not in outside:
        scroll_to(ui, rect, name, ui.controls[ui.focus])
    if content > rect.height + 1:
        _fade_out(ui, rect.inset(-UNIT / 2), offset > 0, offset < content - rect.height - 1)
        length = max(rect.height**2 / content, 24)
        top = (rect.height - length) * min(max(offset / (content - rect.height), 0), 1)
        ui.paint.box(bar.inset(4, 0), theme.PANEL, 2)
        ui.paint.box(Rect(bar.x + 4, rect.y + top, 4, length), theme.FAINT, 2)


def _fade_out(ui: Ui, view: Rect, above: bool, below: bool) -> None:
    """At each edge beyond which there is more, so that a row is not simply cut in half."""
    for opacity in _FADE:
        for more, strip in ((above, view.cut_top(3)), (below, view.cut_bottom(3))):
            if more:
                ui.paint.box(strip, theme.faded(theme.BACKGROUND, opacity), 0)


def scroll_to(ui: Ui, rect: Rect, name: str, row: Rect) -> None:
    """Bring a row of a scrolling area into view, with a little room to spare."""
    offset, content = ui.scrolls[name]
    wanted = row.inset(0, -3 * UNIT)
    ui.scrolls[name] = offset + max(wanted.bottom - rect.bottom, 0) - max(rect.y - wanted.y, 0), content


def in_view(ui: Ui, row: Rect) -> bool:
    """Whether a row is worth making: on show, or near enough for the focus to move to it."""
    return ui.paint.clip.y - 2 * row.height < row.bottom and row.y < ui.paint.clip.bottom + 2 * row.height


class PageWheel:
    """A page for each notch of a wheel, or for each swipe of a trackpad, which sends many fractions."""

    def __init__(self) -> None:
        self._last_time = -1.0
        self._swiped = 0.0

    def turn(self, ui: Ui, rect: Rect) -> int:
        """1 for the next page, -1 for the one before, or 0."""
        if not (wheel := ui.take("scroll", ui.over(rect))):
            return 0
        if ui.time - self._last_time > _PAUSE_BETWEEN_SWIPES:
            self._swiped = 0.0
        self._last_time = ui.time
        if abs(self._swiped) >= 1:  # this swipe has turned its page
            return 0
        distance = self._swiped + wheel.value
        if self._swiped or wheel.value % 1:
            self._swiped = distance
        if abs(distance) < 1:
            return 0
        return 1 if distance < 0 else -1
