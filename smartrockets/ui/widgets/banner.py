"""Actions as buttons and keys, and the strip under the stage in which they answer a message."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from smartrockets.picture import theme
from smartrockets.picture.theme import UNIT, Color
from smartrockets.ui.context import Ui
from smartrockets.ui.keys import Key
from smartrockets.ui.rect import Rect
from smartrockets.ui.widgets.buttons import HEIGHT, Look, button
from smartrockets.ui.widgets.glass import glass

_PADDING = 1.5 * UNIT


class Action(NamedTuple):
    label: str
    act: Callable[[], object]
    key: Key | None = None
    icon: str = ""
    enabled: bool = True


def action_row(ui: Ui, row: Rect, actions: Sequence[Action], gap: float, size: float = theme.BODY) -> None:
    """A button for each, all of one width."""
    for cell, action in zip(row.columns(len(actions), gap), actions):
        if button(ui, cell, action.label, action.key, icon=action.icon, enabled=action.enabled, size=size):
            action.act()


def action_keys(ui: Ui, actions: Sequence[Action]) -> None:
    """For actions whose buttons are out of sight."""
    for action in actions:
        if ui.pressed(action.key):
            action.act()


def _width(ui: Ui, action: Action) -> float:
    return HEIGHT if action.icon else ui.paint.width(action.label, bold=True) + 3 * UNIT


def banner_height(ui: Ui, width: float, text: str, detail: str, actions: Sequence[Action]) -> float:
    room = width - 2 * _PADDING - sum(_width(ui, action) + UNIT for action in actions)
    words = ui.paint.paragraph_height(text, room) + ui.paint.paragraph_height(detail, room, theme.SMALL)
    return max(words, HEIGHT) + 2 * UNIT


def banner(
    ui: Ui,
    rect: Rect,
    text: str,
    detail: str = "",
    color: Color | None = None,
    actions: Sequence[Action] = (),
) -> None:
    """With a `color`, it asks for attention, and its first action stands out."""
    glass(ui, rect, color, opacity=0.95)
    row = rect.inset(_PADDING, UNIT / 2)
    words = row.cut_left(row.width - sum(_width(ui, action) + UNIT for action in actions))
    for action in actions:
        cell = row.cut_left(_width(ui, action) + UNIT).cut_right(_width(ui, action))
        look: Look = "bare" if action.icon else "primary" if color and action is actions[0] else "plain"
        if button(
            ui, cell.centered(cell.width, HEIGHT), action.label, action.key, look=look, icon=action.icon
        ):
            action.act()
    below = ui.paint.paragraph_height(detail, words.width, theme.SMALL)
    words = words.centered(
        words.width, min(ui.paint.paragraph_height(text, words.width) + below, words.height)
    )
    ui.paint.paragraph(words.cut_bottom(below), detail, theme.MUTED, theme.SMALL)
    ui.paint.paragraph(words, text, anchor=0.5)
