"""Flights that are shown again and again."""

from smartrockets.flight import DT, STEPS_PER_SECOND
from smartrockets.level import Level
from smartrockets.picture import marks as m
from smartrockets.picture.rockets import Ghost
from smartrockets.picture.theme import Color
from smartrockets.ui.context import Ui
from smartrockets.ui.panels.stage import Stage
from smartrockets.ui.rect import Rect

_REST = 45
"""Steps to wait at the end of a flight."""


class ReplayClock:
    def __init__(self) -> None:
        self.step = 0.0

    def run(self, seconds: float, steps: float) -> bool:
        """True where a flight of so many steps, and a rest, are over. The clock then starts again."""
        self.step += seconds * STEPS_PER_SECOND
        if over := self.step > steps + _REST:
            self.step = 0
        return over


def show_flight(
    ui: Ui, stage: Stage, rect: Rect, level: Level, ghost: Ghost, step: float, color: Color
) -> None:
    """A small picture of one rocket, with its path so far."""
    step = min(step, ghost.steps)
    with stage.showing(ui, rect, level, step * DT, calm=True, status=ghost.status(step)):
        rocket = ghost.rocket(step, 3.5 / stage.camera.scale, color)
        stage.draw(ui, m.joined(ghost.line(color, until=step), rocket))
