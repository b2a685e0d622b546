"""The slider that pauses the flight at any moment, to show where the moving parts are then."""

from smartrockets.flight import DT
from smartrockets.game.playback_controls import PlaybackControls
from smartrockets.picture import theme
from smartrockets.picture.theme import UNIT
from smartrockets.ui.context import Ui
from smartrockets.ui.rect import Rect
from smartrockets.ui.widgets.slider import slider


def timeline(ui: Ui, row: Rect, controls: PlaybackControls, clock: float, last: int) -> float:
    """Returns the step to show, of those up to the last."""
    shown = int(min(clock, last))
    ui.paint.text(row.cut_left(5 * UNIT), "Time", theme.MUTED, theme.SMALL)
    ui.paint.text(row.cut_right(8 * UNIT, UNIT), f"{shown * DT:.2f} s", bold=True)
    step, settled = slider(ui, row, "Time", shown, last + 1)
    if settled or ui.grabbed == "Time":
        controls.paused = True
        return step
    return clock
