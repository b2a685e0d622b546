"""The list of all the things in a level, to select, rename and reorder them."""

from smartrockets.editor import edits
from smartrockets.editor.things import (
    START,
    TARGET,
    Ref,
    key_of,
    kind_of,
    label_of,
    name_of,
    part_of,
    refs_in,
)
from smartrockets.editor.workbench import Workbench
from smartrockets.level import Level
from smartrockets.memo import Memo
from smartrockets.picture import theme
from smartrockets.picture.goals import key_colors
from smartrockets.picture.theme import UNIT
from smartrockets.ui import keys
from smartrockets.ui.context import Event, Ui
from smartrockets.ui.draw.icons import icon, key_badge
from smartrockets.ui.draw.painter import RIGHT
from smartrockets.ui.rect import Rect
from smartrockets.ui.widgets.buttons import button
from smartrockets.ui.widgets.field import field, start_typing
from smartrockets.ui.widgets.scroll import scrolling

_NAME, _NEW_NAME = "objects", "New name"
_ROW = 3.5 * UNIT


def _entries(level: Level) -> list[Ref]:
    groups = ("checkpoints", "keys", "obstacles", "fields")
    return [START, TARGET, *(ref for group in groups for ref in refs_in(level, group))]


class ObjectList:
    """Only the rows in view are made, so its length does not matter."""

    def __init__(self, bench: Workbench) -> None:
        self._bench = bench
        self._entries = Memo(_entries)
        self._selected: Memo[frozenset[Ref]] = Memo(frozenset)
        self._followed: list[Ref] = []
        """The selection that has been scrolled to."""
        self._pressed = 0
        """The row that was last pressed without Shift."""
        self._renaming: Ref | None = None

    def show(self, ui: Ui, rect: Rect) -> None:
        entries = self._entries(self._bench.document.level)
        view = rect.inset(UNIT / 2).cut_left(rect.width - 2.5 * UNIT)
        self._follow_selection(ui, view, entries)
        with scrolling(ui, view, _NAME) as room:
            rows = room.cut_top(_ROW * len(entries))
            first = max(int((view.y - rows.y) // _ROW), 0)
            for index in range(first, min(first + int(view.height // _ROW) + 2, len(entries))):
                self._row(ui, Rect(rows.x, rows.y + index * _ROW, rows.width, _ROW - 2), entries[index])
            self._take_input(ui, rows, entries)

    def _follow_selection(self, ui: Ui, view: Rect, entries: list[Ref]) -> None:
        selection = self._bench.selection
        if selection is not self._followed and len(selection) == 1:
            top, offset = entries.index(selection[0]) * _ROW, ui.scrolls.get(_NAME, (0, 0))[0]
            offset = min(max(offset, top + _ROW - view.height), top)
            ui.scrolls[_NAME] = offset, len(entries) * _ROW
        self._followed = selection

    def _row(self, ui: Ui, row: Rect, ref: Ref) -> None:
        bench, level = self._bench, self._bench.document.level
        selected = ref in self._selected(bench.selection)
        if selected or ui.over(row):
            ui.paint.box(row, theme.mixed(theme.CONTROL, theme.ACCENT, 0.3) if selected else theme.PANEL)
        ink = theme.TEXT if selected else theme.MUTED
        ui.paint.marks(icon(kind_of(level, ref), row.cut_left(4 * UNIT).center, 6.5, ink))
        name = name_of(level, ref)
        if name is not None and bench.selection == [ref] and self._rename(ui, row, ref, name):
            return
        if ref.group in ("obstacles", "fields"):
            number = row.cut_right(5 * UNIT).inset(4, 0)
            ui.paint.text(number, str(ref.place), theme.FAINT, theme.SMALL, RIGHT)
        if (key := key_of(level, ref)) is not None:
            ui.paint.marks(key_badge(key, row.cut_right(3 * UNIT).center, 6, key_colors(level.keys)[key]))
        if ref.group == "obstacles" and part_of(level, ref).moves:
            ui.paint.marks(icon("motion", row.cut_right(3 * UNIT).center, 6, theme.MOVING_EDGE))
        ui.paint.text(row, label_of(level, ref))

    def _rename(self, ui: Ui, row: Rect, ref: Ref, name: str) -> bool:
        """A button that turns the row into a field. True while it is one."""
        if self._renaming != ref:
            if not button(ui, row.cut_right(_ROW), "Rename", keys.RENAME, icon="pen", look="on"):
                return False
            self._renaming = ref
            start_typing(ui, _NEW_NAME, name)
        text = field(ui, row, _NEW_NAME, name)
        if ui.typing is None:
            self._renaming = None
        if text is not None:
            self._bench.commit(edits.changed(self._bench.document.level, {ref: {"name": text}}))
        return True

    def _take_input(self, ui: Ui, rows: Rect, entries: list[Ref]) -> None:
        place = min(max((ui.pointer.imag - rows.y) / _ROW, 0), len(entries) - 0.01)
        if press := ui.grab("object rows", rows):
            self._select(press, entries, int(place))
        if ui.grabbed != "object rows" or self._pressed >= len(entries):
            return
        held = entries[self._pressed]
        dragging = held.listed and held in self._bench.selection and int(place) != self._pressed
        if not dragging or ui.held_keys:
            return
        # A thing stays within its own list.
        first, count = self._pressed - held.place, len(getattr(self._bench.level, held.group))
        before = min(max(round(place) - first, 0), count)
        start = complex(rows.x, rows.y + (first + before) * _ROW - 1)
        ui.paint.line(start, start + rows.width, theme.ACCENT, 2)
        if ui.let_go("object rows"):
            bench = self._bench
            bench.commit(*edits.reordered(bench.document.level, bench.selection, Ref(held.group, before)))

    def _select(self, press: Event, entries: list[Ref], index: int) -> None:
        bench = self._bench
        bench.choose("select")
        if press.shift:
            bench.select(entries[min(index, self._pressed) : max(index, self._pressed) + 1])
            return
        self._pressed = index
        if press.command:
            bench.toggle(entries[index])
        else:
            bench.select([entries[index]])
