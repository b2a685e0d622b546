"""Short messages for the player."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Literal

from smartrockets.errors import InputError, describe

Kind = Literal["news", "refusal", "warning"]
_MOST_WARNINGS_ON_SHOW = 2


@dataclass
class Notice:
    text: str
    kind: Kind
    seconds_left: float


class Notices:
    """Any thread may add one.

    News and refusals answer what the player has just done, so each takes the place of the one before at once.
    A warning stays until there has been time to read it.
    """

    def __init__(self) -> None:
        self.waiting: list[Notice] = []
        self._lock = threading.Lock()

    def tell(self, text: str) -> None:
        self._add(text, "news")

    def warn(self, text: str) -> None:
        self._add(text, "warning")

    @contextmanager
    def reporting(self, kind: Kind = "refusal") -> Iterator[None]:
        """Turn bad input or a failed file into a notice, and let the game go on."""
        try:
            yield
        except (InputError, OSError) as error:
            self._add(describe(error).split("\n")[0], kind)

    def _add(self, text: str, kind: Kind) -> None:
        with self._lock:
            if kind != "warning":
                self.waiting = [notice for notice in self.waiting if notice.kind == "warning"]
            if all(notice.text != text for notice in self.waiting):
                self.waiting.append(Notice(text, kind, seconds_left=2 + len(text) / 18))

    def withdraw(self, kind: Kind) -> None:
        """The player has moved on, and it must not be taken for the answer to what they do next."""
        with self._lock:
            self.waiting = [notice for notice in self.waiting if notice.kind != kind]

    @property
    def on_show(self) -> list[Notice]:
        answers = [notice for notice in self.waiting if notice.kind != "warning"]
        warnings = [notice for notice in self.waiting if notice.kind == "warning"]
        return warnings[:_MOST_WARNINGS_ON_SHOW] + answers

    def update(self, seconds: float) -> None:
        with self._lock:
            for notice in self.on_show:
                notice.seconds_left -= seconds
            self.waiting = [notice for notice in self.waiting if notice.seconds_left > 0]
