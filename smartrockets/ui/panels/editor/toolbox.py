"""The column of tools, and the line that explains the one in hand."""

from smartrockets.editor.tools import TOOLS
from smartrockets.editor.workbench import Workbench
from smartrockets.picture import theme
from smartrockets.picture.theme import UNIT
from smartrockets.ui import keys
from smartrockets.ui.context import Ui
from smartrockets.ui.panels.editor.swatches import key_choice
from smartrockets.ui.rect import Rect
from smartrockets.ui.widgets.buttons import Look, button, choice

WIDTH = 4.5 * UNIT
_GROUP_STARTS = ("rect", "paint", "motion", "checkpoint")


def toolbox(ui: Ui, column: Rect, bench: Workbench) -> None:
    """The buttons shrink a little where there are too many tools for the column."""
    height = min((column.height - UNIT * len(_GROUP_STARTS)) / len(TOOLS) - 2, WIDTH)
    for name, tool in TOOLS.items():
        if name in _GROUP_STARTS:
            column.cut_top(UNIT)
        look: Look = "on" if name == bench.tool else "flat"
        cell, key = column.cut_top(height, 2), keys.TOOLS[name]
        if button(ui, cell, tool.label, key, icon=name, name=f"Tool: {tool.label}", look=look):
            bench.choose(name)


def tool_line(ui: Ui, row: Rect, bench: Workbench) -> None:
    tool, modes = TOOLS[bench.tool], bench.modes
    ui.paint.text(row.cut_left(ui.paint.width(tool.label, bold=True), 1.5 * UNIT), tool.label, bold=True)
    if modes and bench.tool == "door":
        cell = row.cut_left(min(4 * UNIT * len(modes), row.width / 2), 1.5 * UNIT)
        bench.mode = key_choice(ui, cell, "Key", bench.level, bench.mode) or bench.mode
    elif modes:
        cell = row.cut_left(8 * UNIT * len(modes), 1.5 * UNIT)
        bench.mode = choice(ui, cell, "Mode", modes, bench.mode) or bench.mode
    ui.paint.text(row, tool.help, theme.MUTED, theme.SMALL + 1)
