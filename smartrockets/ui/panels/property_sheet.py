"""The editor's panel of exact values."""

from smartrockets.editor import properties
from smartrockets.editor.properties import SURFACES, Row
from smartrockets.editor.workbench import Workbench
from smartrockets.picture import theme
from smartrockets.picture.theme import UNIT
from smartrockets.ui.context import Ui
from smartrockets.ui.rect import Rect
from smartrockets.ui.widgets.buttons import choice, switch
from smartrockets.ui.widgets.field import field
from smartrockets.ui.widgets.headings import caption
from smartrockets.ui.widgets.scroll import in_view, scrolling


def property_sheet(ui: Ui, rect: Rect, bench: Workbench) -> None:
    level, refs = bench.level, bench.selection
    title = properties.title(level, refs)
    caption(ui, rect, title, theme.TEXT)
    with scrolling(
        ui, rect.inset(UNIT / 2).cut_left(rect.width - 2.5 * UNIT), "properties" if refs else "level"
    ) as rows:
        for row in properties.rows(level, refs):
            line = rows.cut_top(3.25 * UNIT, UNIT / 2)
            if in_view(ui, line) and (edit := _row(ui, line, row)):
                bench.cancel()
                bench.document.commit(properties.typed(bench.level, refs, row, *edit))


def _row(ui: Ui, line: Rect, row: Row) -> tuple[int, str] | None:
    """The column that the player changed, and its new text."""
    ui.paint.text(line.cut_left(108, 4), row.label, theme.MUTED, theme.SMALL)
    if row.kind == "switch":
        on = bool(row.values[0])
        if switch(ui, line, "", on, name=row.label):
            return 0, "" if on else "on"
        return None
    if row.kind == "surface":
        picked = choice(ui, line, row.label, SURFACES, SURFACES.index(row.values[0]))
        return None if picked is None else (0, SURFACES[picked])
    edit = None
    for column, (cell, value) in enumerate(zip(line.columns(len(row.values), 4), row.values)):
        name = f"{row.label} {'xy'[column]}" if len(row.values) > 1 else row.label
        if (text := field(ui, cell, name, value)) is not None:
            edit = column, text
    return edit
