"""A phrase and the rockets side by side, with the steps that they share named between them."""

from smartrockets.demos.text import TextRun, TextSettings
from smartrockets.evolution.algorithm import draw_seed
from smartrockets.game.problems import demo_in_background, rockets_in_background
from smartrockets.level import load_level
from smartrockets.picture import theme
from smartrockets.picture.theme import UNIT
from smartrockets.settings import Settings
from smartrockets.training.run import Run
from smartrockets.ui.context import Ui
from smartrockets.ui.draw.painter import CENTER, RIGHT
from smartrockets.ui.layout import GAP
from smartrockets.ui.navigator import Navigator, Screen
from smartrockets.ui.panels.charts import FITNESS, LETTERS, history_charts
from smartrockets.ui.panels.phrase import phrase_panel
from smartrockets.ui.panels.playback import run_controls
from smartrockets.ui.panels.swarm import SwarmPanel
from smartrockets.ui.rect import Rect

_STEPS = {
    "Population": ("random phrases", "random thrusts"),
    "Fitness": ("letters right", "ending near the target"),
    "Selection": ("fitter ones breed", "fitter ones breed"),
    "Crossover": ("two parents' letters", "two parents' thrusts"),
    "Mutation": ("a random letter", "a random thrust"),
}


class TextVsRocketsScreen(Screen):
    guide = (
        "One algorithm runs both sides. Only two things differ: what a gene is, and how fitness is "
        "measured. A phrase is its own genes, while a rocket's genes must be flown to see what they do."
    )

    def __init__(self, navigator: Navigator, phrase: str, settings: TextSettings) -> None:
        super().__init__(navigator)
        self._phrase, self._settings, self._level = phrase, settings, load_level("wall")
        self._swarm = SwarmPanel(self.preferences, self.sounds)
        self._restart(draw_seed())

    def _restart(self, seed: int) -> None:
        self._seed = seed
        self.text = demo_in_background(lambda: TextRun(self._phrase, self._settings, seed), 40)
        self.rockets = rockets_in_background(lambda: Run(self._level, Settings(), seed))
        self.drive(self.text, self.rockets)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        rockets = self.rockets
        self._swarm.update(seconds, rockets.run, rockets.known, rockets.clock, self.fast_forwarding)

    def show(self, ui: Ui, area: Rect) -> None:
        area = self.header(
            ui, area, "One algorithm, two problems", [("Random seed", str(self._seed), theme.MUTED)]
        )
        controls = area.cut_bottom(4.5 * UNIT, GAP)
        left, right = area.columns(2, 296)
        for column, name, background, kind in (
            (left, "Text", self.text, LETTERS),
            (right, "Rockets", self.rockets, FITNESS),
        ):
            title = f"{name}: generation {background.run.generation if background.run else 1:,}"
            ui.paint.text(column.cut_top(3.5 * UNIT, 4), title, bold=True, align=CENTER)
            history = background.known.history if background.known else None
            history_charts(ui, column.cut_bottom(200, UNIT), [kind], history)
        phrase_panel(ui, left, self.text.run)
        ui.paint.box(right, theme.SPACE, 8)
        self._swarm.show(ui, right, self._level)
        self._steps(ui, area.centered(272, area.height).inset(0, 2 * UNIT))
        run_controls(ui, controls.centered(924, controls.height), self.controls, self._seed, self._restart)

    def _steps(self, ui: Ui, rect: Rect) -> None:
        for cell, (step, (text, rockets)) in zip(rect.rows(len(_STEPS), 2.5 * UNIT), _STEPS.items()):
            ui.paint.box(cell, theme.PANEL, 10)
            name, left, right = cell.inset(GAP, UNIT).rows(3)
            ui.paint.text(name, step, theme.ACCENT, theme.HEADING - 2, CENTER, bold=True)
            ui.paint.text(left, f"← {text}", theme.MUTED, theme.SMALL + 1)
            ui.paint.text(right, f"{rockets} →", theme.MUTED, theme.SMALL + 1, RIGHT)
            last = step == list(_STEPS)[-1]
            below = Rect(cell.x, cell.bottom, cell.width, 2.5 * UNIT)
            ui.paint.text(below, "and round again" if last else "↓", theme.FAINT, theme.SMALL, CENTER)
