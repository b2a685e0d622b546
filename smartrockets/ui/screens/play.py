"""Watching rockets learn a level."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from smartrockets.game.background_run import BackgroundRun
from smartrockets.game.coach import Coach
from smartrockets.game.level_session import LevelSession
from smartrockets.game.stars import why_no_stars
from smartrockets.level.model import GENE_TIME
from smartrockets.picture import theme
from smartrockets.picture.status import Status
from smartrockets.picture.theme import UNIT
from smartrockets.settings import Settings
from smartrockets.store.saved_runs import SavedRun
from smartrockets.training.run import Run
from smartrockets.ui import keys
from smartrockets.ui.context import Ui
from smartrockets.ui.layout import Layout
from smartrockets.ui.navigator import Navigator
from smartrockets.ui.panels.charts import BEST_TIME, ROCKET_CHARTS, history_charts
from smartrockets.ui.panels.coach import (
    arrival_banner,
    heat_banner,
    hint_banner,
    outside_lesson_banner,
    stall_banner,
)
from smartrockets.ui.panels.comfort import comfort_switches
from smartrockets.ui.panels.exports import export_buttons
from smartrockets.ui.panels.gauges import gauges
from smartrockets.ui.panels.inspector import Inspection
from smartrockets.ui.panels.legend import legend
from smartrockets.ui.panels.lesson_menu import LessonMenu
from smartrockets.ui.panels.playback import run_controls
from smartrockets.ui.panels.sharing import COPY_LEVEL, PASTE_LEVEL, copy_level, paste_level
from smartrockets.ui.panels.stars import star_list
from smartrockets.ui.panels.swarm import SwarmPanel
from smartrockets.ui.rect import Rect
from smartrockets.ui.screens.champions import ChampionsScreen
from smartrockets.ui.screens.race import RaceScreen
from smartrockets.ui.screens.session import SessionScreen
from smartrockets.ui.screens.side_by_side import SideBySideScreen
from smartrockets.ui.widgets.banner import Action, banner
from smartrockets.ui.widgets.buttons import HEIGHT, button, switch, tabs
from smartrockets.ui.widgets.dialog import Dialog
from smartrockets.ui.widgets.headings import caption, heading

_TABS = {"Charts": keys.CHARTS, "Settings": keys.SETTINGS, "Rocket": None, "More": keys.VIEW}
_GRID = 20
_OVERLAYS = {
    "heat": ("Heat map of fitness", keys.HEAT),
    "grid": ("Grid and coordinates", keys.GRID),
    "best_only": ("Best rocket only", keys.BEST_ONLY),
    "lineage": ("Overlay all champions", keys.LINEAGE),
    "follow": ("Follow the leader", keys.FOLLOW),
}


class PlayScreen(SessionScreen):
    guide = (
        "Each rocket fires a fixed list of thrusts, its genes. After every generation, those that ended "
        "nearest the target breed the next. Gold rockets in rings are elites, copied unchanged; the blue "
        "one in a diamond is the champion so far. Click a rocket to inspect it. Drop a level file or a "
        "pack on the window to play it."
    )

    def __init__(
        self,
        navigator: Navigator,
        session: LevelSession,
        swarm: SwarmPanel | None,
        to_editor: Callable[[], None],
        open_file: Callable[[Path], None],
    ) -> None:
        super().__init__(navigator, session, swarm)
        self._to_editor, self._open_file = to_editor, open_file
        session.begin_play()
        self.swarm.audible = True
        self.tab = "Charts"
        self.overlays = dict.fromkeys(_OVERLAYS, False)
        self.inspection: Inspection | None = None
        self._menu, self._coach = LessonMenu(navigator.ask), Coach()
        self._earlier_run: SavedRun | None = None
        self._looked_up_for: BackgroundRun[Run] | None = None

    def update(self, seconds: float) -> None:
        super().update(seconds)
        run, swarm, on = self.session.background.run, self.swarm, self.overlays
        if self._coach.update(self.session.revealed):
            swarm.celebrate(self.session.level)
        swarm.best_only, swarm.lineage, swarm.follow = on["best_only"], on["lineage"], on["follow"]
        swarm.stage.heat = run.fitness if run and on["heat"] else None
        swarm.stage.grid = _GRID if on["grid"] else 0
        if self.inspection and (run is None or self.inspection.world is not run.world):
            self.inspection = None
        self._look_up_earlier_run()

    def _look_up_earlier_run(self) -> None:
        """Once after each start, as soon as the run before it has been saved."""
        if self._looked_up_for is not self.session.background and self.jobs.done:
            self._looked_up_for = self.session.background
            self._earlier_run = self.session.memory.latest_run()

    def show(self, ui: Ui, area: Rect) -> None:
        layout, session, run = Layout.of(area), self.session, self.session.background.run
        self._header(ui, layout, run)
        self._stage(ui, layout.stage, run)
        self._side(ui, layout.side, run)
        self._banner(ui, layout.banner, run)
        run_controls(ui, layout.controls, session.controls, run.seed if run else None, self._restart)
        self._shortcuts(ui, run)

    def _header(self, ui: Ui, layout: Layout, run: Run | None) -> None:
        self.back_and_help(ui, layout.header, layout.actions)
        flying, arrived, crashed = self.swarm.counts()
        known = self.session.revealed
        best = f"{known.champion.time:.2f} s" if known and known.champion.arrived else "–"
        stats = (
            ("Generation", f"{run.generation:,}" if run else "", theme.TEXT),
            ("Seed", str(run.seed) if run else "", theme.MUTED),
            ("Flying", f"{flying:,}", theme.TEXT),
            ("Arrived", f"{arrived:,}", theme.GOOD),
            ("Crashed", f"{crashed:,}", theme.BAD),
            ("Best time", best, theme.CHAMPION),
        )
        heading(ui, layout.header, self.title, stats)
        race, edit = layout.actions.columns(2, UNIT)
        if button(ui, race, "Fly it yourself", keys.RACE, enabled=run is not None) and run:
            self.navigator.open(RaceScreen, self.session, run)
        if button(ui, edit, "Edit level", keys.EDIT):
            self._to_editor()

    def _stage(self, ui: Ui, rect: Rect, run: Run | None) -> None:
        swarm, camera, level = self.swarm, self.swarm.stage.camera, self.session.level
        inspection = self.inspection if self.tab == "Rocket" else None
        clock = swarm.clock if inspection and run and run.generation == inspection.generation else None
        if inspection:
            status: Status | None = inspection.status(clock)
            gauges(ui, rect, level, status, inspection.name, theme.TEXT)
        else:
            status = swarm.gauges(ui, rect, level)
        if swarm.stage.steer(ui, rect):
            self.overlays["follow"] = False
        with swarm.showing(ui, rect, level, status=status):
            if ui.paint.on and inspection:
                swarm.stage.draw(ui, inspection.marks(clock, camera.scale))
        if ui.grab("stage", rect):
            self._inspect(swarm.rocket_at(camera.to_level(ui.pointer), 22 / camera.scale))

    def _inspect(self, rocket: int | None) -> None:
        swarm, self.inspection = self.swarm, None
        if rocket is not None and swarm.run and swarm.playback:
            self.inspection, self.tab = Inspection(swarm.run, swarm.playback, rocket), "Rocket"

    def _banner(self, ui: Ui, rect: Rect, run: Run | None) -> None:
        """The most pressing thing that there is to say."""
        session, coach = self.session, self._coach
        open_settings = Action("Open settings", self._open_settings)
        if error := session.reloader.error:
            banner(ui, rect, error, "The last good level flies on until the file is mended.", theme.BAD)
        elif session.errors:
            detail = "The last good level flies on. Press E to mend it."
            banner(ui, rect, str(session.errors[0]), detail, theme.BAD)
        elif session.recalled_outside_lesson:
            actions = [
                Action("Back to the lesson", session.restart_within_lesson, keys.ACCEPT),
                Action("Keep mine", session.recalled_outside_lesson.clear),
            ]
            outside_lesson_banner(ui, rect, session.recalled_outside_lesson, actions)
        elif self.overlays["heat"] and run:
            heat_banner(ui, rect, run)
        elif coach.announcing and coach.run:
            arrival_banner(ui, rect, coach.run, session.memory.stars, self._after_arrival(run or coach.run))
        elif coach.advice and coach.run and coach.run.settings == session.settings:
            stall_banner(ui, rect, coach.run, coach.advice, session.choose, open_settings)
        else:
            hint_banner(ui, rect, session.level, run, [] if self.tab == "Settings" else [open_settings])

    def _after_arrival(self, run: Run) -> list[Action]:
        actions = [
            Action("Keep evolving", self._coach.dismiss),
            Action("Watch champion", partial(self._watch_champions, run)),
        ]
        if following := self.session.next_level:
            actions.insert(0, Action("Next level", partial(self._open_file, following), keys.ACCEPT))
        return actions

    def _open_settings(self) -> None:
        self.tab = "Settings"

    def _watch_champions(self, run: Run) -> None:
        self.navigator.open(ChampionsScreen.of_run, run)

    def _side(self, ui: Ui, rect: Rect, run: Run | None) -> None:
        level, known = self.session.level, self.session.revealed
        self.tab = tabs(ui, rect, _TABS, self.tab)
        if self.tab == "Charts":
            star_list(ui, rect, level, self.session.memory.stars, known)
            if run:
                self._offers(ui, rect, run)
            rect.cut_top(UNIT)
            history, marks = known.history if known else None, run.history.marks if run else ()
            goals = {BEST_TIME.title: (level.par.time, "par")} if level.par.time else None
            history_charts(ui, rect, ROCKET_CHARTS, history, goals, marks)
        elif self.tab == "Settings":
            self._menu.show(ui, rect, level, self.session.settings, self._choose)
        elif self.tab == "More":
            self._more(ui, rect, run)
        elif self.inspection:
            self.inspection.show(ui, rect)
        else:
            legend(ui, rect, level)

    def _offers(self, ui: Ui, rows: Rect, run: Run) -> None:
        """The ways back to a run that earns stars, and to the last one that was played here."""
        if reason := why_no_stars(run):
            ui.paint.text(rows.cut_top(2.5 * UNIT), f"No stars: {reason}", theme.WARNING, theme.SMALL)
            rows.cut_top(UNIT / 2)
            if button(ui, rows.cut_top(3.5 * UNIT), "Restart for stars", size=theme.SMALL):
                self.session.restart_within_lesson()
        saved = self._earlier_run
        if saved and saved.summary and saved.summary.generations > run.generation:
            rows.cut_top(UNIT / 2)
            label = f"Continue your last run, from generation {saved.summary.generations:,}"
            if button(ui, rows.cut_top(3.5 * UNIT), label, look="on", name="Continue", size=theme.SMALL):
                self._open_file(saved.path)

    def _restart(self, seed: int) -> None:
        run, fixed = self.session.background.run, self.session.level.opening_seed
        restart = partial(self.session.restart, seed)
        if run and run.seed == fixed and seed != fixed:
            message = f"This lesson is flown on seed {fixed}. You may try another, but it will earn no stars."
            self.navigator.ask(Dialog("Leave the lesson?", message, {"New seed anyway": restart}))
        else:
            restart()

    def _choose(self, settings: Settings) -> None:
        run, choose = self.session.background.run, partial(self.session.choose, settings)
        time = (settings.genes or self.session.level.genes) * GENE_TIME
        genes_changed = settings.genes != self.session.settings.genes
        if genes_changed and run and run.champion.arrived and time < run.champion.time:
            message = f"It needs {run.champion.time:.2f} s. These genes last {time:g} s; the rest are lost."
            self.navigator.ask(Dialog("Cut the champion short?", message, {"Cut it": choose}))
        else:
            choose()

    def _actions(self, run: Run) -> tuple[Action, ...]:
        return (
            Action("Watch the champions", partial(self._watch_champions, run), keys.CHAMPIONS),
            Action("Side by side", lambda: self.navigator.open(SideBySideScreen, run), keys.SIDE_BY_SIDE),
            Action("Save this run…", partial(self._name_run, run), keys.SAVE),
        )

    def _sharing(self, ui: Ui) -> tuple[Action, ...]:
        return (
            Action("Copy level", partial(copy_level, ui, self.notices, self.session.level), COPY_LEVEL),
            Action("Paste level", lambda: self._open_file(paste_level(ui, self.notices)), PASTE_LEVEL),
        )

    def _more(self, ui: Ui, rows: Rect, run: Run | None) -> None:
        caption(ui, rows, "View")
        for name, (label, key) in _OVERLAYS.items():
            if switch(ui, rows.cut_top(3.75 * UNIT), label, self.overlays[name], key):
                self._toggle(name)
        caption(ui, rows, "This run")
        for action in self._actions(run) if run else ():
            if button(ui, rows.cut_top(HEIGHT, 4), action.label, action.key):
                action.act()
        for cell, action in zip(rows.cut_top(HEIGHT, 4).columns(2, 4), self._sharing(ui)):
            if button(ui, cell, action.label, action.key):
                action.act()
        export_buttons(ui, rows, run, self.jobs, self.notices)
        comfort_switches(ui, rows, self.preferences)

    def _toggle(self, name: str) -> None:
        self.overlays[name] = not self.overlays[name]
        if name == "follow" and self.overlays[name] and self.swarm.stage.camera.zoom == 1:
            self.swarm.stage.camera.zoom_by(max(2, 1 / self.swarm.stage.camera.scale))

    def _shortcuts(self, ui: Ui, run: Run | None) -> None:
        """The keys of controls that are on a tab which is not open."""
        for name, (_, key) in _OVERLAYS.items():
            if ui.pressed(key):
                self._toggle(name)
        for action in (*(self._actions(run) if run else ()), *self._sharing(ui)):
            if ui.pressed(action.key):
                action.act()
        if ui.pressed(keys.INSPECT) and self.swarm.run:
            self._inspect(int(self.swarm.run.latest.scores.order[0]))

    def _name_run(self, run: Run) -> None:
        def save() -> None:
            self.session.save_as(dialog.text or run.level.name)

        message = "It will be under Saved runs on the title screen."
        dialog = Dialog("Save this run", message, {"Save": save}, f"{run.level.name:.60}, seed {run.seed}")
        self.navigator.ask(dialog)
