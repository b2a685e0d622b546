"""Watching rockets learn a level."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from smartrockets.level.model import GENE_TIME
from smartrockets.picture import theme
from smartrockets.picture.theme import UNIT
from smartrockets.settings import Settings
from smartrockets.store.saved_runs import save_named
from smartrockets.training.run import Run
from smartrockets.ui import keys
from smartrockets.ui.context import Ui
from smartrockets.ui.panels import frame
from smartrockets.ui.panels.charts import BEST_TIME, ROCKET_CHARTS, history_charts
from smartrockets.ui.panels.coach import Coach, star_list
from smartrockets.ui.panels.exports import export_buttons
from smartrockets.ui.panels.inspector import Inspection, legend
from smartrockets.ui.panels.lesson_menu import LessonMenu
from smartrockets.ui.panels.swarm import SwarmPanel
from smartrockets.ui.rect import Rect
from smartrockets.ui.screens.outing_screen import OutingScreen
from smartrockets.ui.session.outing import Outing
from smartrockets.ui.widgets.buttons import HEIGHT, button, choice, switch
from smartrockets.ui.widgets.dialog import Dialog

if TYPE_CHECKING:
    from smartrockets.ui.navigator import Navigator

_TABS = {"Charts": keys.CHARTS, "Settings": keys.SETTINGS, "Rocket": None, "More": keys.VIEW}
_OVERLAYS = {
    "heat": ("Heat map of fitness", keys.HEAT),
    "grid": ("Grid and coordinates", keys.GRID),
    "best_only": ("Best rocket only", keys.BEST_ONLY),
    "lineage": ("Overlay all champions", keys.LINEAGE),
    "follow": ("Follow the leader", keys.FOLLOW),
}


class PlayScreen(OutingScreen):
    guide = (
        "Each rocket fires a fixed list of thrusts, its genes. After every generation, those that ended "
        "nearest the target breed the next. Gold rockets in rings are elites, copied unchanged; the blue "
        "one in a diamond is the champion so far. Click a rocket to inspect it. Drop a level file on the "
        "window to play it."
    )

    def __init__(self, go: Navigator, outing: Outing, swarm: SwarmPanel | None = None) -> None:
        super().__init__(go, outing, swarm)
        outing.played = self.swarm.audible = True
        self.tab = "Charts"
        self.overlays = dict.fromkeys(_OVERLAYS, False)
        self.inspection: Inspection | None = None
        self._menu = LessonMenu(self.app)
        self._coach = Coach(go, outing, partial(setattr, self, "tab", "Settings"))

    @property
    def _revealed(self) -> Run | None:
        """The run as far as it has been shown. A new champion counts from the moment that it arrives."""
        lane = self.outing.lane
        arrived = lane.run and lane.run.champion.arrived and lane.run.champion.steps <= lane.clock
        return lane.run if arrived else lane.known

    def update(self, seconds: float) -> None:
        super().update(seconds)
        run, swarm, on = self.outing.lane.run, self.swarm, self.overlays
        if self._coach.update(self._revealed):
            swarm.celebrate(self.outing.level)
        swarm.best_only, swarm.lineage, swarm.follow = on["best_only"], on["lineage"], on["follow"]
        swarm.stage.heat, swarm.stage.grid = run.fitness if run and on["heat"] else None, 20 * on["grid"]
        if self.inspection and (run is None or self.inspection.world is not run.world):
            self.inspection = None

    def show(self, ui: Ui, area: Rect) -> None:
        layout, outing, run = frame.Layout.of(area), self.outing, self.outing.lane.run
        self._header(ui, layout, run)
        self._stage(ui, layout.stage, run)
        self._side(ui, layout.side, run)
        self._coach.show(ui, layout.banner, self.tab == "Settings", self.overlays["heat"])
        frame.run_controls(ui, layout.controls, outing.transport, run.seed if run else None, outing.restart)
        self._shortcuts(ui, run)

    def _header(self, ui: Ui, layout: frame.Layout, run: Run | None) -> None:
        frame.back_button(ui, layout.header, self.go)
        known, (flying, arrived, crashed) = self._revealed, self.swarm.counts()
        stats = (
            ("Generation", f"{run.generation:,}" if run else "", theme.TEXT),
            ("Seed", str(run.seed) if run else "", theme.MUTED),
            ("Flying", f"{flying:,}", theme.TEXT),
            ("Arrived", f"{arrived:,}", theme.GOOD),
            ("Crashed", f"{crashed:,}", theme.BAD),
            (
                "Best time",
                f"{known.champion.time:.2f} s" if known and known.champion.arrived else "–",
                theme.CHAMPION,
            ),
        )
        frame.heading(ui, layout.header, self.outing.level.name + " •" * self.outing.document.dirty, stats)
        frame.help_button(ui, layout.actions, self.go)
        race, edit = layout.actions.columns(2, UNIT)
        if button(ui, race, "Fly it yourself", keys.RACE, enabled=run is not None) and run:
            self.go.race(self.outing, run)
        if button(ui, edit, "Edit level", keys.EDIT):
            self.go.switch(self, to_editor=True)

    def _stage(self, ui: Ui, rect: Rect, run: Run | None) -> None:
        swarm, camera = self.swarm, self.swarm.stage.camera
        if swarm.stage.steer(ui, rect):
            self.overlays["follow"] = False
        with swarm.showing(ui, rect, self.outing.level):
            if ui.paint.on and self.inspection and self.tab == "Rocket":
                clock = swarm.clock if run and run.generation == self.inspection.generation else None
                swarm.stage.draw(ui, self.inspection.marks(clock, camera.scale))
        if ui.grab("stage", rect):
            self._inspect(swarm.rocket_at(camera.to_level(ui.pointer), 22 / camera.scale))

    def _inspect(self, rocket: int | None) -> None:
        swarm, self.inspection = self.swarm, None
        if rocket is not None and swarm.run and swarm.playback:
            self.inspection, self.tab = Inspection(swarm.run, swarm.playback, rocket), "Rocket"

    def _side(self, ui: Ui, rect: Rect, run: Run | None) -> None:
        names, level = list(_TABS), self.outing.level
        picked = choice(
            ui,
            rect.cut_top(HEIGHT, frame.GAP),
            "Tab",
            names,
            names.index(self.tab),
            list(_TABS.values()),
            theme.BODY,
        )
        if picked is not None:
            self.tab = names[picked]
        if self.tab == "Charts":
            star_list(ui, rect, self.outing, known := self._revealed)
            goals = {BEST_TIME.title: (level.par.time, "par")} if level.par.time else None
            history_charts(
                ui,
                rect,
                ROCKET_CHARTS,
                known.history if known else None,
                goals,
                run.history.marks if run else (),
            )
        elif self.tab == "Settings":
            self._menu.show(ui, rect, level, self.outing.settings, self._choose)
        elif self.tab == "More":
            self._more(ui, rect, run)
        elif self.inspection:
            self.inspection.show(ui, rect)
        else:
            legend(ui, rect)

    def _choose(self, settings: Settings) -> None:
        run, choose = self.outing.lane.run, partial(self.outing.choose, settings)
        time = (settings.genes or self.outing.level.genes) * GENE_TIME
        if (
            run
            and run.champion.arrived
            and settings.genes != self.outing.settings.genes
            and time < run.champion.time
        ):
            message = f"It needs {run.champion.time:.2f} s. These genes last {time:g} s; the rest are lost."
            self.app.ask(Dialog("Cut the champion short?", message, {"Cut it": choose}))
        else:
            choose()

    def _actions(self, run: Run) -> tuple[frame.Action, ...]:
        return (
            frame.Action("Watch the champions", partial(self.go.champions, run), keys.CHAMPIONS),
            frame.Action("Side by side", partial(self.go.side_by_side, run), keys.SIDE_BY_SIDE),
            frame.Action("Save this run…", partial(self._name_run, run), keys.SAVE),
        )

    def _more(self, ui: Ui, rows: Rect, run: Run | None) -> None:
        frame.caption(ui, rows, "View")
        for name, (label, key) in _OVERLAYS.items():
            if switch(ui, rows.cut_top(3.75 * UNIT), label, self.overlays[name], key):
                self._toggle(name)
        frame.caption(ui, rows, "This run")
        for action in self._actions(run) if run else ():
            if button(ui, rows.cut_top(HEIGHT, 4), action.label, action.key):
                action.act()
        export_buttons(ui, rows, self.app, run)
        frame.comfort_switches(ui, rows, self.app)

    def _toggle(self, name: str) -> None:
        self.overlays[name] = not self.overlays[name]
        if name == "follow" and self.overlays[name] and self.swarm.stage.camera.zoom == 1:
            self.swarm.stage.camera.zoom_by(max(2, 1 / self.swarm.stage.camera.scale))

    def _shortcuts(self, ui: Ui, run: Run | None) -> None:
        """The keys of controls that are on a tab which is not open."""
        for name, (_, key) in _OVERLAYS.items():
            if ui.pressed(key):
                self._toggle(name)
        for action in self._actions(run) if run else ():
            if ui.pressed(action.key):
                action.act()
        if ui.pressed(keys.INSPECT) and self.swarm.run:
            self._inspect(int(self.swarm.run.latest.scores.order[0]))

    def _name_run(self, run: Run) -> None:
        def save(live: Run) -> None:
            with self.app.reporting():
                self.app.tell(f"Saved {save_named(live, dialog.text or run.level.name, self.outing.source)}")

        def stop_and_save() -> None:
            self.outing.transport.stop_rush()
            self.outing.lane.peek(save)

        message = "It will be under Saved runs on the title screen."
        dialog = Dialog(
            "Save this run", message, {"Save": stop_and_save}, f"{run.level.name:.60}, seed {run.seed}"
        )
        self.app.ask(dialog)
