"""Two populations on one level and one seed, with different settings."""

from smartrockets.evolution.algorithm import draw_seed, parse_seed
from smartrockets.game.breeding.verdict import AFTER_ARRIVING, MOST_GENERATIONS, SIDES, decided, verdict
from smartrockets.game.problems import Pair, pair_in_background
from smartrockets.picture import theme
from smartrockets.picture.theme import UNIT
from smartrockets.settings import Settings
from smartrockets.training.run import Run
from smartrockets.ui import keys
from smartrockets.ui.context import Ui
from smartrockets.ui.draw.painter import CENTER
from smartrockets.ui.layout import GAP, Layout
from smartrockets.ui.navigator import Navigator, Screen
from smartrockets.ui.panels.charts import FITNESS, ROCKET_CHARTS, generation_axis
from smartrockets.ui.panels.gauges import gauges
from smartrockets.ui.panels.playback import run_controls
from smartrockets.ui.panels.settings_menu import SettingsMenu
from smartrockets.ui.panels.swarm import SwarmPanel
from smartrockets.ui.rect import Rect
from smartrockets.ui.widgets.banner import Action, banner
from smartrockets.ui.widgets.buttons import HEIGHT, choice, switch
from smartrockets.ui.widgets.chart import Line, chart
from smartrockets.ui.widgets.field import field
from smartrockets.ui.widgets.headings import heading

_COLORS = theme.ACCENT, theme.WARNING


class SideBySideScreen(Screen):
    guide = (
        "Both populations start from the same seed, so only their settings differ, and changing one starts "
        "both again. One seed can be luck: try a few. “Does it help?”, under More, tries twenty."
    )

    def __init__(self, navigator: Navigator, run: Run) -> None:
        super().__init__(navigator)
        self._level, self._seed = run.level, run.seed
        other = run.level.opening_settings
        if other == run.settings:  # the player has no change of their own to put to the test
            other = other.changed({"elitism": 0 if other.elitism else Settings.elitism})
        self.settings = [run.settings, other]
        self._swarms = (
            SwarmPanel(self.preferences, self.sounds),
            SwarmPanel(self.preferences, self.sounds, audible=False),
        )
        self._menu, self._side, self._chart = SettingsMenu("the other side"), 1, FITNESS.title
        self._heat = False
        self._restart(run.seed)

    def _restart(self, seed: int) -> None:
        self._seed, level, settings = seed, self._level, list(self.settings)
        self._going_on = False
        self.background = pair_in_background(
            lambda: Pair([Run(level, each, seed) for each in settings]),
            finished=lambda pair: decided(pair.runs) and not self._going_on,
        )
        self.drive(self.background)

    def _go_on(self) -> None:
        self._going_on = True

    def update(self, seconds: float) -> None:
        was_fast_forwarding = self.fast_forwarding
        super().update(seconds)
        if was_fast_forwarding and self.background.finished:  # so that the verdict need not wait
            self.background.replay()
        pair, known = self.background.run, self.background.known
        for side, swarm in enumerate(self._swarms):
            run, known_run = pair.runs[side] if pair else None, known.runs[side] if known else None
            swarm.stage.heat = run.fitness if run and self._heat else None
            swarm.update(seconds, run, known_run, self.background.clock, self.fast_forwarding)

    def show(self, ui: Ui, area: Rect) -> None:
        layout, pair = Layout.of(area, 8 * UNIT), self.background.run
        self.back_and_help(ui, layout.header, layout.actions)
        self._seed_and_heat(ui, layout.header)
        stats = [("Generation", f"{pair.generation:,}" if pair else "", theme.TEXT)]
        heading(ui, layout.header, f"{self._level.name}: side by side", stats)
        body = layout.stage
        stages = body.cut_top(min(body.width * 0.28 + 52, body.height - 170), UNIT)
        for side, cell in enumerate(stages.columns(2, GAP)):
            self._population(ui, cell, side)
        self._one_chart(ui, body)
        self._verdict(ui, layout.banner)
        labels = [f"{name} settings" for name in SIDES]
        if picked := choice(ui, layout.actions, "Side", labels, labels[self._side], size=theme.BODY):
            self._side = labels.index(picked)
        if new := self._menu.show(ui, layout.side, self.settings[self._side], self.settings[1 - self._side]):
            self.settings[self._side] = new
            self._restart(self._seed)
        until = "To the verdict", "Run until there is a verdict"
        run_controls(ui, layout.controls, self.controls, self._seed, self._restart, until)

    def _seed_and_heat(self, ui: Ui, row: Rect) -> None:
        typed = field(ui, row.cut_right(12 * UNIT, UNIT).inset(0, 4), "Seed", str(self._seed))
        if typed is not None:
            with self.notices.reporting("warning"):
                self._restart(parse_seed(typed))
        ui.paint.text(row.cut_right(5 * UNIT, 2 * UNIT), "Seed", theme.MUTED)
        if switch(ui, row.cut_right(17 * UNIT, 2 * UNIT), "Heat map", self._heat, keys.HEAT):
            self._heat = not self._heat

    def _verdict(self, ui: Ui, rect: Rect) -> None:
        pair = self.background.known
        if not (pair and decided(pair.runs)):
            question = "Which will arrive in fewer flights, and which will fly faster?"
            when = f"{AFTER_ARRIVING} generations after both have arrived"
            banner(ui, rect, question, f"The verdict comes {when}, or at generation {MOST_GENERATIONS}.")
            return
        winner, text, figures = verdict(pair.runs)
        key = keys.ACCEPT._replace(help="Another seed")
        actions = [Action("Another seed", lambda: self._restart(draw_seed()), key)]
        if not self._going_on:
            actions.append(Action("Keep going", self._go_on))
        color = theme.MUTED if winner is None else _COLORS[winner]
        banner(ui, rect, text, f"{figures} One seed can be luck.".strip(), color, actions)

    def _population(self, ui: Ui, rect: Rect, side: int) -> None:
        difference = self.settings[side].describe(self.settings[1 - side]) or "the same settings"
        ui.paint.text(rect.cut_top(3.5 * UNIT), f"{SIDES[side]}: {difference}", _COLORS[side], bold=True)
        known, result = self.background.known, "No arrival yet"
        run = known.runs[side] if known else None
        if run and run.first_arrival and run.champion.arrived:
            first, best = run.first_arrival.generation, run.champion.time
            result = f"First arrival in generation {first:,}; best time {best:.2f} s"
        ui.paint.text(rect.cut_bottom(3 * UNIT), result, theme.MUTED, theme.SMALL)
        swarm = self._swarms[side]
        reading = swarm.reading(ui, self._level)
        gauges(ui, rect, self._level, *reading)
        swarm.show(ui, rect, self._level, reading.status)

    def _one_chart(self, ui: Ui, rect: Rect) -> None:
        charts, row = {kind.title: kind for kind in ROCKET_CHARTS}, rect.cut_top(HEIGHT - 4, UNIT / 2)
        self._chart = choice(ui, row.cut_left(440), "Chart", list(charts), self._chart) or self._chart
        if known := self.background.known:
            kind = charts[self._chart]
            values = next(iter(kind.lines.values()))
            lines = [
                Line(name, values, run.history.rows, color)
                for name, run, color in zip(SIDES, known.runs, _COLORS)
            ]
            generation_axis(ui, rect.cut_bottom(2 * UNIT), len(lines[0].rows))
            chart(ui, rect, kind, lines)
        else:
            ui.paint.box(rect, theme.SPACE, 4)
            ui.paint.text(rect, "The chart begins after the first generation", theme.FAINT, align=CENTER)
