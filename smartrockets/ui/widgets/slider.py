"""A slider."""

from smartrockets.picture import theme
from smartrockets.ui import keys
from smartrockets.ui.context import Ui
from smartrockets.ui.rect import Rect

_KNOB = 7


def slider(ui: Ui, rect: Rect, name: str, stop: int, stops: int, dim: bool = False) -> tuple[int, bool]:
    """Returns the stop that the knob is at, and whether the player has just settled on it."""
    track, settled = rect.inset(_KNOB, rect.height / 2 - 2), False
    focused = ui.control(name, rect)
    ui.grab(name, rect)
    if ui.enabled and ui.grabbed == name:
        stop = round((ui.pointer.real - track.x) / track.width * (stops - 1))
        settled = ui.let_go(name)
    elif focused and ui.event and keys.DIRECTIONS.get(ui.event.value, 1j).real and (arrow := ui.take("key")):
        stop, settled = stop + int(keys.DIRECTIONS[arrow.value].real), True
    stop = min(max(stop, 0), stops - 1)
    filled = Rect(track.x, track.y, track.width * stop / max(stops - 1, 1), track.height)
    ui.paint.box(track, theme.HOVER, 2)
    ui.paint.box(filled, theme.FAINT if dim else theme.ACCENT, 2)
    ui.paint.dot(
        complex(filled.right, track.center.imag),
        theme.MUTED if dim else theme.TEXT,
        _KNOB - 1 + ui.over(rect),
    )
    return stop, settled
