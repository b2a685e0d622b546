"""Buttons, switches and choices."""

from collections.abc import Mapping, Sequence
from typing import Literal

from smartrockets.picture import theme
from smartrockets.picture.theme import UNIT, Color, mixed
from smartrockets.ui.context import Ui
from smartrockets.ui.draw.icons import icon as icon_marks
from smartrockets.ui.draw.painter import CENTER
from smartrockets.ui.keys import ACCEPT, Key
from smartrockets.ui.rect import Rect

Look = Literal["plain", "primary", "on", "flat", "bare"]
_LOOKS: dict[Look, tuple[Color, Color]] = {
    "plain": (theme.CONTROL, theme.TEXT),
    "primary": (theme.ACCENT, theme.SPACE),
    "on": (mixed(theme.CONTROL, theme.ACCENT, 0.3), theme.TEXT),
    "flat": (theme.PANEL, theme.MUTED),
    "bare": (theme.faded(theme.TEXT, 0), theme.TEXT),
}
HEIGHT = 4 * UNIT


def button(
    ui: Ui,
    rect: Rect,
    label: str,
    key: Key | None = None,
    *,
    look: Look = "plain",
    icon: str = "",
    tip: str = "",
    name: str = "",
    enabled: bool = True,
    size: float = theme.BODY,
) -> bool:
    """With an icon, the label is only its name and its tip. With no width, only its key is left."""
    if not rect.width:
        return enabled and ui.pressed(key) is not None
    if not tip and icon:
        tip = label
    elif not tip and key:
        tip = label if key is ACCEPT else key.help  # that key does many things
    with ui.disabled(not enabled):
        fill, ink = _LOOKS[look] if enabled else (theme.PANEL, theme.FAINT)
        if ui.over(rect):
            ui.paint.box(rect, mixed(fill, theme.TEXT, 0.12))
        elif look != "bare":
            ui.paint.box(rect, fill)
        if icon:
            ui.paint.marks(icon_marks(icon, rect.center, 7.5, ink))
        else:
            ui.paint.text(rect.inset(3, 0), label, ink, size, CENTER, bold=look == "primary")
        clicked = ui.clicked(name or label, rect, f"{tip}  ·  {key.name}" if key else tip)
        return ui.pressed(key) is not None or clicked


def switch(
    ui: Ui, rect: Rect, label: str, on: bool, key: Key | None = None, name: str = "", tip: str = ""
) -> bool:
    """A switch with its label. True where the player flipped it."""
    row = rect.inset()
    track = row.cut_left(34, UNIT).centered(34, 18)
    fill = theme.ACCENT if on else theme.HOVER
    ui.paint.box(track, mixed(fill, theme.TEXT, 0.15) if ui.over(rect) else fill, 9)
    ui.paint.dot(track.center + (8 if on else -8), theme.SPACE if on else theme.MUTED, 6)
    if key:
        ui.paint.text(row.cut_right(20), key.name, theme.FAINT, theme.SMALL, CENTER)
    ui.paint.text(row, label)
    clicked = ui.clicked(name or label, rect, tip)
    return ui.pressed(key) is not None or clicked


def choice(
    ui: Ui,
    rect: Rect,
    name: str,
    labels: Sequence[str],
    chosen: str | None,
    keys: Sequence[Key | None] = (),
    size: float = theme.SMALL,
) -> str | None:
    """A row of which one is chosen. Returns the one that the player picked, if any."""
    widths = [ui.paint.width(label, size) for label in labels]
    spare = (rect.width - sum(widths) - 2 * (len(labels) - 1)) / len(labels)
    row, picked = rect.inset(), None
    for index, label in enumerate(labels):
        look: Look = "on" if label == chosen else "flat"
        cell, key = row.cut_left(widths[index] + spare, 2), keys[index] if keys else None
        if button(ui, cell, label, key, look=look, name=f"{name}: {label}", size=size):
            picked = label
    return picked


def tabs(ui: Ui, rows: Rect, shortcuts: Mapping[str, Key | None], chosen: str) -> str:
    """A row of tabs, cut from the top of a panel. Returns the one that is open."""
    row = rows.cut_top(HEIGHT, 1.5 * UNIT)
    return choice(ui, row, "Tab", list(shortcuts), chosen, list(shortcuts.values()), theme.BODY) or chosen


def two_line_button(ui: Ui, rect: Rect, label: str, detail: str) -> bool:
    clicked, inside = button(ui, rect, "", name=label), rect.inset(UNIT, UNIT / 2)
    if detail:
        ui.paint.text(inside.cut_bottom(inside.height / 2), detail, theme.MUTED, theme.SMALL, CENTER)
    ui.paint.text(inside, label, size=theme.SMALL + 1, align=CENTER)
    return clicked
