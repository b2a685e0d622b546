"""The editor's keys that have no button."""

from smartrockets.editor import commands
from smartrockets.editor.workbench import Workbench
from smartrockets.ui import keys
from smartrockets.ui.context import Ui


def edit_keys(ui: Ui, bench: Workbench) -> None:
    if (bench.tool != "select" or bench.selection or bench.gesture) and ui.pressed(keys.BACK):
        bench.choose("select")
        bench.select([])
    if ui.focus is None and ui.pressed(keys.FINISH):
        bench.finish()
    if ui.focus is None and (arrow := ui.pressed(keys.NUDGE)):
        commands.nudge(bench, keys.DIRECTIONS[arrow.value], far=arrow.shift)
    if ui.pressed(keys.SELECT_ALL):
        commands.select_all(bench)
    if ui.pressed(keys.SELECT_NEXT):
        commands.select_next(bench)
