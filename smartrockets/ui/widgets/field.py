"""A line of text to type in."""

from arcade import key as k

from smartrockets.errors import printable
from smartrockets.picture import theme
from smartrockets.picture.theme import UNIT, Color, faded
from smartrockets.ui import keys
from smartrockets.ui.context import Typing, Ui
from smartrockets.ui.draw.painter import LEFT
from smartrockets.ui.rect import Rect

_LONGEST = 10_000


def field(
    ui: Ui, rect: Rect, name: str, text: str, align: float = LEFT, color: Color = theme.TEXT
) -> str | None:
    """Returns the new text once the player presses Enter or leaves the field. Esc gives up."""
    focused = ui.control(name, rect)
    if ui.grab(name, rect) or (focused and ui.pressed(keys.ENTER, listed=False)):
        if ui.typing and ui.typing.field == name:
            ui.typing.whole, ui.typing.caret = False, _caret_at(ui, rect, ui.typing)
        else:
            start_typing(ui, name, text)
    elif focused and not ui.typing and ui.event and ui.event.kind == "text":
        start_typing(ui, name, text)
    if ui.typing and ui.typing.field == name:
        _type(ui, ui.typing)
    ui.paint.box(rect, theme.SPACE, 5)
    if ui.typing and ui.typing.field == name:
        ui.paint.box(rect, theme.ACCENT, 5, stroke=1)
        _draw_typing(ui, rect.inset(UNIT, 0), ui.typing)
    else:
        ui.paint.box(rect, theme.FAINT if ui.over(rect) else theme.RULE, 5, stroke=1)
        ui.paint.text(rect.inset(UNIT, 0), text, color, align=align)
    if ui.typed and ui.typed.field == name:
        typed, ui.typed = ui.typed.text, None
        return typed if typed != text else None
    return None


def start_typing(ui: Ui, name: str, text: str) -> None:
    ui.typing = Typing(name, text, len(text))


def _type(ui: Ui, typing: Typing) -> None:
    if event := ui.take("text"):
        _splice(typing, event.value)
    elif event := ui.take("motion"):
        _move(typing, event.value)
    elif event := ui.take("key", bool(ui.event and ui.event.value != k.TAB)):
        if event.value in keys.ENTER.symbols:
            ui.leave_field()
        elif event.value == k.ESCAPE:
            ui.typing = None
        elif event.command and event.value == k.A:
            typing.whole = True
        elif event.command and event.value == k.V:
            _splice(typing, ui.clipboard.get_clipboard_text().strip("\r\n"))
        elif event.command and event.value == k.C:
            ui.clipboard.set_clipboard_text(typing.text)


def _splice(typing: Typing, new: str, back: int = 0, ahead: int = 0) -> None:
    start, stop = (
        (0, len(typing.text)) if typing.whole else (max(typing.caret - back, 0), typing.caret + ahead)
    )
    typing.text = (typing.text[:start] + printable(new) + typing.text[stop:])[:_LONGEST]
    typing.caret, typing.whole = min(start + len(new), len(typing.text)), False


def _move(typing: Typing, motion: int) -> None:
    places = {
        k.MOTION_LEFT: 0 if typing.whole else max(typing.caret - 1, 0),
        k.MOTION_RIGHT: min(typing.caret + 1, len(typing.text)),
        k.MOTION_BEGINNING_OF_LINE: 0,
        k.MOTION_END_OF_LINE: len(typing.text),
    }
    if motion in places:
        typing.caret, typing.whole = places[motion], False
    elif motion == k.MOTION_BACKSPACE:
        _splice(typing, "", back=1)
    elif motion == k.MOTION_DELETE:
        _splice(typing, "", ahead=1)


def _first_shown(ui: Ui, room: float, typing: Typing) -> int:
    """Long text scrolls, so that the caret stays in view."""
    first = max(typing.caret - int(room / 3), 0)
    while ui.paint.width(typing.text[first : typing.caret]) > room - 3 * UNIT and first < typing.caret:
        first += 1 + (typing.caret - first) // 12
    return first


def _caret_at(ui: Ui, rect: Rect, typing: Typing) -> int:
    first, x = _first_shown(ui, rect.width - 2 * UNIT, typing), ui.pointer.real - rect.x - UNIT
    places = range(first, min(len(typing.text), first + 200) + 1)
    return min(places, key=lambda place: abs(ui.paint.width(typing.text[first:place]) - x))


def _draw_typing(ui: Ui, rect: Rect, typing: Typing) -> None:
    first = _first_shown(ui, rect.width, typing)
    caret = ui.paint.width(typing.text[first : typing.caret])
    if typing.whole:
        ui.paint.box(Rect(rect.x, rect.center.imag - 9, caret, 18), faded(theme.ACCENT, 0.35), 2)
    ui.paint.text(rect, typing.text[first:])
    top = complex(rect.x + caret, rect.center.imag - 8)
    ui.paint.line(top, top + 16j, theme.ACCENT, 1.4)
