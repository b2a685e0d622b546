"""The frame that the screens share: their layout, header, banner and speed controls."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from smartrockets.evolution.algorithm import draw_seed
from smartrockets.picture import theme
from smartrockets.picture.theme import UNIT, Color
from smartrockets.ui import keys
from smartrockets.ui.context import Ui
from smartrockets.ui.draw.painter import CENTER
from smartrockets.ui.keys import Key
from smartrockets.ui.rect import Rect
from smartrockets.ui.session.transport import SKIP, Rush, Transport
from smartrockets.ui.widgets.buttons import HEIGHT, button, switch

if TYPE_CHECKING:
    from smartrockets.ui.app import App
    from smartrockets.ui.navigator import Navigator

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
    def of(cls, area: Rect) -> Layout:
        area = area.inset(GAP, UNIT)
        side = area.cut_right(SIDE, GAP)
        header, actions = area.cut_top(5 * UNIT, UNIT), side.cut_top(5 * UNIT, UNIT)
        controls = area.cut_bottom(4.5 * UNIT, UNIT)
        banner = area.cut_bottom(10 * UNIT, UNIT)
        return cls(header, actions.inset(0, UNIT / 2), area, side, banner, controls)


def back_button(ui: Ui, row: Rect, go: Navigator) -> None:
    if button(ui, row.cut_left(HEIGHT, GAP).centered(HEIGHT, HEIGHT), "Back", keys.BACK, icon="back"):
        go.back()


def help_button(ui: Ui, row: Rect, go: Navigator) -> None:
    if button(ui, row.cut_right(HEIGHT, UNIT).centered(HEIGHT, HEIGHT), "?", tip="Help and keys  ·  F1"):
        go.app.helping = True


def heading(ui: Ui, row: Rect, title: str, stats: Sequence[tuple[str, str, Color]] = ()) -> None:
    """A title on the left, and named figures on the right."""
    for name, value, color in reversed(stats):
        cell = row.cut_right(
            max(ui.paint.width(name, theme.SMALL), ui.paint.width(value, 17, True), 56) + 2, 2 * UNIT
        )
        ui.paint.text(cell.cut_top(16), name, theme.MUTED, theme.SMALL)
        ui.paint.text(cell, value, color, 17, bold=True)
    ui.paint.text(row, title, size=theme.HEADING + 2, bold=True)


def caption(ui: Ui, rows: Rect, text: str, color: Color = theme.MUTED) -> None:
    """A heading within a panel."""
    row = rows.cut_top(3 * UNIT, UNIT / 2)
    ui.paint.text(
        row.cut_left(ui.paint.width(text, theme.SMALL, True), UNIT), text, color, theme.SMALL, bold=True
    )
    ui.paint.box(row.centered(max(row.width, 0), 1), theme.RULE, 0)


def comfort_switches(ui: Ui, rows: Rect, app: App) -> None:
    caption(ui, rows, "Comfort")
    preferences = app.preferences
    if switch(ui, rows.cut_top(3.75 * UNIT), "Sound", preferences.sound, keys.MUTE):
        preferences.set("sound", not preferences.sound)
    if switch(ui, rows.cut_top(3.75 * UNIT), "Reduced motion", preferences.reduced_motion):
        preferences.set("reduced_motion", not preferences.reduced_motion)


class Action(NamedTuple):
    label: str
    act: Callable[[], object]
    key: Key | None = None


def banner(
    ui: Ui,
    rect: Rect,
    text: str,
    detail: str = "",
    color: Color | None = None,
    actions: Sequence[Action] = (),
) -> None:
    """The strip under the stage. With a `color`, it asks for attention."""
    ui.paint.box(rect, theme.mixed(theme.PANEL, color, 0.12) if color else theme.PANEL, 8)
    if color:
        ui.paint.box(rect, color, 8, stroke=1)
    inside = rect.inset(2 * UNIT, UNIT)
    for index, action in reversed(list(enumerate(actions))):
        width = ui.paint.width(action.label, bold=True) + 3 * UNIT
        cell = inside.cut_right(width, UNIT).centered(width, 4.5 * UNIT)
        if button(ui, cell, action.label, action.key, look="primary" if color and not index else "plain"):
            action.act()
    if detail:
        if ui.paint.width(text) < inside.width:
            inside = inside.centered(inside.width, 5.5 * UNIT)
        ui.paint.text(inside.cut_bottom(2.5 * UNIT), detail, theme.MUTED, theme.SMALL)
    ui.paint.paragraph(inside, text, anchor=0.5)


def speed_controls(ui: Ui, row: Rect, transport: Transport) -> bool:
    """True where the player asked for a single step."""
    waiting = transport.paused
    if button(
        ui,
        row.cut_left(48, 4),
        "Pause or resume",
        keys.PAUSE,
        icon="play" if waiting else "pause",
        look="primary" if waiting else "plain",
    ):
        transport.toggle_pause()
    if stepped := button(ui, row.cut_left(40, GAP), "One step", keys.STEP, icon="step"):
        transport.step()
    slower = button(ui, row.cut_left(HEIGHT), "Slower", keys.SLOWER, icon="minus")
    ui.paint.text(row.cut_left(52), f"{transport.speed:g}×", align=CENTER, bold=True)
    if notches := button(ui, row.cut_left(HEIGHT, GAP), "Faster", keys.FASTER, icon="plus") - slower:
        transport.change_speed(notches)
    return stepped


def run_controls(
    ui: Ui,
    row: Rect,
    transport: Transport,
    seed: int | None,
    restart: Callable[[int], None],
    until: str = "Until arrival",
) -> None:
    speed_controls(ui, row, transport)
    if button(ui, row.cut_left(140, 4), "Next generation", keys.NEXT):
        transport.next_generation()
    rushes: tuple[tuple[Rush, str, Key, float], ...] = (
        ("skip", f"Skip {SKIP}", keys.SKIP, 80),
        ("until", until, keys.UNTIL, 108),
        ("turbo", "Turbo", keys.TURBO, 76),
    )
    for rush, label, key, width in rushes:
        on = transport.rush == rush
        if button(
            ui,
            row.cut_left(width, 4),
            "Stop" if on else label,
            key,
            look="primary" if on else "plain",
            name=label,
        ):
            transport.toggle_rush(rush)
    if button(ui, row.cut_right(96, 4), "New seed", keys.RESEED):
        restart(draw_seed())
    if button(ui, row.cut_right(84), "Restart", keys.RESTART) and seed is not None:
        restart(seed)
