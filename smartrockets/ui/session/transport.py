"""Pause, speed and skipping ahead, for one lane or several."""

import math
from typing import Any, Literal

from smartrockets.flight import STEPS_PER_SECOND
from smartrockets.ui.session.lane import Lane

SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16)
SKIP = 10
Rush = Literal["skip", "until", "turbo"]


class Transport:
    def __init__(self, *lanes: Lane[Any]) -> None:
        self.lanes = list(lanes)
        self.paused = False
        self.speed: float = 1
        self.rush: Rush | None = None
        """Set while generations are being run without being shown."""

    def update(self, seconds: float) -> None:
        for lane in self.lanes:
            lane.poll()
            if self.rush:
                lane.clock = lane.clock if self.rush == "until" else lane.duration
            elif not self.paused:
                self._play(lane, seconds * STEPS_PER_SECOND * self.speed)
        if self.rush and not any(lane.busy for lane in self.lanes):
            # Show the generation that the rush ended on. An awaited arrival is news only when it is seen.
            for lane in self.lanes if self.rush != "until" else ():
                lane.before, lane.clock = lane.run, 0
            self.rush = None

    def _play(self, lane: Lane[Any], steps: float) -> None:
        if lane.landed:
            self._next(lane)
        elif lane.run is not None:
            lane.clock = min(lane.clock + steps, lane.duration)

    def _next(self, lane: Lane[Any]) -> None:
        if not lane.busy and not lane.finished:
            lane.advance()

    def toggle_pause(self) -> None:
        self.paused = not self.paused or self.rush is not None
        self.stop_rush()

    def step(self) -> None:
        self.stop_rush()
        self.paused = True
        for lane in self.lanes:
            self._play(lane, 1)

    def change_speed(self, notches: int) -> None:
        self.speed = SPEEDS[min(max(SPEEDS.index(self.speed) + notches, 0), len(SPEEDS) - 1)]

    def next_generation(self) -> None:
        for lane in self.lanes:
            if lane.run is not None and not self.rush and not lane.finished:
                lane.clock = lane.duration
                lane.advance()

    def toggle_rush(self, rush: Rush) -> None:
        again = self.rush == rush
        self.stop_rush()
        if not again:
            self.rush, self.paused = rush, False
            for lane in self.lanes:
                lane.advance(SKIP if rush == "skip" else math.inf, until_solved=rush == "until")

    def stop_rush(self) -> None:
        if self.rush:
            for lane in self.lanes:
                lane.halt()

    def replace(self, *lanes: Lane[Any]) -> None:
        """Drive other lanes, at the same speed."""
        self.lanes, self.rush, self.paused = list(lanes), None, False
