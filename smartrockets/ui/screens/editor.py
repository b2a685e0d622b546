"""Drawing a level, while the rockets go on evolving in it."""

from collections.abc import Callable

from smartrockets.editor import edits
from smartrockets.editor.edits import Ref
from smartrockets.editor.tools import TOOLS
from smartrockets.editor.workbench import GRID, Workbench
from smartrockets.files import file_stem
from smartrockets.game.level_session import LevelSession
from smartrockets.game.level_tester import LevelTester
from smartrockets.level import Problem
from smartrockets.picture import marks as m
from smartrockets.picture import theme
from smartrockets.picture.theme import UNIT
from smartrockets.ui import keys
from smartrockets.ui.context import Ui
from smartrockets.ui.keys import Key
from smartrockets.ui.layout import Layout
from smartrockets.ui.navigator import Navigator
from smartrockets.ui.panels.drawing_board import DrawingBoard
from smartrockets.ui.panels.playback import speed_controls
from smartrockets.ui.panels.property_sheet import property_sheet
from smartrockets.ui.panels.swarm import SwarmPanel
from smartrockets.ui.rect import Rect
from smartrockets.ui.screens.session import SessionScreen
from smartrockets.ui.widgets.banner import banner
from smartrockets.ui.widgets.buttons import button, choice
from smartrockets.ui.widgets.dialog import Dialog
from smartrockets.ui.widgets.headings import heading


class EditorScreen(SessionScreen):
    guide = (
        "Pick a tool and draw. Drag anything to move it, the start and the target too; drag a handle to "
        "resize or turn it, or a hollow one to add a point. The panel has exact values: of the selection "
        "or, with none, of the level. The swarm adapts as you go, and Test tells whether the level can be "
        "won."
    )

    def __init__(
        self,
        navigator: Navigator,
        session: LevelSession,
        swarm: SwarmPanel | None,
        to_play: Callable[[], None],
    ) -> None:
        super().__init__(navigator, session, swarm)
        session.controls.stop_fast_forward()
        self.bench, self.tester = Workbench(session.document), LevelTester()
        self._board = DrawingBoard(self.bench, self.swarm)
        self.swarm.follow, self.swarm.audible, self.swarm.stage.heat = False, False, None
        self._to_play = to_play
        self._testing = False

    @property
    def problems(self) -> list[Problem]:
        if not self.session.up_to_date:
            return []
        findings = self.tester.findings
        return self.session.errors or (findings.warnings if findings else [])

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self.swarm.stage.grid = GRID if self.bench.snap else 0
        if self.session.errors:
            self.tester.stop()
        else:
            self.tester.examine(self.session.level, self._testing)

    def covered(self) -> None:
        self.tester.stop()
        super().covered()

    def close(self) -> None:
        self.tester.stop()
        super().close()

    def show(self, ui: Ui, area: Rect) -> None:
        layout, findings = Layout.of(area), self.tester.findings
        self._keys(ui)
        self._header(ui, layout.header, layout.actions)
        tested = m.NOTHING
        if findings and findings.ghost:
            tested = findings.ghost.line(theme.GOOD if findings.solved else theme.WARNING, 2.4)
        at_fault = [Ref.at_fault(problem) for problem in self.problems]
        self._board.show(ui, layout.stage, at_fault, tested, rockets=not self.session.errors)
        property_sheet(ui, layout.side, self.bench)
        self._status(ui, layout.banner)
        self._controls(ui, layout.controls)

    def _header(self, ui: Ui, row: Rect, actions: Rect) -> None:
        bench, document, names = self.bench, self.session.document, list(TOOLS)
        self.back_and_help(ui, row, actions)
        labels, tools = [tool.label for tool in TOOLS.values()], row.cut_right(560, UNIT).inset(0, 4)
        picked = choice(ui, tools, "Tool", labels, names.index(bench.tool), keys.TOOLS, theme.BODY)
        if picked is not None:
            bench.choose(names[picked])
        heading(ui, row, self.title)
        save, save_as, play = actions.columns(3, 4)
        if button(ui, save, "Save", keys.SAVE, look="primary" if document.dirty else "plain"):
            self.save()
        if button(ui, save_as, "Save as…", keys.SAVE_AS):
            self._save_as()
        if button(ui, play, "Play", keys.EDIT, enabled=not self.session.errors):
            self.tester.stop()
            self._to_play()

    def _save_as(self) -> None:
        copy = self.session.document.copy_path()

        def save() -> None:
            self.save(copy.with_name(file_stem((dialog.text or "").removesuffix(".json")) + ".json"))

        dialog = Dialog("Save as", f"In {copy.parent}", {"Save": save}, copy.stem)
        self.navigator.ask(dialog)

    def _controls(self, ui: Ui, row: Rect) -> None:
        bench, document = self.bench, self.session.document
        speed_controls(ui, row, self.session.controls)
        listed = any(ref.group in edits.LISTS for ref in bench.selection)
        commands: tuple[tuple[str, Key, bool, Callable[[], None]], ...] = (
            ("Undo", keys.UNDO, document.can_undo or bool(bench.points), bench.undo),
            ("Redo", keys.REDO, document.can_redo, bench.redo),
            ("Duplicate", keys.DUPLICATE, listed, bench.duplicate),
            ("Delete", keys.DELETE, listed, bench.delete),
        )
        for label, key, enabled, act in commands:
            if button(ui, row.cut_left(88, 4), label, key, enabled=enabled):
                act()
        if button(ui, row.cut_right(88, 4), "Test", keys.TEST, look="on" if self._testing else "plain"):
            self._testing = not self._testing
        if button(ui, row.cut_right(104), "Grid snap", keys.SNAP, look="on" if bench.snap else "plain"):
            bench.snap = not bench.snap

    def _keys(self, ui: Ui) -> None:
        bench = self.bench
        if (bench.tool != "select" or bench.selection or bench.band) and ui.pressed(keys.BACK):
            bench.choose("select")
            bench.select([])
        if ui.focus is None and ui.pressed(keys.FINISH):
            bench.finish()
        if ui.focus is None and (arrow := ui.pressed(keys.NUDGE)):
            bench.nudge(keys.DIRECTIONS[arrow.value], far=arrow.shift)
        if ui.pressed(keys.REDO_TOO, listed=False):
            bench.redo()
        if ui.pressed(keys.SELECT_ALL):
            bench.choose("select")
            bench.select(edits.everything(bench.level))
        if ui.pressed(keys.SELECT_NEXT):
            bench.choose("select")
            refs = edits.everything(bench.level)
            # From the newest thing back to the oldest, and round again.
            here = refs.index(bench.selection[0]) if bench.selection else 0
            bench.select([refs[here - 1]])

    def _status(self, ui: Ui, rect: Rect) -> None:
        findings, help = self.tester.findings, TOOLS[self.bench.tool].help
        if error := self.session.reloader.error:
            banner(ui, rect, error, "The file on disk is broken. The level here is not touched.", theme.BAD)
        elif problems := self.problems:
            more = f"And {len(problems) - 1} more. " if len(problems) > 1 else ""
            color = theme.WARNING if problems[0].severity == "warning" else theme.BAD
            banner(ui, rect, str(problems[0]), more + help, color)
        elif self._testing and findings:
            color = theme.GOOD if findings.solved else theme.WARNING
            banner(ui, rect, findings.verdict or "Testing…", help, color)
        else:
            detail = "The wheel zooms and the right button pans. Test tells whether the level can be won."
            banner(ui, rect, help, detail)
