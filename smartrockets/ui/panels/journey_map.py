"""The path as a line with a diamond for each mission. A mission's lesson is a dot that hangs below it."""

from pathlib import Path

import numpy as np

from smartrockets.game.journey import Chapter, Journey
from smartrockets.game.progress import Record
from smartrockets.picture import marks as m
from smartrockets.picture import theme
from smartrockets.picture.marks import Marks
from smartrockets.picture.theme import UNIT, Color
from smartrockets.ui.context import Ui
from smartrockets.ui.draw.icons import icon
from smartrockets.ui.draw.painter import RIGHT
from smartrockets.ui.rect import Rect
from smartrockets.ui.widgets.glass import glass

_MISSION, _LESSON = 7.5, 3.6


def _share_and_rim(record: Record | None) -> tuple[float, Color]:
    """A station fills with gold from its middle, by a third for each star."""
    return (sum(record.stars) / len(record.stars), theme.ELITE) if record else (0, theme.MUTED)


def _diamond(center: complex, share: float, rim: Color) -> Marks:
    corners = _MISSION * 1j ** np.arange(5)
    halves = np.array([corners[:3], corners[2:]])
    return m.joined(
        m.triangles(center + halves, theme.BACKGROUND),
        m.triangles(center + halves * share, theme.ELITE),
        m.trail(center + corners, rim, 1.3),
    )


def _dot(center: complex, share: float, rim: Color) -> Marks:
    fill = theme.mixed(theme.BACKGROUND, theme.ELITE, share)
    return m.joined(m.discs(center, fill, _LESSON), m.discs(center, rim, _LESSON, stroke=1.2))


def journey_map(
    ui: Ui, rect: Rect, journey: Journey, chosen: Chapter, next_up: Path | None
) -> Chapter | None:
    """Returns the chapter that the player clicked, if any."""
    glass(ui, rect)
    ui.drawings.append(rect)
    row, picked = rect.inset(UNIT, UNIT / 2), None
    upper, lower = row.cut_left(8 * UNIT, UNIT).rows(2)
    ui.paint.text(upper, "Missions", theme.TEXT, theme.SMALL, RIGHT, bold=True)
    ui.paint.text(lower, "Lessons", theme.MUTED, theme.SMALL, RIGHT)
    pitch = row.width / (len(journey.missions) + len(journey.mission_chapters) / 2)
    centers: list[complex] = []
    for chapter in journey.mission_chapters:
        cell = row.cut_left(pitch * (len(chapter.levels) + 0.5))
        if chapter is chosen or ui.over(cell):
            ui.paint.box(cell, theme.HOVER if chapter is chosen else theme.CONTROL)
        if ui.over(cell):
            ui.tip = cell, chapter.title
        if ui.grab("journey", cell):
            picked = chapter
        places = range(len(chapter.levels))
        centers += [complex(cell.x + pitch * (place + 0.75), upper.center.imag) for place in places]
    if ui.paint.on:
        ui.paint.marks(_line(journey, centers, 1j * (lower.center.imag - upper.center.imag), next_up))
    return picked


def _line(journey: Journey, centers: list[complex], to_lesson: complex, next_up: Path | None) -> Marks:
    records = [journey.record(path) for path in journey.missions]
    colors = np.array([theme.ACCENT if record else theme.FAINT for record in records[:-1]])
    parts = [m.trail(np.array(centers), colors, 3)]
    for path, center, record in zip(journey.missions, centers, records):
        if lesson := journey.lesson_beside(path):
            parts.append(m.trail(np.array([center, center + to_lesson]), theme.FAINT, 1))
            parts.append(_dot(center + to_lesson, *_share_and_rim(journey.record(lesson.path))))
        if path == next_up:
            parts += [m.discs(center, theme.ACCENT, _MISSION + 2), icon("play", center, 5, theme.BACKGROUND)]
        else:
            parts.append(_diamond(center, *_share_and_rim(record)))
    return m.joined(*parts)
