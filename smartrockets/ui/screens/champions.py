"""A run's champions, from the first to the last."""

from collections.abc import Sequence
from functools import lru_cache, partial
from typing import Self

import numpy as np

from smartrockets.flight import DT, World
from smartrockets.game.progress import Record
from smartrockets.level import Level
from smartrockets.picture import marks as m
from smartrockets.picture import theme
from smartrockets.picture.rockets import Ghost, lineage
from smartrockets.picture.status import Status
from smartrockets.picture.theme import UNIT
from smartrockets.training.champions import Champion
from smartrockets.training.run import Run
from smartrockets.ui import keys
from smartrockets.ui.context import Ui
from smartrockets.ui.draw.painter import LEFT, RIGHT
from smartrockets.ui.navigator import Navigator, Screen
from smartrockets.ui.panels.charts import BEST_TIME, FITNESS, history_charts
from smartrockets.ui.panels.exports import export_buttons
from smartrockets.ui.panels.frame import Frame, Page
from smartrockets.ui.panels.gauges import Reading
from smartrockets.ui.panels.playback import SPEED_CONTROLS_WIDTH, speed_controls
from smartrockets.ui.panels.replay import replayed
from smartrockets.ui.panels.stage import Stage
from smartrockets.ui.rect import Rect
from smartrockets.ui.widgets.buttons import HEIGHT, button, switch
from smartrockets.ui.widgets.slider import slider


class ChampionsScreen(Screen):
    guide = (
        "Every rocket that was once the best of its run is kept. Drag the slider to go back through them. "
        "The overlay shows their paths together, from the first in dim violet to the chosen one in blue."
    )

    def __init__(
        self, navigator: Navigator, level: Level, champions: Sequence[Champion], run: Run | None = None
    ) -> None:
        super().__init__(navigator)
        self._level, self._champions, self._run = level, champions, run
        world = run.world if run else World.of(level)
        self._ghosts = ghosts = [Ghost.of(champion, world) for champion in champions]
        self.chosen, self._clock = len(champions) - 1, 0.0
        self._overlay, self._touring = True, False
        self._stage = Stage()
        self.frame = Frame(self.preferences, navigator.back, navigator.help)
        self._lineage = lru_cache(1)(lambda last: lineage(ghosts[: last + 1]))

    @classmethod
    def of_run(cls, navigator: Navigator, run: Run) -> Self:
        return cls(navigator, run.level, run.champions, run)

    @classmethod
    def of_record(cls, navigator: Navigator, level: Level, record: Record) -> Self:
        """The player's best flight on a level."""
        level, genes = record.flown_on(level), np.array([record.genome])
        flights = Ghost.flying(World.of(level), genes[0]).flight
        return cls(navigator, level, [Champion.of(genes, flights, 0, generation=1, rank=0)])

    def update(self, seconds: float) -> None:
        before, steps = self._clock, self._ghosts[self.chosen].steps
        self._clock = replayed(before, self.controls.played(seconds), steps)
        if self._touring and self._clock < before:
            self._choose(self.chosen + 1)

    def _choose(self, index: int) -> None:
        self.chosen, self._clock = min(max(index, 0), len(self._ghosts) - 1), 0

    def show(self, ui: Ui, area: Rect) -> None:
        frame, level, champion = self.frame, self._level, self._champions[self.chosen]
        status = self._ghosts[self.chosen].status(self._clock)
        with frame.field(ui, area, level) as rect:
            self._draw(ui, rect, level, status)
        outcome = "Too fast" if champion.too_fast else champion.outcome.words.capitalize()
        stats = [(outcome, f"{champion.time:.2f} s", theme.GOOD if champion.arrived else theme.BAD)]
        if self._run:
            stats.insert(0, ("Generation", f"{champion.generation:,}", theme.TEXT))
        frame.header(ui, f"{level.name}: {'champions' if self._run else 'your best'}", stats)
        frame.gauges(ui, Reading(status, "Champion" if self._run else "Best flight", theme.CHAMPION))
        pages = {"Charts": Page(partial(self._side, run=self._run), keys.CHARTS)} if self._run else {}
        frame.drawer(ui, pages)
        if speed_controls(ui, frame.bar(ui, SPEED_CONTROLS_WIDTH, LEFT), self.controls):
            self._clock += 1
        if self._run:
            self._scrubber(ui, frame.bar(ui, 128 * UNIT, RIGHT))

    def _draw(self, ui: Ui, rect: Rect, level: Level, status: Status) -> None:
        ghost, stage, clock = self._ghosts[self.chosen], self._stage, self._clock
        time = min(clock, ghost.steps) * DT
        stage.steer(ui, rect)
        with stage.showing(ui, rect, level, time, self.preferences.reduced_motion, status):
            paths = self._lineage(self.chosen) if self._overlay else ghost.line(theme.CHAMPION, until=clock)
            size = max(level.rocket.radius, 5 / stage.camera.scale)
            stage.draw(ui, m.joined(paths, ghost.rocket(clock, size, theme.CHAMPION)))

    def _scrubber(self, ui: Ui, inside: Rect) -> None:
        count, born = len(self._ghosts), self._champions[self.chosen].generation
        text = f"Champion {self.chosen + 1} of {count}, from generation {born:,}"
        ui.paint.text(inside.cut_left(41 * UNIT).inset(UNIT, 0), text)
        if switch(ui, inside.cut_right(16 * UNIT, UNIT), "Overlay", self._overlay, keys.LINEAGE):
            self._overlay = not self._overlay
        tour = inside.cut_right(21 * UNIT, UNIT).inset(UNIT / 2, 0)
        index = self.chosen
        if button(ui, inside.cut_left(HEIGHT, UNIT), "Earlier", keys.EARLIER, icon="back"):
            index -= 1
        if button(ui, inside.cut_right(HEIGHT, UNIT), "Later", keys.LATER, icon="forward"):
            index += 1
        index, _ = slider(ui, inside, "Champion", index, count)
        if index != self.chosen:
            self._choose(index)
            self._touring = False
        if button(ui, tour, "Play from first to last", look="on" if self._touring else "bare"):
            self._touring = not self._touring
            self._choose(0 if self._touring else self.chosen)

    def _side(self, ui: Ui, rows: Rect, run: Run) -> None:
        export_buttons(ui, rows.cut_bottom(8 * UNIT, UNIT), run, self.jobs, self.notices)
        here = [(self._champions[self.chosen].generation, "this champion")]
        history_charts(ui, rows, (FITNESS, BEST_TIME), run.history, marks=here)
