"""Quiet sounds, each no more often than the ear can tell apart; the hum of engines; and the music."""

import io
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache, cached_property
from typing import Any

import numpy as np
from pyglet import media

from smartrockets.files import bundled
from smartrockets.ui import music

_GAPS = {
    "launch": 1.0,
    "crash": 0.18,
    "bounce": 0.15,
    "key": 0.6,
    "checkpoint": 0.5,
    "arrival": 0.4,
    "record": 1.0,
    "star1": 0.2,
    "star2": 0.2,
    "star3": 0.2,
    "win": 1.0,
    "click": 0.04,
}
"""The least time between two of a kind, so that 10,000 rockets are no louder than ten."""
_VOLUME, _ENGINES_VOLUME, _MUSIC_VOLUME = 0.3, 0.12, 0.08
_EASING = 0.15
"""The share of the way to its wanted volume that a loop goes in each frame."""


@cache
def _source(name: str) -> Any:
    return media.load(str(bundled("assets") / "sounds" / f"{name}.wav"), streaming=False)


def _composed() -> bytes:
    return music.as_wav(music.compose(np.random.default_rng()), music.RATE)


class Sounds:
    def __init__(self, wanted: Callable[[], bool]) -> None:
        self._wanted = wanted
        self._free_at = dict.fromkeys(_GAPS, 0.0)
        self._players: dict[str, Any] = {}
        self._thrust = 0.0
        self._broken = False

    @contextmanager
    def _driver(self) -> Iterator[None]:
        try:
            yield
        except Exception:  # each audio driver fails in its own way, and the game is fine without one
            self._broken = True

    def _new_player(self, name: str, source: Any, volume: float) -> Any:
        if name in self._players:
            self._players[name].delete()
        self._players[name] = player = media.Player()
        player.volume = volume
        player.queue(source)
        return player

    def play(self, name: str) -> None:
        now = time.monotonic()
        if self._broken or not self._wanted() or now < self._free_at[name]:
            return
        self._free_at[name] = now + _GAPS[name]
        with self._driver():
            self._new_player(name, _source(name), _VOLUME).play()

    def engines(self, thrust: float) -> None:
        """From 0 to 1. It lasts for one frame, so engines fall silent with whatever stops them."""
        self._thrust = thrust

    @cached_property
    def _music(self) -> Future[bytes]:
        return ThreadPoolExecutor(1).submit(_composed)

    def update(self, with_music: bool) -> None:
        """Once a frame."""
        thrust, self._thrust = self._thrust, 0
        if self._broken:
            return
        on = self._wanted()
        with self._driver():
            self._loop("engines", thrust * _ENGINES_VOLUME if on else 0, lambda: _source("engines"))
            playing = on and with_music and self._music.done()
            self._loop("music", _MUSIC_VOLUME if playing else 0, self._music_source)

    def _music_source(self) -> Any:
        return media.load("music.wav", io.BytesIO(self._music.result()), streaming=False)

    def _loop(self, name: str, volume: float, source: Callable[[], Any]) -> None:
        if name not in self._players:
            if not volume:
                return
            self._new_player(name, source(), 0).loop = True
        player = self._players[name]
        if abs(volume - player.volume) > 1e-3:
            player.volume += (volume - player.volume) * _EASING
            if not player.playing:
                player.play()
        elif not volume and player.playing:
            player.pause()
