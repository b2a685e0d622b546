"""Two populations on one level and one seed, with different settings."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from smartrockets.picture import theme
from smartrockets.picture.theme import UNIT
from smartrockets.settings import Settings
from smartrockets.training.run import Run
from smartrockets.ui.context import Ui
from smartrockets.ui.panels import frame
from smartrockets.ui.panels.charts import ROCKET_CHARTS
from smartrockets.ui.panels.settings_menu import SettingsMenu
from smartrockets.ui.panels.swarm import SwarmPanel
from smartrockets.ui.rect import Rect
from smartrockets.ui.screens.running import RunningScreen
from smartrockets.ui.session.lane import Lane
from smartrockets.ui.session.outing import flight_duration
from smartrockets.ui.widgets.buttons import HEIGHT, choice
from smartrockets.ui.widgets.chart import Line, chart

if TYPE_CHECKING:
    from smartrockets.ui.navigator import Navigator

_NAMES, _COLORS = ("Left", "Right"), (theme.ACCENT, theme.WARNING)


@dataclass
class Pair:
    """Two runs that keep in step."""

    runs: list[Run]

    @property
    def generation(self) -> int:
        return self.runs[0].generation

    def step(self) -> None:
        for run in self.runs:
            run.step()

    def snapshot(self) -> Pair:
        return Pair([run.snapshot() for run in self.runs])


class SideBySideScreen(RunningScreen):
    guide = (
        "Both populations start from the same seed, so only their settings differ, and changing one starts "
        "both again. One seed can be luck: try a few, or let `smartrockets compare` run twenty."
    )

    def __init__(self, go: Navigator, run: Run) -> None:
        super().__init__(go)
        self._level, self._seed = run.level, run.seed
        self.settings = [
            run.settings,
            run.settings.changed({"elitism": 0 if run.settings.elitism else Settings.elitism}),
        ]
        self._swarms = SwarmPanel(self.app), SwarmPanel(self.app, audible=False)
        self._menu, self._side, self._chart = SettingsMenu("the other side"), 1, 0
        self._restart(run.seed)

    def _restart(self, seed: int) -> None:
        self._seed, level, settings = seed, self._level, list(self.settings)
        self.lane = Lane(
            lambda: Pair([Run(level, each, seed) for each in settings]),
            lambda pair: max(map(flight_duration, pair.runs)),
            solved=lambda pair: any(run.champion.arrived for run in pair.runs),
        )
        self.drive(self.lane)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        pair, known = self.lane.run, self.lane.known
        for side, swarm in enumerate(self._swarms):
            swarm.update(
                seconds,
                pair.runs[side] if pair else None,
                known.runs[side] if known else None,
                self.lane.clock,
                self.hurried,
            )

    def show(self, ui: Ui, area: Rect) -> None:
        layout, pair = frame.Layout.of(area), self.lane.run
        frame.back_button(ui, layout.header, self.go)
        frame.help_button(ui, layout.actions, self.go)
        stats = (
            ("Generation", f"{pair.generation:,}" if pair else "", theme.TEXT),
            ("Seed", str(self._seed), theme.MUTED),
        )
        frame.heading(ui, layout.header, f"{self._level.name}: side by side", stats)
        body = layout.stage
        body.height = layout.banner.bottom - body.y
        for side, cell in enumerate(
            body.cut_top(min(body.width * 0.28 + 52, body.height - 240), UNIT).columns(2, frame.GAP)
        ):
            self._population(ui, cell, side)
        self._one_chart(ui, body)
        picked = choice(
            ui, layout.actions, "Side", [f"{name} settings" for name in _NAMES], self._side, size=theme.BODY
        )
        self._side = self._side if picked is None else picked
        if new := self._menu.show(ui, layout.side, self.settings[self._side], self.settings[1 - self._side]):
            self.settings[self._side] = new
            self._restart(self._seed)
        frame.run_controls(ui, layout.controls, self.transport, self._seed, self._restart)

    def _population(self, ui: Ui, rect: Rect, side: int) -> None:
        difference = self.settings[side].describe(self.settings[1 - side]) or "the same settings"
        ui.paint.text(rect.cut_top(3.5 * UNIT), f"{_NAMES[side]}: {difference}", _COLORS[side], bold=True)
        run, result = self.lane.known and self.lane.known.runs[side], "No arrival yet"
        if run and run.first_arrival and run.champion.arrived:
            first, best = run.first_arrival.generation, run.champion.time
            result = f"First arrival in generation {first:,}; best time {best:.2f} s"
        ui.paint.text(rect.cut_bottom(3 * UNIT), result, theme.MUTED, theme.SMALL)
        self._swarms[side].show(ui, rect, self._level)

    def _one_chart(self, ui: Ui, rect: Rect) -> None:
        titles = [kind.title for kind in ROCKET_CHARTS]
        picked = choice(ui, rect.cut_top(HEIGHT - 4, UNIT / 2).cut_left(440), "Chart", titles, self._chart)
        self._chart = self._chart if picked is None else picked
        if known := self.lane.known:
            kind = ROCKET_CHARTS[self._chart]
            values = next(iter(kind.lines.values()))
            lines = [
                Line(name, values, run.history.rows, color)
                for name, run, color in zip(_NAMES, known.runs, _COLORS)
            ]
            chart(ui, rect, kind, lines)
