"""The panel of exact values: of the level, or of the selection."""

from collections.abc import Sequence

from smartrockets.editor import properties
from smartrockets.editor.gestures import MOST_LIVE_THINGS
from smartrockets.editor.properties import Row, as_text
from smartrockets.editor.things import Edit, Ref
from smartrockets.editor.workbench import Workbench
from smartrockets.level import Level
from smartrockets.memo import Memo
from smartrockets.picture import theme
from smartrockets.picture.theme import UNIT
from smartrockets.ui.context import Ui
from smartrockets.ui.panels.editor.swatches import key_choice, theme_choice
from smartrockets.ui.rect import Rect
from smartrockets.ui.widgets.buttons import button, choice, switch
from smartrockets.ui.widgets.field import field
from smartrockets.ui.widgets.headings import caption
from smartrockets.ui.widgets.scroll import in_view, scrolling
from smartrockets.ui.widgets.slider import slider

_ROW = 3.25 * UNIT
Typed = tuple[int, str]
"""The column of a row that the player changed, and its new text."""


class PropertySheet:
    def __init__(self, bench: Workbench) -> None:
        self._bench = bench
        self._level_rows, self._rows = Memo(properties.level_rows), Memo(properties.rows)
        self._proposed = Memo(_typed)
        self._offsets: dict[str, float] = {}
        """How far down the sheet each heading is."""

    def show_level(self, ui: Ui, rect: Rect) -> None:
        rows = self._level_rows(self._bench.document.level)
        headings = {row.label.split()[0]: row.label for row in rows if row.kind == "heading"}
        picked = choice(ui, rect.cut_top(_ROW, UNIT / 2), "Go to", list(headings), None)
        self._show(ui, rect, "level", rows, [])
        if picked is not None:
            ui.scrolls["level"] = self._offsets[headings[picked]], ui.scrolls["level"][1]

    def show_selection(self, ui: Ui, rect: Rect) -> None:
        bench = self._bench
        if refs := bench.selection:
            dragged = bench.gesture and bench.preview and bench.preview.refs == refs
            level = bench.level if dragged else bench.document.level
            caption(ui, rect, properties.title(level, refs), theme.TEXT)
            self._show(ui, rect, "selection", self._rows(level, refs), refs)
        else:
            ui.paint.paragraph(rect.inset(UNIT), "Select something to see its values here.", theme.MUTED)

    def _show(self, ui: Ui, rect: Rect, name: str, rows: Sequence[Row], refs: list[Ref]) -> None:
        level = self._bench.document.level
        with scrolling(ui, rect.inset(UNIT / 2).cut_left(rect.width - 2.5 * UNIT), name) as room:
            top = room.y
            for row in rows:
                if row.kind == "heading":
                    self._offsets[row.label] = room.y - top
                    caption(ui, room, row.label)
                    continue
                line = room.cut_top(2 * _ROW if row.kind == "theme" else _ROW, UNIT / 2)
                if in_view(ui, line) and (edit := _row(ui, line, row, level)):
                    self._apply(ui, refs, row, edit)

    def _apply(self, ui: Ui, refs: list[Ref], row: Row, edit: Typed) -> None:
        """A slider's values are only shown until it is let go, so that its drag is one step of undo."""
        bench = self._bench
        if ui.grabbed != _slider_name(row):
            bench.commit(_typed(bench.document.level, refs, row, edit))
        elif 0 < len(refs) <= MOST_LIVE_THINGS:
            bench.proposal = Edit(self._proposed(bench.document.level, refs, row, edit), refs)


def _typed(level: Level, refs: list[Ref], row: Row, edit: Typed) -> Level:
    return properties.typed(level, refs, row, *edit)


def _slider_name(row: Row) -> str:
    return f"{row.label} slider"


def _row(ui: Ui, line: Rect, row: Row, level: Level) -> Typed | None:
    value, picked = row.values[0], None
    if row.kind == "theme":
        ui.paint.text(line.cut_top(_ROW), f"Theme: {value}", theme.MUTED, theme.SMALL)
        picked = theme_choice(ui, line, value)
        return None if picked is None else (0, picked)
    ui.paint.text(line.cut_left(108, 4), row.label, theme.MUTED, theme.SMALL)
    if row.kind == "switch":
        if switch(ui, line, "", bool(value), name=row.label):
            picked = "" if value else "on"
    elif row.kind == "choice":
        picked = choice(ui, line, row.label, row.choices, value)
    elif row.kind == "key":
        picked = _door(ui, line, row, level)
    elif row.kind == "entry":
        if button(ui, line.cut_right(_ROW), f"Remove {row.label.lower()}", icon="close", look="bare"):
            picked = ""
        ui.paint.text(line, value, size=theme.SMALL - 2)
    elif row.stops:
        picked = _slider(ui, line, row)
    else:
        return _fields(ui, line, row)
    return None if picked is None else (0, picked)


def _door(ui: Ui, line: Rect, row: Row, level: Level) -> str | None:
    door, cell = row.values[0], line.cut_left(44, 2)
    if button(ui, cell, "none", name=f"{row.label}: none", look="flat" if door else "on", size=theme.SMALL):
        return ""
    return key_choice(ui, line, row.label, level, door)


def _slider(ui: Ui, line: Rect, row: Row) -> str | None:
    """A slider beside a field, which shows the slider's value while it is dragged."""
    stops, text, name = row.stops, row.values[0], _slider_name(row)
    nearest = min(range(len(stops)), key=lambda stop: abs(stops[stop] - float(text)))
    cell = line.cut_right(60, 2)
    stop, settled = slider(ui, line, name, nearest, len(stops))
    if settled:
        ui.grabbed = None
    if settled or ui.grabbed == name:
        field(ui, cell, row.label, as_text(stops[stop]))
        return as_text(stops[stop])
    return field(ui, cell, row.label, text)


def _fields(ui: Ui, line: Rect, row: Row) -> Typed | None:
    edit = None
    for column, (cell, value) in enumerate(zip(line.columns(len(row.values), 4), row.values)):
        name = f"{row.label} {'xy'[column]}" if len(row.values) > 1 else row.label
        if (text := field(ui, cell, name, value)) is not None:
            edit = column, text
    return edit
