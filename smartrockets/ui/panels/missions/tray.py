"""The tray of pieces, and the bubble that points at it."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from smartrockets.game.missions.guidance import EXPLANATIONS, name_of
from smartrockets.game.missions.plan import Plan
from smartrockets.level.pieces import PIECES, Placed
from smartrockets.picture import marks as m
from smartrockets.picture import pieces, theme
from smartrockets.picture.marks import Marks
from smartrockets.picture.theme import UNIT
from smartrockets.ui import keys
from smartrockets.ui.context import Ui
from smartrockets.ui.draw.painter import RIGHT
from smartrockets.ui.rect import Rect
from smartrockets.ui.widgets.glass import glass

_MOST_NAMED = 5
_ICON, _COUNT = 4.5 * UNIT, 4.5 * UNIT


@lru_cache(maxsize=64)
def piece_icon(kind: str, center: complex) -> Marks:
    return m.moved(m.flipped(pieces.icon(kind, 0, 12)), center)


def _slot_widths(ui: Ui, plan: Plan) -> dict[str, float]:
    kinds = plan.mission.tray.counts()
    named = len(kinds) <= _MOST_NAMED
    return {kind: _ICON + (ui.paint.width(name_of(kind)) if named else 0) + _COUNT for kind in kinds}


def tray_width(ui: Ui, plan: Plan) -> float:
    return sum(width + UNIT / 2 for width in _slot_widths(ui, plan).values())


def tray(ui: Ui, row: Rect, plan: Plan, take: Callable[..., None]) -> None:
    """Cut from the left of a row. `take(kind, dragged=)` is called for the piece that the player takes."""
    for (kind, width), key in zip(_slot_widths(ui, plan).items(), keys.TRAY):
        slot, left = row.cut_left(width, UNIT / 2), plan.left(kind)
        _slot(ui, slot, kind, left, plan.full)
        focused = ui.control(name_of(kind), slot, f"{EXPLANATIONS[kind]}  ·  {key.name}")
        if ui.grab(kind, slot):
            take(kind, dragged=True)
        elif ui.pressed(key) or (focused and ui.pressed(keys.ENTER, listed=False)):
            ui.focus = None
            take(kind, dragged=False)


def _slot(ui: Ui, slot: Rect, kind: str, left: int, full: bool) -> None:
    stands = issubclass(PIECES[kind], Placed)
    in_use = not stands and not left
    empty = (full or not left) and not in_use
    fill = theme.PANEL if empty else theme.mixed(theme.CONTROL, theme.ACCENT, 0.3 if in_use else 0)
    ui.paint.box(slot, theme.mixed(fill, theme.TEXT, 0.12) if ui.over(slot) and not empty else fill)
    row = slot.inset()
    ui.paint.marks(m.faded(piece_icon(kind, row.cut_left(_ICON).center), 0.35 if empty else 1))
    ink = theme.FAINT if empty else theme.TEXT
    count = f"×{left}" if stands else ("on" if in_use else "off")
    ui.paint.text(row.cut_right(_COUNT).cut_left(_COUNT - UNIT), count, ink, theme.SMALL, RIGHT, bold=True)
    if row.width > 1:
        ui.paint.text(row, name_of(kind), ink)


def bubble(ui: Ui, control: Rect, text: str, pulse: float, room: Rect) -> None:
    """A few words over a control, which glows as `pulse` runs from 0 to 1. They stay in the `room`.

    One long line fits between the tray and the level, where two would hide the level's foot.
    """
    width = min(ui.paint.width(text) + 4 * UNIT, room.width - 2 * UNIT)
    height = ui.paint.paragraph_height(text, width - 3 * UNIT) + UNIT
    left = min(control.center.real - width / 2, room.right - width - UNIT)
    box = Rect(max(left, room.x + UNIT), control.y - height - 1.25 * UNIT, width, height)
    glass(ui, box, theme.ACCENT, opacity=0.95)
    ui.paint.paragraph(box.inset(1.5 * UNIT, UNIT / 2), text)
    tip = complex(control.center.real, box.bottom)
    ui.paint.marks(m.triangles(tip + np.array([[-8, 8, 9j]]), theme.ACCENT))
    ui.paint.box(control.inset(-1 - 5 * pulse), theme.faded(theme.ACCENT, 1 - pulse), 8, stroke=2)
