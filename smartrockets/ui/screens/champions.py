"""A run's champions, from the first to the last."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from smartrockets.flight import DT, STEPS_PER_SECOND, World
from smartrockets.picture import marks as m
from smartrockets.picture import theme
from smartrockets.picture.rockets import Ghost, lineage
from smartrockets.picture.theme import UNIT
from smartrockets.training.champions import Champion
from smartrockets.training.run import Run
from smartrockets.ui import keys
from smartrockets.ui.context import Ui
from smartrockets.ui.panels import frame
from smartrockets.ui.panels.charts import BEST_TIME, FITNESS, history_charts
from smartrockets.ui.panels.exports import export_buttons
from smartrockets.ui.panels.stage import Stage
from smartrockets.ui.rect import Rect
from smartrockets.ui.screens.screen import Screen
from smartrockets.ui.session.transport import Transport
from smartrockets.ui.widgets.buttons import HEIGHT, button, switch
from smartrockets.ui.widgets.slider import slider

if TYPE_CHECKING:
    from smartrockets.ui.navigator import Navigator

_REST = 40
"""Steps to wait at the end of a flight."""


class ChampionsScreen(Screen):
    guide = (
        "Every rocket that was once the best of its run is kept. Drag the slider to go back through them. "
        "The overlay shows their paths together, from the first in dim violet to the chosen one in blue."
    )

    def __init__(
        self, go: Navigator, world: World, champions: Sequence[Champion], run: Run | None = None
    ) -> None:
        super().__init__(go)
        self._world, self._champions, self._run = world, champions, run
        self._ghosts = [Ghost.of(champion, world) for champion in champions]
        self.chosen, self._clock = len(champions) - 1, 0.0
        self._overlay, self._touring = True, False
        self._stage, self._transport = Stage(), Transport()
        self._paths = -1, m.NOTHING

    def update(self, seconds: float) -> None:
        if not self._transport.paused:
            self._clock += seconds * STEPS_PER_SECOND * self._transport.speed
        if self._clock > self._ghosts[self.chosen].steps + _REST:
            self._choose(self.chosen + self._touring)

    def _choose(self, index: int) -> None:
        self.chosen, self._clock = min(max(index, 0), len(self._ghosts) - 1), 0

    def show(self, ui: Ui, area: Rect) -> None:
        layout, champion, level = frame.Layout.of(area), self._champions[self.chosen], self._world.level
        level = self._run.level if self._run else level  # a world keeps the name that it was built with
        frame.back_button(ui, layout.header, self.go)
        frame.help_button(ui, layout.actions, self.go)
        outcome = champion.outcome.words.capitalize()
        stats = [(outcome, f"{champion.time:.2f} s", theme.GOOD if champion.arrived else theme.BAD)]
        if self._run:
            stats.insert(0, ("Generation", f"{champion.generation:,}", theme.TEXT))
        frame.heading(
            ui, layout.header, f"{level.name}: {'champions' if self._run else 'your best flight'}", stats
        )
        self._stage.steer(ui, layout.stage)
        self._draw(ui, layout.stage)
        if frame.speed_controls(ui, layout.controls, self._transport):
            self._clock += 1
        if self._run:
            self._scrubber(ui, layout.banner, layout.controls)
            self._side(ui, layout.side, self._run)

    def _draw(self, ui: Ui, rect: Rect) -> None:
        ghost, level, stage = self._ghosts[self.chosen], self._world.level, self._stage
        with stage.showing(
            ui, rect, level, min(self._clock, ghost.steps) * DT, self.app.preferences.reduced_motion
        ):
            if self._paths[0] != self.chosen:
                self._paths = self.chosen, lineage(self._ghosts[: self.chosen + 1])
            paths = self._paths[1] if self._overlay else ghost.line(theme.CHAMPION, until=self._clock)
            size = max(level.rocket.radius, 5 / stage.camera.scale)
            stage.draw(ui, m.joined(paths, ghost.rocket(self._clock, size, theme.CHAMPION)))

    def _scrubber(self, ui: Ui, rect: Rect, controls: Rect) -> None:
        ui.paint.box(rect, theme.PANEL, 8)
        inside, count = rect.inset(2 * UNIT, frame.GAP), len(self._ghosts)
        born = self._champions[self.chosen].generation
        ui.paint.text(
            inside.cut_top(3 * UNIT), f"Champion {self.chosen + 1} of {count}, from generation {born:,}"
        )
        index = self.chosen - button(ui, inside.cut_left(HEIGHT, UNIT), "Earlier", keys.EARLIER, icon="back")
        index += button(ui, inside.cut_right(HEIGHT, UNIT), "Later", keys.LATER, icon="forward")
        if (index := slider(ui, inside, "Champion", index, count)[0]) != self.chosen:
            self._choose(index)
            self._touring = False
        if button(
            ui, controls.cut_left(200), "Play from first to last", look="on" if self._touring else "plain"
        ):
            self._touring = not self._touring
            self._choose(0 if self._touring else self.chosen)

    def _side(self, ui: Ui, rows: Rect, run: Run) -> None:
        self._overlay ^= switch(
            ui, rows.cut_top(HEIGHT, UNIT), "Overlay the earlier ones", self._overlay, keys.LINEAGE
        )
        export_buttons(ui, rows.cut_bottom(8 * UNIT, UNIT), self.app, run)
        here = [(self._champions[self.chosen].generation, "this champion")]
        history_charts(ui, rows, (FITNESS, BEST_TIME), run.history, marks=here)
