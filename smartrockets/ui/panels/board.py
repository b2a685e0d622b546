"""The dots' board: it shows their walks, and lets the player drag the goal and draw walls."""

from contextlib import suppress
from dataclasses import replace

import numpy as np

from smartrockets.arrays import Ints, Points
from smartrockets.demos.board import HEIGHT, WIDTH, Board, Cell
from smartrockets.demos.dots import GENOME_LENGTH, DotsRun
from smartrockets.errors import InputError
from smartrockets.picture import marks as m
from smartrockets.picture import theme
from smartrockets.picture.marks import Marks
from smartrockets.ui.context import RIGHT_BUTTON, Ui
from smartrockets.ui.draw.camera import Camera
from smartrockets.ui.rect import Rect

_MOST_DOTS = 4000


def _centers(cells: Ints) -> Points:
    x, y = np.divmod(cells, HEIGHT)
    return x + 0.5 + 1j * (y + 0.5)


class BoardPanel:
    def __init__(self) -> None:
        self.camera = Camera()
        self._draft: Board | None = None
        self._last = 0j

    def show(self, ui: Ui, rect: Rect, run: DotsRun, move: float) -> Board | None:
        """Returns a new board at the end of a drag."""
        self.camera.frame(rect, (WIDTH, HEIGHT))
        view, point = self.camera.level_rect, self.camera.to_level(ui.pointer)
        on_goal = abs(point - complex(*run.board.goal) - 0.5 - 0.5j) <= run.board.radius
        if ui.grab("goal" if on_goal else "draw", view) or ui.grab("erase", view, RIGHT_BUTTON):
            self._draft, self._last = run.board, point
        dragging = ui.grabbed if ui.grabbed in ("goal", "draw", "erase") else None
        self._draft = self._dragged(self._draft, dragging, point) if dragging and self._draft else None
        with ui.paint.within(view):
            if ui.paint.on:
                marks = m.joined(_board(self._draft or run.board), _dots(run, move))
                ui.paint.world(marks, self.camera.transform)
        return self._draft if dragging and ui.let_go(dragging) else None

    def _dragged(self, board: Board, what: str, point: complex) -> Board:
        line = np.linspace(self._last, point, int(abs(point - self._last)) + 2).tolist()
        self._last = point
        if what == "goal":
            goal = int(np.clip(point.real, 0, WIDTH - 1)), int(np.clip(point.imag, 0, HEIGHT - 1))
            with suppress(InputError):  # it may not cover the start
                return replace(board, goal=goal)
            return board
        brush = range(2) if what == "draw" else range(-1, 3)
        cells: set[Cell] = {
            (round(p.real) - dx, round(p.imag) - dy) for p in line for dx in brush for dy in brush
        }
        cells = {(x, y) for x, y in cells if 0 <= x < WIDTH and 0 <= y < HEIGHT}
        walls = board.walls | cells if what == "draw" else board.walls - cells
        return board if walls == board.walls else replace(board, walls=walls)


def _board(board: Board) -> Marks:
    size, goal = complex(WIDTH, HEIGHT), complex(*board.goal) + 0.5 + 0.5j
    across, up = np.arange(0, WIDTH, 10), 1j * np.arange(0, HEIGHT, 10)
    walls, faint = np.array([complex(*cell) for cell in board.walls], complex), theme.faded(theme.TRAIL, 0.1)
    return m.joined(
        m.boxes(0, size, theme.SPACE),
        m.lines(across, across + 1j * HEIGHT, faint, grow=0.5),
        m.lines(up, up + WIDTH, faint, grow=0.5),
        m.boxes(walls, walls + 1 + 1j, theme.SOLID_EDGE),
        m.discs(goal, theme.faded(theme.CHAMPION, 0.4), board.radius, 18, soft=0.8),
        m.discs(goal, theme.mixed(theme.SPACE, theme.CHAMPION, 0.55), board.radius),
        m.discs(goal, theme.CHAMPION, board.radius, stroke=2),
        m.discs(complex(*board.start) + 0.5 + 0.5j, theme.MUTED, 1.4, stroke=1.2),
        m.boxes(0, size, theme.RULE, stroke=1),
    )


def _dots(run: DotsRun, move: float) -> Marks:
    done = min(int(move), GENOME_LENGTH - 1)
    before, after = _centers(run.walks[done : done + 2, :_MOST_DOTS])
    places = before + (after - before) * min(move - done, 1)
    elites = min(run.brood.elites, 1)
    parts = [m.discs(places[elites:], theme.faded(theme.GOOD, 0.75), 0.42)]
    if elites:
        parts.append(m.trail(_centers(run.walks[: done + 1, 0]), theme.CHAMPION, 1.4))
        parts += [m.discs(places[0], theme.CHAMPION, 0.9), m.discs(places[0], theme.TEXT, 1.1, stroke=1.4)]
    return m.joined(*parts)
