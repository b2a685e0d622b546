"""The selected piece's buttons, and the question of a beacon's order. Both stand off the level."""

from collections.abc import Callable

from smartrockets.game.missions.guidance import angle_of, name_of, order_of, strength_of
from smartrockets.game.missions.plan import Plan
from smartrockets.level.pieces import Beacon, Bumper, Fan
from smartrockets.picture import theme
from smartrockets.picture.theme import UNIT
from smartrockets.ui import keys
from smartrockets.ui.context import Ui
from smartrockets.ui.draw.painter import CENTER
from smartrockets.ui.keys import Key
from smartrockets.ui.panels.missions.tray import piece_icon
from smartrockets.ui.rect import Rect
from smartrockets.ui.widgets.buttons import HEIGHT, Look, button

TURN = 5
"""Degrees."""
_ANGLE, _REORDER, _CHOICE = 6 * UNIT, 15 * UNIT, 17 * UNIT
_MOST_CHOICES = 3
QUESTION = "When should they visit this beacon?"


def toolbar(ui: Ui, dock: Callable[[float], Rect], plan: Plan, turn: Callable[[float], None]) -> None:
    """`dock` gives a panel of at most some width, and `turn` turns the piece by some degrees."""
    piece, index = plan.piece, plan.selected
    if piece is None or index is None:
        return
    kind = plan.pieces[index].type
    name = f"{name_of(kind)} {strength_of(kind, plan.mission)}".strip()
    ordered = isinstance(piece, Beacon) and len(plan.indices(Beacon)) > 1
    orders = plan.orders(index, _MOST_CHOICES) if index != plan.undecided else []
    turns, title = isinstance(piece, Fan | Bumper), ui.paint.width(name) + 1.5 * UNIT
    row = dock(
        2 * HEIGHT + title + ordered * _REORDER + len(orders) * _CHOICE + turns * (2 * HEIGHT + _ANGLE)
    )
    ui.paint.marks(piece_icon(kind, row.cut_left(HEIGHT).center))
    ui.paint.text(row.cut_left(title), name)
    last = row.cut_right(HEIGHT)
    if ordered:
        _reorder_buttons(ui, row.cut_left(_REORDER), plan)
    if orders:
        _order_buttons(ui, row, plan, index, dict.fromkeys(orders))
    if turns:
        ui.paint.text(row.cut_left(_ANGLE), angle_of(piece), size=theme.SMALL, align=CENTER)
    for icon, degrees in (("rotate left", TURN), ("rotate right", -TURN)) if turns else ():
        if button(ui, row.cut_left(HEIGHT), icon.capitalize(), icon=icon, look="bare"):
            turn(degrees)
    if button(ui, last, "Remove", icon="delete", look="bare", tip="Back to the tray  ·  Delete"):
        plan.remove()


def ask_order(ui: Ui, bar: Callable[[float], Rect], plan: Plan, index: int) -> None:
    """In the place of the tray and of Launch, since no default is right often enough."""
    orders, width = plan.orders(index, _MOST_CHOICES), ui.paint.width(QUESTION, bold=True) + 3 * UNIT
    row = bar(width + len(orders) * _CHOICE)
    ui.paint.text(row.cut_left(width), QUESTION, theme.ELITE, align=CENTER, bold=True)
    _order_buttons(ui, row, plan, index, dict(zip(orders, keys.TRAY)))


def _order_buttons(ui: Ui, row: Rect, plan: Plan, index: int, orders: dict[int, Key | None]) -> None:
    chosen = vars(plan.pieces[index])["after"]
    for cell, (after, key) in zip(row.columns(len(orders), UNIT / 2), orders.items()):
        look: Look = "primary" if chosen is None else "on" if after == chosen else "plain"
        tip = f"The swarm heads for this beacon {order_of(after).lower()}"
        if button(ui, cell, order_of(after), key, look=look, tip=tip, size=theme.SMALL):
            plan.pin(index, after)


def _reorder_buttons(ui: Ui, row: Rect, plan: Plan) -> None:
    buttons = ("Earlier", keys.BEACON_EARLIER, -1), ("Later", keys.BEACON_LATER, 1)
    for cell, (label, key, step) in zip(row.columns(2), buttons):
        enabled = plan.neighbour(step) is not None
        if button(ui, cell, label, key, look="bare", enabled=enabled, size=theme.SMALL):
            plan.reorder(step)
