"""A slider."""

from arcade import key as k

from smartrockets.picture import theme
from smartrockets.ui.context import Ui
from smartrockets.ui.rect import Rect

_KNOB = 7
_NUDGES = {k.LEFT: -1, k.RIGHT: 1}


def slider(ui: Ui, rect: Rect, name: str, stop: int, stops: int, dim: bool = False) -> tuple[int, bool]:
    """Returns the stop that the knob is at, and whether the player has just settled on it."""
    track, settled = rect.inset(_KNOB, rect.height / 2 - 2), False
    focused = ui.control(name, rect)
    ui.grab(name, rect)
    if ui.enabled and ui.grabbed == name:
        stop = round((ui.pointer.real - track.x) / track.width * (stops - 1))
        settled = ui.let_go(name)
    elif focused and ui.event and ui.event.value in _NUDGES and (arrow := ui.take("key")):
        stop, settled = stop + _NUDGES[arrow.value], True
    stop = min(max(stop, 0), stops - 1)
    filled = Rect(track.x, track.y, track.width * stop / max(stops - 1, 1), track.height)
    ui.paint.box(track, theme.HOVER, 2)
    ui.paint.box(filled, theme.FAINT if dim else theme.ACCENT, 2)
    radius = _KNOB if ui.over(rect) else _KNOB - 1
    ui.paint.dot(complex(filled.right, track.center.imag), theme.MUTED if dim else theme.TEXT, radius)
    return stop, settled
