"""Drawing a level, while the rockets go on evolving in it."""

from collections.abc import Callable, Sequence
from pathlib import Path

from smartrockets.controllers.pilot.hangar import KeptPilot
from smartrockets.editor.gestures import SNAP_STEP
from smartrockets.editor.things import Ref
from smartrockets.editor.workbench import Workbench
from smartrockets.flight import GENE_STEPS
from smartrockets.game.level_session import LevelSession
from smartrockets.game.level_tester import LevelTester
from smartrockets.game.pilots.flights import PilotFlight, Rival
from smartrockets.level import Level, Problem
from smartrockets.level.library import is_bundled
from smartrockets.picture import marks as m
from smartrockets.picture import theme
from smartrockets.picture.marks import Marks
from smartrockets.picture.theme import UNIT
from smartrockets.ui import keys
from smartrockets.ui.context import Ui
from smartrockets.ui.layout import GAP, Layout
from smartrockets.ui.navigator import Navigator
from smartrockets.ui.panels.editor import toolbox
from smartrockets.ui.panels.editor.command_bars import arrange_bars
from smartrockets.ui.panels.editor.drawing_board import DrawingBoard
from smartrockets.ui.panels.editor.edit_bar import EditBar
from smartrockets.ui.panels.editor.edit_keys import edit_keys
from smartrockets.ui.panels.editor.object_list import ObjectList
from smartrockets.ui.panels.editor.property_sheet import PropertySheet
from smartrockets.ui.panels.editor.status import status
from smartrockets.ui.panels.editor.timeline import timeline
from smartrockets.ui.panels.editor.trial import TrialPanel
from smartrockets.ui.panels.effects import Effects
from smartrockets.ui.panels.level_list import LevelList
from smartrockets.ui.panels.pilots.stump import StumpPanel
from smartrockets.ui.panels.playback import speed_controls
from smartrockets.ui.panels.swarm import SwarmPanel
from smartrockets.ui.rect import Rect
from smartrockets.ui.screens.export_pack import offer_sharing
from smartrockets.ui.screens.race import RaceScreen
from smartrockets.ui.screens.school import SchoolScreen
from smartrockets.ui.screens.session import SessionScreen
from smartrockets.ui.widgets.buttons import button, tabs
from smartrockets.ui.widgets.headings import Stat, heading


class EditorScreen(SessionScreen):
    guide = (
        "Pick a tool on the left and draw. Drag anything to move it, the start and the target too, and drag "
        "its handles to shape it. The tabs hold exact values and a list of all objects. The swarm adapts as "
        "you go, and Test tells whether the level can be won. Under Stump, a pilot flies it at every edit."
    )

    def __init__(
        self,
        navigator: Navigator,
        session: LevelSession,
        swarm: SwarmPanel | None,
        to_play: Callable[[], None],
        open_level: Callable[[Path], None],
        opponent: KeptPilot | None = None,
    ) -> None:
        """With an `opponent`, it opens at the tab for stumping that pilot."""
        super().__init__(navigator, session, swarm)
        session.controls.stop_fast_forward()
        session.controls.release()
        self.swarm.follow, self.swarm.audible, self.swarm.stage.heat = False, False, None
        self.bench, self.tester = Workbench(session.document), LevelTester()
        self._to_play, self._open_level = to_play, open_level
        self._levels: LevelList | None = None
        """Those to open, while they are shown in the place of the tabs."""
        self._board = DrawingBoard(self.bench, self.swarm)
        self._edit_bar = EditBar(self.bench, self.notices, navigator.ask)
        self._trial, sheet = TrialPanel(self.bench, self.tester), PropertySheet(self.bench)
        effects = Effects(self.preferences, self.sounds, self.swarm.stage.camera)
        self.stump = StumpPanel(
            self.bench, self.services.roster, effects, opponent, self._prove, self._to_school
        )
        self._tabs: dict[str, Callable[[Ui, Rect], None]] = {
            "Level": sheet.show_level,
            "Selection": sheet.show_selection,
            "Objects": ObjectList(self.bench).show,
            "Test": self._trial.show,
            "Stump": self.stump.show,
        }
        self.tab = "Stump" if opponent else "Level"
        self._stumping = opponent is not None
        """The pilot flies in the place of the swarm. It stays while the tabs that only edit are open."""
        self._swarm_tabs = ("Test",) if opponent else ("Test", "Level")
        if opponent:
            self.bench.choose("wall")
        self._followed: list[Ref] = []
        """The selection that the tabs last followed."""

    @property
    def problems(self) -> Sequence[Problem]:
        findings = self.tester.findings
        if not self.session.up_to_date:
            return ()
        return self.session.errors or (findings.warnings if findings else ())

    def update(self, seconds: float) -> None:
        self._stumping = self.tab == "Stump" or (self._stumping and self.tab not in self._swarm_tabs)
        self.bench.keeps_tool = self._stumping
        self.session.hide_swarm(self._stumping)
        super().update(seconds)
        self.swarm.stage.grid = SNAP_STEP if self.bench.snap else 0
        self.tester.held = self.bench.gesture is not None
        if self.session.errors:
            self.tester.stop()
        else:
            self.tester.examine(self.session.level)
        if not self._stumping:
            self.stump.game.stop()
        elif self.jobs.done:  # a school that was just left may still be saving its pilot
            with self.notices.reporting("warning"):
                self.stump.update(seconds, self.controls.played(seconds))

    def _prove(self, proof: Level, flight: PilotFlight) -> None:
        rivals = [Rival(flight.pilot.name, flight.ghost, flight.pilot.look)]
        self.navigator.open(RaceScreen, proof, rivals, landed=self.stump.game.offer_proof)

    def _to_school(self, level: Level) -> None:
        levels = self.stump.game.send_to_school(level)
        self.navigator.open(SchoolScreen, self.stump.game.kept, levels)

    def _stop_testing(self) -> None:
        self.tester.stop()
        self.stump.game.stop()
        self.session.hide_swarm(False)

    def covered(self) -> None:
        self._stop_testing()
        super().covered()

    def close(self) -> None:
        self._stop_testing()
        super().close()

    def show(self, ui: Ui, area: Rect) -> None:
        layout = Layout.of(area, banner_height=7 * UNIT)
        if self._levels and ui.pressed(keys.BACK):
            self._levels = None
        edit_keys(ui, self.bench)
        self._header(ui, layout.header, layout.actions)
        stage = layout.stage
        tools = Rect(stage.x, stage.y, toolbox.WIDTH, layout.controls.bottom - stage.y)
        for beside in (stage, layout.banner, layout.controls):
            beside.cut_left(toolbox.WIDTH, GAP)
        toolbox.toolbox(ui, tools, self.bench)
        toolbox.tool_line(ui, stage.cut_top(3.5 * UNIT, UNIT), self.bench)
        if self._stumping:
            flights = self.stump.marks(self.swarm.stage.camera.scale)
            self._board.show(ui, stage, self.problems, flights, rockets=False)
            self.stump.verdict(ui, layout.banner)
        else:
            self._board.show(ui, stage, self.problems, self._tested_path(), rockets=not self.session.errors)
            file_error = self.session.reloader.error
            status(ui, layout.banner, self.bench, file_error, self.problems, self.tester.findings)
        self._side(ui, layout.side)
        self._controls(ui, layout.controls)

    def _tested_path(self) -> Marks:
        findings = self.tester.findings
        if findings is None or findings.ghost is None:
            return m.NOTHING
        color, size = theme.GOOD if findings.wins else theme.WARNING, 4.6 / self.swarm.stage.camera.scale
        return m.joined(findings.ghost.line(color, 2.4), findings.ghost.rocket(self.swarm.clock, size, color))

    def _header(self, ui: Ui, row: Rect, actions: Rect) -> None:
        self.back_and_help(ui, row, actions)
        opener = row.cut_right(8 * UNIT, GAP).inset(0, UNIT / 2)
        if button(ui, opener, "Open", keys.OPEN, look="on" if self._levels else "plain"):
            self._levels = None if self._levels else self._own_levels_first()
        self._edit_bar.show(ui, row, self._board.pointer(ui))
        heading(ui, row, self.title, self._stats())
        play = actions.cut_right(7 * UNIT, 4)
        save = actions.cut_left(7 * UNIT, 4)
        sharing, save_as = actions.cut_right(8 * UNIT, 4), actions
        if button(ui, save, "Save", keys.SAVE, look="primary" if self.session.document.dirty else "plain"):
            self.save()
        if button(ui, save_as, "Save as…", keys.SAVE_AS):
            self.save_as()
        if button(ui, sharing, "Share", tip="As a line of text, or in a pack"):
            offer_sharing(self, ui)
        if button(ui, play, "Play", keys.EDIT, enabled=not self.session.errors):
            self._stop_testing()
            self._to_play()

    def _stats(self) -> list[Stat]:
        run = self.swarm.run
        if run is None or self._stumping or self.session.errors:
            return []
        _, arrived, _ = self.swarm.counts()
        return [("Generation", f"{run.generation:,}", theme.TEXT), ("Arrived", f"{arrived:,}", theme.GOOD)]

    def _own_levels_first(self) -> LevelList:
        chapters = [chapter for chapter in self.services.catalog.chapters() if chapter.levels]
        return LevelList(sorted(chapters, key=lambda chapter: is_bundled(chapter.levels[0])), "Open")

    def _side(self, ui: Ui, rect: Rect) -> None:
        if self._levels:
            if path := self._levels.show(ui, rect, self.session.document.path):
                self._levels = None
                self._open_level(path)
            return
        selection = self.bench.selection
        if selection != self._followed and self.tab in ("Level", "Selection"):
            self.tab = "Selection" if selection else "Stump" if self._stumping else "Level"
        self._followed = selection
        self.tab = tabs(ui, rect, dict.fromkeys(self._tabs), self.tab)
        arrange_bars(ui, rect, self.bench)
        self.bench.proposal = None
        self._tabs[self.tab](ui, rect)

    def _controls(self, ui: Ui, row: Rect) -> None:
        if speed_controls(ui, row, self.controls):
            self.stump.clock += 1
        if button(ui, row.cut_right(88, GAP), "Test", keys.TEST, look="on" if self.tester.trial else "plain"):
            self._trial.toggle()
            if self.tester.trial:
                self.tab = "Test"
        controls, background = self.controls, self.session.background
        if self._stumping:
            self.stump.clock = timeline(ui, row, controls, self.stump.clock, self.stump.steps)
        else:
            last = self.bench.level.genes * GENE_STEPS
            background.clock = timeline(ui, row, controls, background.clock, last)
