"""Drawing a level, while the rockets go on evolving in it."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from smartrockets.editor import edits
from smartrockets.editor.edits import Ref
from smartrockets.editor.tools import TOOLS
from smartrockets.editor.workbench import GRID, Workbench
from smartrockets.files import file_stem
from smartrockets.level import Problem
from smartrockets.picture import marks as m
from smartrockets.picture import theme
from smartrockets.picture.theme import UNIT
from smartrockets.ui import keys
from smartrockets.ui.context import Ui
from smartrockets.ui.keys import Key
from smartrockets.ui.panels import frame
from smartrockets.ui.panels.drawing_board import DrawingBoard
from smartrockets.ui.panels.property_sheet import property_sheet
from smartrockets.ui.panels.swarm import SwarmPanel
from smartrockets.ui.rect import Rect
from smartrockets.ui.screens.outing_screen import OutingScreen
from smartrockets.ui.session.examiner import Examiner
from smartrockets.ui.session.outing import Outing
from smartrockets.ui.widgets.buttons import button, choice
from smartrockets.ui.widgets.dialog import Dialog

if TYPE_CHECKING:
    from smartrockets.ui.navigator import Navigator


class EditorScreen(OutingScreen):
    guide = (
        "Pick a tool and draw. Drag anything to move it, the start and the target too; drag a handle to "
        "resize or turn it, or a hollow one to add a point. The panel has exact values: of the selection "
        "or, with none, of the level. The swarm adapts as you go, and Test tells whether the level can be "
        "won."
    )

    def __init__(self, go: Navigator, outing: Outing, swarm: SwarmPanel | None = None) -> None:
        super().__init__(go, outing, swarm)
        outing.transport.stop_rush()
        self.bench, self.examiner = Workbench(outing.document), Examiner()
        self._board = DrawingBoard(self.bench, self.swarm)
        self.swarm.follow, self.swarm.audible, self.swarm.stage.heat = False, False, None
        self._testing = False

    @property
    def problems(self) -> list[Problem]:
        findings, level = self.examiner.findings, self.outing.document.level
        found = self.outing.errors or (findings.warnings if findings else [])
        return found if self.outing.follows(level) else []

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self.swarm.stage.grid = GRID * self.bench.snap
        if self.outing.errors:
            self.examiner.stop()
        else:
            self.examiner.examine(self.outing.level, self._testing)

    def covered(self) -> None:
        self.examiner.stop()
        super().covered()

    def close(self) -> None:
        self.examiner.stop()
        super().close()

    def show(self, ui: Ui, area: Rect) -> None:
        layout, findings = frame.Layout.of(area), self.examiner.findings
        self._keys(ui)
        self._header(ui, layout.header, layout.actions)
        tested = (
            findings.ghost.line(theme.GOOD if findings.solved else theme.WARNING, 2.4)
            if findings and findings.ghost
            else m.NOTHING
        )
        at_fault = [Ref.at_fault(problem) for problem in self.problems]
        self._board.show(ui, layout.stage, at_fault, tested, rockets=not self.outing.errors)
        property_sheet(ui, layout.side, self.bench)
        self._status(ui, layout.banner)
        self._controls(ui, layout.controls)

    def _header(self, ui: Ui, row: Rect, actions: Rect) -> None:
        bench, document, names = self.bench, self.outing.document, list(TOOLS)
        frame.back_button(ui, row, self.go)
        labels, tools = [tool.label for tool in TOOLS.values()], row.cut_right(560, UNIT).inset(0, 4)
        if (
            picked := choice(ui, tools, "Tool", labels, names.index(bench.tool), keys.TOOLS, theme.BODY)
        ) is not None:
            bench.choose(names[picked])
        frame.heading(ui, row, document.level.name + " •" * document.dirty)
        frame.help_button(ui, actions, self.go)
        save, save_as, play = actions.columns(3, 4)
        if button(ui, save, "Save", keys.SAVE, look="primary" if document.dirty else "plain"):
            self.save()
        if button(ui, save_as, "Save as…", keys.SAVE_AS):
            self._save_as()
        if button(ui, play, "Play", keys.EDIT, enabled=not self.outing.errors):
            self.go.switch(self, to_editor=False)

    def _save_as(self) -> None:
        copy = self.outing.document.copy_path()

        def save() -> None:
            self.save(copy.with_name(file_stem((dialog.text or "").removesuffix(".json")) + ".json"))

        self.app.ask(dialog := Dialog("Save as", f"In {copy.parent}", {"Save": save}, copy.stem))

    def _controls(self, ui: Ui, row: Rect) -> None:
        bench, document = self.bench, self.outing.document
        frame.speed_controls(ui, row, self.outing.transport)
        listed = any(ref.group in edits.LISTS for ref in bench.selection)
        commands: tuple[tuple[str, Key, bool, Callable[[], None]], ...] = (
            ("Undo", keys.UNDO, document.can_travel(-1) or bool(bench.points), lambda: bench.travel(-1)),
            ("Redo", keys.REDO, document.can_travel(1), lambda: bench.travel(1)),
            ("Duplicate", keys.DUPLICATE, listed, bench.duplicate),
            ("Delete", keys.DELETE, listed, bench.delete),
        )
        for label, key, enabled, act in commands:
            if button(ui, row.cut_left(88, 4), label, key, enabled=enabled):
                act()
        self._testing ^= button(
            ui, row.cut_right(88, 4), "Test", keys.TEST, look="on" if self._testing else "plain"
        )
        bench.snap ^= button(
            ui, row.cut_right(104), "Grid snap", keys.SNAP, look="on" if bench.snap else "plain"
        )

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
            bench.travel(1)
        if ui.pressed(keys.SELECT_ALL):
            bench.choose("select")
            bench.select(edits.everything(bench.level))
        if ui.pressed(keys.SELECT_NEXT):
            bench.choose("select")
            refs = edits.everything(bench.level)
            bench.select([refs[refs.index(bench.selection[0]) - 1 if bench.selection else -1]])

    def _status(self, ui: Ui, rect: Rect) -> None:
        findings, help = self.examiner.findings, TOOLS[self.bench.tool].help
        if self.outing.load_error:
            frame.banner(
                ui,
                rect,
                self.outing.load_error,
                "The file on disk is broken. The level here is not touched.",
                theme.BAD,
            )
        elif problems := self.problems:
            more = f"And {len(problems) - 1} more. " * (len(problems) > 1)
            color = theme.WARNING if problems[0].severity == "warning" else theme.BAD
            frame.banner(ui, rect, str(problems[0]), more + help, color)
        elif self._testing and findings:
            color = theme.GOOD if findings.solved else theme.WARNING
            frame.banner(ui, rect, findings.verdict or "Testing…", help, color)
        else:
            frame.banner(
                ui,
                rect,
                help,
                "The wheel zooms and the right button pans. Test tells whether the level can be won.",
            )
