"""The coach's words: a card under the level, which folds away."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from smartrockets.picture import theme
from smartrockets.picture.theme import UNIT, Color
from smartrockets.ui import keys
from smartrockets.ui.context import Ui
from smartrockets.ui.rect import Rect
from smartrockets.ui.widgets.banner import Action, action_keys
from smartrockets.ui.widgets.buttons import HEIGHT, button
from smartrockets.ui.widgets.glass import glass

_PADDING = 1.5 * UNIT
_GLANCE, _LETTERS_A_SECOND = 3, 17
"""A message stays for a glance, and as long again as a reader needs."""


class Message(NamedTuple):
    text: str
    detail: str = ""
    color: Color | None = None
    """With one it asks for attention: its first action stands out, and it stays unless it is `fleeting`."""
    actions: Sequence[Action] = ()
    topic: str = ""
    """A message that was put away stays away until its topic changes. By default that is its text."""
    fleeting: bool = False


class MessageCard:
    def __init__(self) -> None:
        self._topic, self._shown_at = "", 0.0
        self._folds_at: dict[str, float] = {}

    def is_open(self, ui: Ui) -> bool:
        return ui.time < self._folds_at.get(self._topic, 0)

    def toggle(self, ui: Ui) -> None:
        self._folds_at[self._topic] = 0 if self.is_open(ui) else math.inf

    def fold(self, at: float) -> None:
        """By that time, unless the message is one that stays or the player has opened it."""
        if self._folds_at[self._topic] < math.inf:
            self._folds_at[self._topic] = min(self._folds_at[self._topic], at)

    def fold_once_seen(self) -> None:
        self.fold(self._shown_at + _GLANCE)

    def take_up(self, ui: Ui, message: Message) -> None:
        topic = message.topic or message.text
        if topic == self._topic:
            return
        self._topic, self._shown_at = topic, ui.time
        read_at = ui.time + _GLANCE + len(message.text + message.detail) / _LETTERS_A_SECOND
        if message.color:
            self._folds_at[topic] = read_at if message.fleeting else math.inf
        self._folds_at.setdefault(topic, read_at)

    def show(self, ui: Ui, message: Message, width: float, place: Callable[[float], Rect]) -> None:
        """`place` finds room for a card of at least some height."""
        if not self.is_open(ui):
            action_keys(ui, message.actions)
            return
        card = place(message_height(ui, message, width - HEIGHT))
        glass(ui, card, message.color, opacity=0.95)
        if ui.over(card):
            self._folds_at[self._topic] = max(self._folds_at[self._topic], ui.time + 1)
        close = card.cut_right(HEIGHT).centered(HEIGHT, HEIGHT)
        close.x -= UNIT
        if button(ui, close, "Put away", icon="close", look="bare", tip=f"Put away  ·  {keys.COACH.name}"):
            self.toggle(ui)
        show_message(ui, card, message)


def _widths(ui: Ui, message: Message) -> list[float]:
    return [ui.paint.width(action.label, bold=True) + 3 * UNIT for action in message.actions]


def _heights(ui: Ui, message: Message, width: float) -> tuple[float, float]:
    """Of the text and of the detail, beside the buttons."""
    room = width - 2 * _PADDING - sum(each + UNIT for each in _widths(ui, message))
    text = ui.paint.paragraph_height(message.text, room, most=5)
    return text, ui.paint.paragraph_height(message.detail, room, theme.SMALL, most=4)


def message_height(ui: Ui, message: Message, width: float) -> float:
    return max(sum(_heights(ui, message, width)), HEIGHT) + 2 * UNIT


def show_message(ui: Ui, card: Rect, message: Message) -> None:
    """The words, and the buttons to their right."""
    (text, detail), widths = _heights(ui, message, card.width), _widths(ui, message)
    row = card.inset(_PADDING, 0)
    words = row.cut_left(row.width - sum(widths) - UNIT * len(widths))
    words = words.centered(words.width, text + detail)
    ui.paint.paragraph(words.cut_top(text), message.text)
    ui.paint.paragraph(words, message.detail, theme.MUTED, theme.SMALL)
    for index, (action, width) in enumerate(zip(message.actions, widths)):
        cell = row.cut_left(width + UNIT).cut_right(width).centered(width, HEIGHT)
        urgent = message.color and index == 0
        if button(ui, cell, action.label, action.key, look="primary" if urgent else "plain"):
            action.act()
