"""A line of text to type in."""

from bisect import bisect_left

from arcade import key as k

from smartrockets.picture import theme
from smartrockets.picture.theme import UNIT, faded
from smartrockets.ui import keys
from smartrockets.ui.context import Click, Event, Typing, Ui
from smartrockets.ui.draw.painter import LEFT
from smartrockets.ui.line_editor import LineEditor, Reach, caret_places
from smartrockets.ui.rect import Rect

_MOTIONS: dict[int, Reach] = {
    k.MOTION_LEFT: "left",
    k.MOTION_RIGHT: "right",
    k.MOTION_PREVIOUS_WORD: "word left",
    k.MOTION_NEXT_WORD: "word right",
    k.MOTION_BEGINNING_OF_LINE: "start",
    k.MOTION_BEGINNING_OF_FILE: "start",
    k.MOTION_UP: "start",
    k.MOTION_END_OF_LINE: "end",
    k.MOTION_END_OF_FILE: "end",
    k.MOTION_DOWN: "end",
}
_DELETIONS: dict[int, Reach] = {k.MOTION_BACKSPACE: "left", k.MOTION_DELETE: "right"}
# pyglet makes no motion of these two kinds of key.
_WORD_DELETIONS: dict[int, Reach] = {k.BACKSPACE: "word left", k.DELETE: "word right"}
_CMD_ARROWS: dict[int, Reach] = {k.LEFT: "start", k.UP: "start", k.RIGHT: "end", k.DOWN: "end"}

_DOUBLE_CLICK_SECONDS = 0.4
_SAME_SPOT = 4
"""Points that the pointer may stray during a click, or between the two of a double click."""
_MOST_SHOWN = 300


def field(ui: Ui, rect: Rect, name: str, text: str, align: float = LEFT) -> str | None:
    """Returns the new text once the player presses Enter or leaves the field. Esc gives up."""
    focused, inside = ui.control(name, rect), rect.inset(UNIT, 0)
    press, entering = ui.grab(name, rect), not (ui.typing and ui.typing.field == name)
    if entering and (press or (focused and _begins_typing(ui))):
        start_typing(ui, name, text)
    ui.paint.box(rect, theme.SPACE, 5)
    if (typing := ui.typing) and typing.field == name:
        if press:
            _click(ui, inside, typing, press.shift, entering)
        elif ui.grabbed == name and typing.click:
            _drag(ui, inside, typing, typing.click)
        _type(ui, typing.line)
        _keep_caret_in_view(ui, inside.width, typing)
        ui.paint.box(rect, theme.ACCENT, 5, stroke=1)
        _draw_typing(ui, inside, typing)
    else:
        ui.paint.box(rect, theme.FAINT if ui.over(rect) else theme.RULE, 5, stroke=1)
        ui.paint.text(inside, text, align=align)
    if ui.typed and ui.typed.field == name:
        typed, ui.typed = ui.typed.line.text, None
        return typed if typed != text else None
    return None


def start_typing(ui: Ui, name: str, text: str) -> None:
    ui.typing = Typing(name, LineEditor(text))


def _begins_typing(ui: Ui) -> bool:
    return bool(ui.pressed(keys.ENTER, listed=False) or (ui.event and ui.event.kind == "text"))


def _type(ui: Ui, line: LineEditor) -> None:
    if event := ui.take("text"):
        line.insert(event.value)
    elif event := ui.take("motion"):
        if event.value in _MOTIONS:
            line.move(_MOTIONS[event.value], select=event.shift)
        elif event.value in _DELETIONS:
            line.delete(_DELETIONS[event.value])
    elif event := ui.take("key", bool(ui.event and ui.event.value != k.TAB)):
        _press_key(ui, line, event)


def _press_key(ui: Ui, line: LineEditor, event: Event) -> None:
    symbol, cmd = event.value, event.modifiers & k.MOD_COMMAND
    if symbol in keys.ENTER.symbols:
        ui.leave_field()
    elif symbol in keys.BACK.symbols:
        ui.typing = None
    elif cmd and symbol in _CMD_ARROWS:
        line.move(_CMD_ARROWS[symbol], select=event.shift)
    elif cmd and symbol == k.BACKSPACE:
        line.delete("start")
    elif symbol in _WORD_DELETIONS and event.modifiers & (k.MOD_CTRL | k.MOD_OPTION):
        line.delete(_WORD_DELETIONS[symbol])
    elif event.command and symbol == k.A:
        line.select_all()
    elif event.command and symbol == k.V:
        if pasted := ui.clipboard.paste():
            line.insert(pasted)
    elif event.command and symbol in (k.C, k.X) and line.selected:
        ui.clipboard.copy(line.selected)
        if symbol == k.X:
            line.insert("")


def _click(ui: Ui, rect: Rect, typing: Typing, shift: bool, entering: bool) -> None:
    """One click places the caret, two select a word, and three select all, as does the one that enters."""
    line, last, count = typing.line, typing.click, 1
    if last and abs(ui.pointer - last.at) <= _SAME_SPOT and ui.time - last.time < _DOUBLE_CLICK_SECONDS:
        count = last.count + 1
    place = _place_under_pointer(ui, rect, typing)
    line.place(place, select=shift and not entering)
    typing.click = Click(ui.pointer, ui.time, count, line.anchor)
    if entering:  # from the end to the start, so that long text does not scroll away under the pointer
        line.place(len(line.text))
        line.place(0, select=True)
    elif count > 2:
        line.select_all()
    elif count == 2:
        line.select_word(place)


def _drag(ui: Ui, rect: Rect, typing: Typing, click: Click) -> None:
    if abs(ui.pointer - click.at) > _SAME_SPOT:
        click.dragged = True
    if click.dragged:
        typing.line.place(click.anchor)
        typing.line.place(_place_under_pointer(ui, rect, typing), select=True)


def _offset(ui: Ui, typing: Typing, place: int) -> float:
    """How far from the field's left edge a place in the text is."""
    return ui.paint.width(typing.line.text[typing.first_shown : place][:_MOST_SHOWN])


def _place_under_pointer(ui: Ui, rect: Rect, typing: Typing) -> int:
    """One step beyond the left edge where the pointer is, so that a drag scrolls."""
    places, x = caret_places(typing.line.text), ui.pointer.real - rect.x
    first = bisect_left(places, typing.first_shown)
    if x < -UNIT:
        return places[max(first - 1, 0)]
    shown = places[first : first + _MOST_SHOWN]
    after = bisect_left(shown, x, key=lambda place: _offset(ui, typing, place))
    return min(shown[max(after - 1, 0) : after + 1], key=lambda place: abs(_offset(ui, typing, place) - x))


def _keep_caret_in_view(ui: Ui, room: float, typing: Typing) -> None:
    text, caret = typing.line.text, typing.line.caret

    def earliest_start(end: int) -> int:
        places = [place for place in caret_places(text) if end - _MOST_SHOWN <= place <= end] or [end]
        first = bisect_left(places, True, key=lambda start: ui.paint.width(text[start:end]) <= room - 2)
        return places[first]

    typing.first_shown = max(min(typing.first_shown, caret, earliest_start(len(text))), earliest_start(caret))


def _draw_typing(ui: Ui, rect: Rect, typing: Typing) -> None:
    line, middle = typing.line, rect.center.imag
    left, right = (min(_offset(ui, typing, place), rect.width) for place in line.span)
    if right > left:
        ui.paint.box(Rect(rect.x + left, middle - 9, right - left, 18), faded(theme.ACCENT, 0.35), 2)
    with ui.paint.within(rect):
        wide = Rect(rect.x, rect.y, 2 * rect.width, rect.height)  # cut by the edge, not by an ellipsis
        ui.paint.text(wide, line.text[typing.first_shown :])
    top = complex(rect.x + _offset(ui, typing, line.caret), middle - 8)
    ui.paint.line(top, top + 16j, theme.ACCENT, 1.4)
