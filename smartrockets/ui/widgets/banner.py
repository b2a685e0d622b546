"""Actions as buttons and keys, and the strip under the stage in which they answer a message."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from smartrockets.picture import theme
from smartrockets.picture.theme import UNIT, Color
from smartrockets.ui.context import Ui
from smartrockets.ui.keys import Key
from smartrockets.ui.rect import Rect
from smartrockets.ui.widgets.buttons import button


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


def banner(
    ui: Ui,
    rect: Rect,
    text: str,
    detail: str = "",
    color: Color | None = None,
    actions: Sequence[Action] = (),
) -> None:
    """With a `color`, it asks for attention, and its first action stands out."""
    ui.paint.box(rect, theme.mixed(theme.PANEL, color, 0.12) if color else theme.PANEL, 8)
    if color:
        ui.paint.box(rect, color, 8, stroke=1)
    inside = rect.inset(2 * UNIT, UNIT)
    for index, action in reversed(list(enumerate(actions))):
        width = ui.paint.width(action.label, bold=True) + 3 * UNIT
        cell = inside.cut_right(width, UNIT).centered(width, 4.5 * UNIT)
        if button(ui, cell, action.label, action.key, look="primary" if color and index == 0 else "plain"):
            action.act()
    if detail:
        if ui.paint.width(text) < inside.width:
            inside = inside.centered(inside.width, 5.5 * UNIT)
        ui.paint.text(inside.cut_bottom(2.5 * UNIT), detail, theme.MUTED, theme.SMALL)
    ui.paint.paragraph(inside, text, anchor=0.5)
