"""The dots demo."""

from dataclasses import replace

from smartrockets.demos.board import WALLS, Board
from smartrockets.demos.dots import GENOME_LENGTH, DotsRun, DotsSettings
from smartrockets.picture import theme
from smartrockets.ui.context import Ui
from smartrockets.ui.layout import Layout
from smartrockets.ui.navigator import Navigator
from smartrockets.ui.panels.board import BoardPanel
from smartrockets.ui.panels.charts import ARRIVING, DIVERSITY, MOVES
from smartrockets.ui.screens.demo import DemoScreen
from smartrockets.ui.widgets.banner import Action, banner
from smartrockets.ui.widgets.headings import Stat


class DotsScreen(DemoScreen[DotsRun]):
    guide = (
        "The same algorithm as the rockets', on a grid. A gene is one move. Each generation is mutated "
        "copies of the best dot, which is drawn in blue. Put a wall in their way, and see what the route "
        "distance does."
    )
    name, charts, steps_shown = "dots", (MOVES, ARRIVING, DIVERSITY), GENOME_LENGTH / 2
    own_settings = "two_parents", "diagonal", "route", "walls"

    def __init__(
        self, navigator: Navigator, run: DotsRun, generations: int | None = None, recall: bool = True
    ) -> None:
        self._board, self.panel = run.board, BoardPanel()
        super().__init__(navigator, run, generations, recall)

    def defaults(self) -> DotsSettings:
        return DotsSettings()

    def fresh(self, settings: DotsSettings, seed: int) -> DotsRun:
        return DotsRun(settings, seed, self._board)

    def choose(self, settings: DotsSettings) -> None:
        if settings.walls != self.settings.walls:
            self._board = replace(self._board, walls=WALLS[settings.walls])
        super().choose(settings)
        self.background.refresh()  # new walls show at once

    def _redraw(self, board: Board) -> None:
        self._board = board
        self.controls.stop_fast_forward()
        self.background.change_now(lambda run: run.change(board=board))

    def stats(self, run: DotsRun) -> list[Stat]:
        shortest = ("Shortest", str(run.board.shortest or "walled off"), theme.ELITE)
        return [("Best moves", str(run.best or "–"), theme.CHAMPION), shortest]

    def goals(self, run: DotsRun) -> dict[str, tuple[float, str]]:
        return {MOVES.title: (run.board.shortest, "the shortest way")} if run.board.shortest else {}

    def picture(self, ui: Ui, layout: Layout, run: DotsRun | None) -> None:
        if run is None:
            return
        if board := self.panel.show(ui, layout.stage, run, self.background.clock * 2):
            self._redraw(board)
        clear = Action("Clear walls", lambda: self._redraw(replace(run.board, walls=frozenset())))
        text = (
            "Each dot makes 250 moves. The next generation is mutated copies of the best one, drawn in blue."
        )
        detail = (
            "Drag the goal to move it. Drag elsewhere to draw walls, or with the right button to erase them."
        )
        banner(ui, layout.banner, text, detail, actions=[clear] if run.board.walls else [])
