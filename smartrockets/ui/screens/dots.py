"""The dots demo."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from smartrockets.demos.board import WALLS, Board
from smartrockets.demos.dots import GENOME_LENGTH, DotsRun, DotsSettings
from smartrockets.picture import theme
from smartrockets.picture.theme import Color
from smartrockets.ui.context import Ui
from smartrockets.ui.panels import frame
from smartrockets.ui.panels.board import BoardPanel
from smartrockets.ui.panels.charts import ARRIVING, DIVERSITY, MOVES
from smartrockets.ui.screens.demo import DemoScreen

if TYPE_CHECKING:
    from smartrockets.ui.navigator import Navigator


class DotsScreen(DemoScreen[DotsRun]):
    guide = (
        "The same algorithm as the rockets', on a grid. A gene is one move. Each generation is mutated "
        "copies of the best dot, which is drawn in blue. Put a wall in their way, and see what the route "
        "distance does."
    )
    name, charts, steps_shown = "dots", (MOVES, ARRIVING, DIVERSITY), GENOME_LENGTH / 2
    own_settings = "two_parents", "diagonal", "route", "walls"

    def __init__(self, go: Navigator, run: DotsRun, generations: int | None, recall: bool) -> None:
        self._board, self.panel = run.board, BoardPanel()
        super().__init__(go, run, generations, recall)

    def defaults(self) -> DotsSettings:
        return DotsSettings()

    def fresh(self, settings: DotsSettings, seed: int) -> DotsRun:
        return DotsRun(settings, seed, self._board)

    def choose(self, settings: DotsSettings) -> None:
        if settings.walls != self.settings.walls:
            self._board = replace(self._board, walls=WALLS[settings.walls])
        super().choose(settings)
        self.lane.do(lambda run: None)  # new walls show at once

    def _redraw(self, board: Board) -> None:
        self._board = board
        self.transport.stop_rush()
        self.lane.do(lambda run: run.change(board=board))

    def stats(self, run: DotsRun) -> list[tuple[str, str, Color]]:
        shortest = ("Shortest", str(run.board.shortest or "walled off"), theme.ELITE)
        return [("Best moves", str(run.best or "–"), theme.CHAMPION), shortest]

    def goals(self, run: DotsRun) -> dict[str, tuple[float, str]]:
        return {MOVES.title: (run.board.shortest, "the shortest way")} if run.board.shortest else {}

    def picture(self, ui: Ui, layout: frame.Layout, run: DotsRun | None) -> None:
        if run is None:
            return
        if board := self.panel.show(ui, layout.stage, run, self.lane.clock * 2):
            self._redraw(board)
        clear = frame.Action("Clear walls", lambda: self._redraw(replace(run.board, walls=frozenset())))
        text = (
            "Each dot makes 250 moves. The next generation is mutated copies of the best one, drawn in blue."
        )
        detail = (
            "Drag the goal to move it. Drag elsewhere to draw walls, or with the right button to erase them."
        )
        frame.banner(ui, layout.banner, text, detail, actions=[clear] * bool(run.board.walls))
