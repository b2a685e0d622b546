"""The coach's words: a card under the level, which folds away."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from smartrockets.picture.theme import Color
from smartrockets.ui.context import Ui
from smartrockets.ui.rect import Rect
from smartrockets.ui.widgets.banner import Action, action_keys, banner, banner_height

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
    stays: bool = False
    """It is calm, yet does not fold by itself."""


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
        if message.color or message.stays:
            self._folds_at[topic] = read_at if message.fleeting else math.inf
        self._folds_at.setdefault(topic, read_at)

    def show(self, ui: Ui, message: Message, width: float, place: Callable[[float], Rect]) -> None:
        """`place` finds room for a card of at least some height."""
        if not self.is_open(ui):
            action_keys(ui, message.actions)
            return
        actions = [*message.actions, Action("Put away", partial(self.toggle, ui), icon="close")]
        card = place(banner_height(ui, width, message.text, message.detail, actions))
        if ui.over(card):
            self._folds_at[self._topic] = max(self._folds_at[self._topic], ui.time + 1)
        banner(ui, card, message.text, message.detail, message.color, actions)
