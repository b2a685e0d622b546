"""Flights that are shown again and again."""

from smartrockets.flight import DT, STEPS_PER_SECOND
from smartrockets.level import Level
from smartrockets.picture import marks as m
from smartrockets.picture.rockets import Ghost
from smartrockets.picture.theme import Color
from smartrockets.ui.context import Ui
from smartrockets.ui.panels.stage import Stage
from smartrockets.ui.rect import Rect

_REST = 60
"""Steps to wait at the end of a flight."""


def replayed(step: float, seconds: float, steps: float) -> float:
    """A replay's clock, so much later. After a flight of so many steps, and a rest, it is back at 0."""
    step += seconds * STEPS_PER_SECOND
    return step if step <= steps + _REST else 0


def show_flight(
    ui: Ui, stage: Stage, rect: Rect, level: Level, ghost: Ghost, step: float, color: Color
) -> None:
    """A small picture of one rocket, with its path so far."""
    step = min(step, ghost.steps)
    with stage.showing(ui, rect, level, step * DT, calm=True, status=ghost.status(step)):
        rocket = ghost.rocket(step, 3.5 / stage.camera.scale, color)
        stage.draw(ui, m.joined(ghost.line(color, until=step), rocket))
