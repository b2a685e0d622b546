"""The coach's words: a card over the level, which folds away."""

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

_WIDTH, _PADDING = 78 * UNIT, 1.5 * UNIT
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

    def show(self, ui: Ui, message: Message, place: Callable[[float, float], Rect]) -> None:
        """`place` finds room for a card of a width and a height."""
        if self.is_open(ui):
            self._card(ui, message, place)
        else:
            action_keys(ui, message.actions)

    def _card(self, ui: Ui, message: Message, place: Callable[[float, float], Rect]) -> None:
        paint, room = ui.paint, _WIDTH - 2 * _PADDING - HEIGHT
        text_height = paint.paragraph_height(message.text, room, most=5)
        detail_height = paint.paragraph_height(message.detail, room, theme.SMALL, most=3)
        actions_height = HEIGHT + UNIT if message.actions else 0
        card = place(_WIDTH, text_height + detail_height + actions_height + 2 * _PADDING)
        glass(ui, card, message.color, opacity=0.9)
        if ui.over(card):
            self._folds_at[self._topic] = max(self._folds_at[self._topic], ui.time + 1)
        inside = card.inset(_PADDING)
        corner = Rect(card.right - HEIGHT - 2, card.y + 4, HEIGHT - 4, HEIGHT - 4)
        if button(ui, corner, "Put away", icon="close", look="bare", tip=f"Put away  ·  {keys.COACH.name}"):
            self.toggle(ui)
        words = inside.inset().cut_left(room)
        paint.paragraph(words.cut_top(text_height), message.text)
        paint.paragraph(words.cut_top(detail_height), message.detail, theme.MUTED, theme.SMALL)
        row = inside.cut_bottom(HEIGHT)
        for index, action in enumerate(message.actions):
            cell = row.cut_left(paint.width(action.label, bold=True) + 3 * UNIT, UNIT)
            urgent = message.color and index == 0
            if button(ui, cell, action.label, action.key, look="primary" if urgent else "plain"):
                action.act()
