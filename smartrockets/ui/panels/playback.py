"""The row of buttons that pause a run, speed it up and restart it."""

from collections.abc import Callable, Collection

from smartrockets.evolution.algorithm import draw_seed
from smartrockets.game.playback_controls import SKIP, FastForward, PlaybackControls
from smartrockets.picture.theme import UNIT
from smartrockets.ui import keys
from smartrockets.ui.context import Ui
from smartrockets.ui.draw.painter import CENTER
from smartrockets.ui.keys import Key
from smartrockets.ui.rect import Rect
from smartrockets.ui.widgets.buttons import HEIGHT, Look, button

_WIDTHS = {
    keys.PAUSE: 44,
    keys.SLOWER: HEIGHT + 48,
    keys.FASTER: HEIGHT,
    keys.RESTART: HEIGHT,
    keys.STEP: HEIGHT,
    keys.NEXT: HEIGHT,
    keys.SKIP: 9 * UNIT,
    keys.UNTIL: 13.5 * UNIT,
    keys.TURBO: 8 * UNIT,
    keys.RESEED: HEIGHT,
}
"""Of the controls that may be hidden, by their keys."""
PLAYBACK_KEYS = tuple(_WIDTHS)
SPEED_CONTROLS_WIDTH = 24 * UNIT
RUN_CONTROLS_WIDTH = SPEED_CONTROLS_WIDTH + 45 * UNIT


def run_controls_width(hidden: Collection[Key]) -> float:
    return RUN_CONTROLS_WIDTH - sum(width for key, width in _WIDTHS.items() if key in hidden)


def _cell(row: Rect, key: Key, hidden: Collection[Key]) -> Rect:
    return row.cut_left(0 if key in hidden else _WIDTHS[key])


def speed_controls(ui: Ui, row: Rect, controls: PlaybackControls, hidden: Collection[Key] = ()) -> bool:
    """True where the player asked for a single step."""
    icon = "play" if controls.paused else "pause"
    look: Look = "primary" if controls.paused else "plain"
    if button(ui, _cell(row, keys.PAUSE, hidden), "Pause or resume", keys.PAUSE, icon=icon, look=look):
        controls.toggle_pause()
    stepped = button(ui, _cell(row, keys.STEP, hidden), "One step", keys.STEP, icon="step", look="bare")
    if stepped:
        controls.step()
    speed = _cell(row, keys.SLOWER, hidden)
    if button(ui, speed.cut_left(min(HEIGHT, speed.width)), "Slower", keys.SLOWER, icon="minus", look="bare"):
        controls.change_speed(-1)
    if speed.width:
        ui.paint.text(speed, f"{controls.speed:g}×", align=CENTER, bold=True)
    if button(ui, _cell(row, keys.FASTER, hidden), "Faster", keys.FASTER, icon="plus", look="bare"):
        controls.change_speed(1)
    row.cut_left(4)
    return stepped


def run_controls(
    ui: Ui,
    row: Rect,
    controls: PlaybackControls,
    seed: int | None,
    restart: Callable[[int], None],
    until: tuple[str, str] = ("Until arrival", keys.UNTIL.help),
    hidden: Collection[Key] = (),
) -> None:
    """`until` is that button's label and its tip."""
    speed_controls(ui, row, controls, hidden)
    if button(ui, _cell(row, keys.NEXT, hidden), "Next generation", keys.NEXT, icon="next", look="bare"):
        controls.next_generation()
    kinds: tuple[tuple[FastForward, str, Key], ...] = (
        ("skip", f"Skip {SKIP}", keys.SKIP),
        ("until", until[0], keys.UNTIL),
        ("turbo", "Turbo", keys.TURBO),
    )
    for kind, label, key in kinds:
        on, cell = controls.fast_forward == kind, _cell(row, key, hidden)
        key = key._replace(help=until[1]) if kind == "until" else key
        if button(ui, cell, "Stop" if on else label, key, look="primary" if on else "bare", name=label):
            controls.toggle_fast_forward(kind)
    row.cut_left(2.5 * UNIT)
    again = button(ui, _cell(row, keys.RESTART, hidden), "Restart", keys.RESTART, icon="restart", look="bare")
    if again and seed is not None:
        restart(seed)
    if button(ui, _cell(row, keys.RESEED, hidden), "New seed", keys.RESEED, icon="die", look="bare"):
        restart(draw_seed())
