"""The dots demo."""

from dataclasses import replace

from smartrockets.demos.board import WALLS, Board
from smartrockets.demos.dots import GENOME_LENGTH, DotsRun, DotsSettings
from smartrockets.picture import theme
from smartrockets.store.preferences import DotsBoard
from smartrockets.ui.context import Ui
from smartrockets.ui.layout import Layout
from smartrockets.ui.navigator import Navigator
from smartrockets.ui.panels.board import BoardPanel
from smartrockets.ui.panels.charts import ARRIVING, DIVERSITY, MOVES
from smartrockets.ui.rect import Rect
from smartrockets.ui.screens.demo import DemoScreen
from smartrockets.ui.widgets.banner import banner
from smartrockets.ui.widgets.buttons import choice
from smartrockets.ui.widgets.headings import Stat


class DotsScreen(DemoScreen[DotsRun]):
    guide = (
        "The same algorithm as the rockets', on a grid. A gene is one move. Each generation is mutated "
        "copies of the best dot, which is drawn in blue. Put a wall in their way, and see what the route "
        "distance does."
    )
    name, title, charts, steps_shown = "dots", "Evolve dots", (MOVES, ARRIVING, DIVERSITY), GENOME_LENGTH / 2
    own_settings = "two_parents", "diagonal", "route"
    hidden_settings = ("walls",)  # they belong to the board here, so that no preset wipes out a drawing

    def __init__(
        self, navigator: Navigator, run: DotsRun, generations: int | None = None, recall: bool = True
    ) -> None:
        super().__init__(navigator, run, generations, recall)
        self.panel = BoardPanel()
        self._board = replace(run.board, walls=run.board.walls or WALLS[self.settings.walls])
        self.settings = replace(self.settings, walls="none")
        kept = self.preferences.choices.dots
        self._drawing = kept.drawing if kept else frozenset()
        if kept and recall and run.board == Board():
            with self.notices.reporting("warning"):
                self._board = Board(goal=kept.goal, walls=kept.walls)
        self.restart(self.seed)

    def defaults(self) -> DotsSettings:
        return DotsSettings()

    def fresh(self, settings: DotsSettings, seed: int) -> DotsRun:
        return DotsRun(settings, seed, self._board)

    def choose(self, settings: DotsSettings) -> None:
        super().choose(settings)
        self.background.refresh()  # diagonal moves change the shortest way, which shows at once

    def _set_board(self, board: Board) -> None:
        self._board = board
        if board.walls not in WALLS.values():
            self._drawing = board.walls
        self.preferences.set("dots", DotsBoard(goal=board.goal, walls=board.walls, drawing=self._drawing))
        self.controls.stop_fast_forward()
        self.background.change_now(lambda run: run.change(board=board))

    def _choose_walls(self, ui: Ui, row: Rect) -> None:
        choices = {**WALLS, "drawn": self._drawing} if self._drawing else WALLS
        chosen = next((name for name, walls in choices.items() if walls == self._board.walls), None)
        ui.paint.text(row.cut_left(44), "Walls", theme.MUTED, theme.SMALL)
        if picked := choice(ui, row, "Walls", list(choices), chosen):
            self._set_board(replace(self._board, walls=choices[picked]))

    def stats(self, run: DotsRun) -> list[Stat]:
        shortest = ("Shortest way", str(run.board.shortest or "walled off"), theme.ELITE)
        return [("Fewest moves", str(run.result or "–"), theme.CHAMPION), shortest]

    def goals(self, run: DotsRun) -> dict[str, tuple[float, str]]:
        return {MOVES.title: (run.board.shortest, "the shortest way")} if run.board.shortest else {}

    def picture(self, ui: Ui, layout: Layout, run: DotsRun | None) -> None:
        self._choose_walls(ui, layout.actions)
        if run and (board := self.panel.show(ui, layout.stage, run, self.background.clock * 2)):
            self._set_board(board)
        text = (
            "Each dot makes 250 moves. The next generation is mutated copies of the best one, drawn in blue."
        )
        detail = (
            "Drag the goal to move it. Drag elsewhere to draw walls, or with the right button to erase them."
        )
        banner(ui, layout.banner, text, detail)
