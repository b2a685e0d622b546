"""Pause, speed and fast forward, for one background run or several."""

import math
from typing import Any, Literal

from smartrockets.errors import InputError
from smartrockets.flight import STEPS_PER_SECOND
from smartrockets.game.background_run import BackgroundRun

SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16)
SKIP = 10
FastForward = Literal["skip", "until", "turbo"]


class PlaybackControls:
    def __init__(self) -> None:
        self.backgrounds: list[BackgroundRun[Any]] = []
        self.paused = False
        self.hidden = False
        """Set while something else is on show. The runs wait, as in a pause."""
        self.held = False
        """The run stays at its first generation, which flies over and over until the player sets it going."""
        self.speed: float = 1
        self.fast_forward: FastForward | None = None
        """Set while generations are being run without being shown."""

    def drive(self, *backgrounds: BackgroundRun[Any]) -> None:
        """Control these in place of the ones before, at the same speed."""
        self.backgrounds, self.fast_forward, self.paused = list(backgrounds), None, False
        self.held = False

    def release(self) -> None:
        """Let a run that is held begin, from the start of its first flight."""
        if self.held:
            self.held = False
            for background in self.backgrounds:
                background.clock = 0

    def update(self, seconds: float) -> None:
        # An awaited arrival is news only once it is seen, so "until" does not give its generation away.
        reveals = self.fast_forward in ("skip", "turbo")
        for background in self.backgrounds:
            try:
                background.poll()
            except InputError:  # a plug-in has failed: the run waits until it is mended
                self.stop_fast_forward()
                self.paused = True
                raise
            if reveals:
                background.clock = background.duration
            elif self.held:
                background.clock = (background.clock + seconds * STEPS_PER_SECOND) % (
                    background.duration or 1
                )
            elif not (self.fast_forward or self.paused or self.hidden):
                self._play(background, seconds * STEPS_PER_SECOND * self.speed)
        if self.fast_forward and not any(background.busy for background in self.backgrounds):
            self.fast_forward = None
            if reveals:
                for background in self.backgrounds:
                    background.replay()

    def _play(self, background: BackgroundRun[Any], steps: float) -> None:
        if background.run is not None and not background.fully_shown:
            background.clock = min(background.clock + steps, background.duration)
        elif not background.busy and not background.finished:
            background.advance()

    def played(self, seconds: float) -> float:
        """How much of a flight is shown in so much time."""
        return 0 if self.paused else seconds * self.speed

    def toggle_pause(self) -> None:
        self.paused = not self.paused or self.fast_forward is not None
        self.stop_fast_forward()

    def step(self) -> None:
        self.release()
        self.stop_fast_forward()
        self.paused = True
        for background in self.backgrounds:
            self._play(background, 1)

    def change_speed(self, notches: int) -> None:
        index = SPEEDS.index(self.speed) + notches
        if 0 <= index < len(SPEEDS):
            self.speed = SPEEDS[index]

    def next_generation(self) -> None:
        self.release()
        for background in self.backgrounds:
            if background.run is not None and not self.fast_forward and not background.finished:
                background.clock = background.duration
                background.advance()

    def toggle_fast_forward(self, kind: FastForward) -> None:
        self.release()
        was_on = self.fast_forward == kind
        self.stop_fast_forward()
        if not was_on:
            self.fast_forward, self.paused = kind, False
            for background in self.backgrounds:
                background.advance(SKIP if kind == "skip" else math.inf, until_solved=kind == "until")

    def stop_fast_forward(self) -> None:
        if self.fast_forward:
            for background in self.backgrounds:
                background.halt()
