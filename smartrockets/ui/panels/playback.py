"""The row of buttons that pause a run, speed it up and restart it."""

from collections.abc import Callable

from smartrockets.evolution.algorithm import draw_seed
from smartrockets.game.playback_controls import SKIP, FastForward, PlaybackControls
from smartrockets.ui import keys
from smartrockets.ui.context import Ui
from smartrockets.ui.draw.painter import CENTER
from smartrockets.ui.keys import Key
from smartrockets.ui.layout import GAP
from smartrockets.ui.rect import Rect
from smartrockets.ui.widgets.buttons import HEIGHT, Look, button


def speed_controls(ui: Ui, row: Rect, controls: PlaybackControls) -> bool:
    """True where the player asked for a single step."""
    icon = "play" if controls.paused else "pause"
    look: Look = "primary" if controls.paused else "plain"
    if button(ui, row.cut_left(48, 4), "Pause or resume", keys.PAUSE, icon=icon, look=look):
        controls.toggle_pause()
    stepped = button(ui, row.cut_left(40, GAP), "One step", keys.STEP, icon="step")
    if stepped:
        controls.step()
    if button(ui, row.cut_left(HEIGHT), "Slower", keys.SLOWER, icon="minus"):
        controls.change_speed(-1)
    ui.paint.text(row.cut_left(52), f"{controls.speed:g}×", align=CENTER, bold=True)
    if button(ui, row.cut_left(HEIGHT, GAP), "Faster", keys.FASTER, icon="plus"):
        controls.change_speed(1)
    return stepped


def run_controls(
    ui: Ui,
    row: Rect,
    controls: PlaybackControls,
    seed: int | None,
    restart: Callable[[int], None],
    until: str = "Until arrival",
) -> None:
    speed_controls(ui, row, controls)
    if button(ui, row.cut_left(140, 4), "Next generation", keys.NEXT):
        controls.next_generation()
    kinds: tuple[tuple[FastForward, str, Key, float], ...] = (
        ("skip", f"Skip {SKIP}", keys.SKIP, 80),
        ("until", until, keys.UNTIL, 108),
        ("turbo", "Turbo", keys.TURBO, 76),
    )
    for kind, label, key, width in kinds:
        on, cell = controls.fast_forward == kind, row.cut_left(width, 4)
        if button(ui, cell, "Stop" if on else label, key, look="primary" if on else "plain", name=label):
            controls.toggle_fast_forward(kind)
    if button(ui, row.cut_right(96, 4), "New seed", keys.RESEED):
        restart(draw_seed())
    if button(ui, row.cut_right(84), "Restart", keys.RESTART) and seed is not None:
        restart(seed)
