"""Quiet sounds, each no more often than the ear can tell apart."""

import time
from collections.abc import Callable
from typing import Any

from pyglet import media

from smartrockets.files import bundled

_GAPS = {"launch": 1.0, "crash": 0.18, "arrival": 0.4, "win": 1.0}
"""The least time between two of a kind, so that 10,000 rockets are no louder than ten."""
_VOLUME = 0.3


class Sounds:
    def __init__(self, wanted: Callable[[], bool]) -> None:
        self._wanted = wanted
        self._sources: dict[str, Any] = {}
        self._free_at = dict.fromkeys(_GAPS, 0.0)
        self._players: dict[str, Any] = {}
        self._broken = False

    def play(self, name: str) -> None:
        now = time.monotonic()
        if self._broken or not self._wanted() or now < self._free_at[name]:
            return
        self._free_at[name] = now + _GAPS[name]
        try:
            if name not in self._sources:
                self._sources[name] = media.load(
                    str(bundled("assets") / "sounds" / f"{name}.wav"), streaming=False
                )
            if name in self._players:
                self._players[name].delete()
            self._players[name] = player = media.Player()
            player.volume = _VOLUME
            player.queue(self._sources[name])
            player.play()
        except Exception:  # each audio driver fails in its own way, and the game is fine without one
            self._broken = True
