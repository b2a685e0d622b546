"""The whole path as a line with a station for each level: round for a lesson, a diamond for a mission."""

from pathlib import Path

import numpy as np

from smartrockets.game.journey import Chapter, Journey
from smartrockets.picture import marks as m
from smartrockets.picture import theme
from smartrockets.picture.marks import Marks
from smartrockets.picture.theme import UNIT, Color
from smartrockets.ui.context import Ui
from smartrockets.ui.draw.icons import icon
from smartrockets.ui.rect import Rect
from smartrockets.ui.widgets.glass import glass

_STAR_COLORS = theme.BACKGROUND, theme.ACCENT, theme.GOOD, theme.ELITE
"""Of a station with none, one, two and three."""
_STATION, _RISE = 4.4, 7


def _station(center: complex, mission: bool, fill: Color, rim: Color) -> Marks:
    if not mission:
        return m.joined(m.discs(center, fill, _STATION), m.discs(center, rim, _STATION, stroke=1.3))
    corners = center + 1.2 * _STATION * 1j ** np.arange(5)
    return m.joined(m.triangles(np.array([corners[:3], corners[2:]]), fill), m.trail(corners, rim, 1.3))


def journey_map(
    ui: Ui, rect: Rect, journey: Journey, chosen: Chapter, next_up: Path | None
) -> Chapter | None:
    """Returns the chapter that the player clicked, if any."""
    glass(ui, rect)
    row, picked = rect.inset(UNIT, UNIT / 2), None
    pitch = row.width / (len(journey.levels) + len(journey.chapters) / 2)
    centers: list[complex] = []
    for chapter in journey.chapters:
        cell = row.cut_left(pitch * (len(chapter.levels) + 0.5))
        if chapter is chosen or ui.over(cell):
            ui.paint.box(cell, theme.HOVER if chapter is chosen else theme.CONTROL)
        if ui.over(cell):
            ui.tip = cell, chapter.title
        if ui.grab("journey", cell):
            picked = chapter
        for place, path in enumerate(chapter.levels):
            height = cell.center.imag + (-_RISE if journey.is_mission(path) else _RISE)
            centers.append(complex(cell.x + pitch * (place + 0.75), height))
    if ui.paint.on:
        ui.paint.marks(_line(journey, centers, next_up))
    return picked


def _line(journey: Journey, centers: list[complex], next_up: Path | None) -> Marks:
    records = [journey.record(path) for path in journey.levels]
    colors = np.array([theme.ACCENT if record else theme.FAINT for record in records[:-1]])
    parts = [m.trail(np.array(centers), colors, 2)]
    for path, center, record in zip(journey.levels, centers, records):
        fill = _STAR_COLORS[sum(record.stars) if record else 0]
        parts.append(_station(center, journey.is_mission(path), fill, fill if record else theme.MUTED))
        if path == next_up:
            parts.append(m.discs(center, theme.TEXT, 2 * _STATION, stroke=1.5))
            parts.append(icon("play", center, 3, theme.TEXT))
    return m.joined(*parts)
