"""Undo, the clipboard and grid snap."""

from collections.abc import Callable
from functools import partial

from smartrockets.editor import clipboard, commands
from smartrockets.editor.clipboard import Fragment
from smartrockets.editor.workbench import Workbench
from smartrockets.game.notices import Notices
from smartrockets.level import Level
from smartrockets.picture.theme import UNIT
from smartrockets.ui import keys
from smartrockets.ui.context import Ui
from smartrockets.ui.layout import GAP
from smartrockets.ui.rect import Rect
from smartrockets.ui.widgets.banner import Action, action_row
from smartrockets.ui.widgets.buttons import button
from smartrockets.ui.widgets.dialog import Answers, Dialog

_BUTTON = 4.75 * UNIT


class EditBar:
    def __init__(self, bench: Workbench, notices: Notices, ask: Callable[[Dialog], None]) -> None:
        self._bench, self._notices, self._ask = bench, notices, ask

    def show(self, ui: Ui, header: Rect, pointer: complex | None) -> None:
        """Cut from the right of the header. `pointer` is its place in the level, if it is over it."""
        bench, document = self._bench, self._bench.document
        listed = any(ref.listed for ref in bench.selection)
        history = [
            Action("Undo", bench.undo, keys.UNDO, "undo", document.can_undo or bench.gesture is not None),
            Action("Redo", bench.redo, keys.REDO, "redo", document.can_redo),
        ]
        copying = [
            Action("Cut", partial(self._cut, ui), keys.CUT, "cut", listed),
            Action("Copy", partial(self._copy, ui), keys.COPY, "copy", listed),
            Action("Paste", partial(self._paste, ui, pointer), keys.PASTE, "paste"),
            Action("Duplicate", partial(commands.duplicate, bench), keys.DUPLICATE, "duplicate", listed),
            Action("Delete", partial(commands.delete, bench), keys.DELETE, "delete", listed),
        ]
        row = header.cut_right(_BUTTON * (len(history) + len(copying) + 1) + 2 * GAP, GAP).inset(0, UNIT / 2)
        for bar in (history, copying):
            action_row(ui, row.cut_left(_BUTTON * len(bar), GAP), bar, gap=2)
        if button(ui, row, "Grid snap", keys.SNAP, icon="snap", look="on" if bench.snap else "plain"):
            bench.snap = not bench.snap
        if ui.pressed(keys.REDO_TOO, listed=False):
            bench.redo()
        if ui.pressed(keys.PASTE_IN_PLACE):
            self._paste(ui, None)

    def _copy(self, ui: Ui) -> None:
        ui.clipboard.copy(commands.copy(self._bench))

    def _cut(self, ui: Ui) -> None:
        self._copy(ui)
        commands.delete(self._bench)

    def _paste(self, ui: Ui, pointer: complex | None) -> None:
        pasted = clipboard.read(ui.clipboard.paste())
        if isinstance(pasted, Fragment):
            commands.paste(self._bench, pasted, pointer)
        elif self._bench.document.path is None and not self._bench.document.dirty:
            self._replace(pasted)
        else:
            answers: Answers = {
                "Add its things": partial(commands.paste, self._bench, Fragment.whole(pasted)),
                "Replace this level": partial(self._replace, pasted),
            }
            self._ask(Dialog("Paste a whole level?", f"The clipboard holds “{pasted.name:.60}”.", answers))

    def _replace(self, level: Level) -> None:
        self._bench.commit(level, [])
        self._notices.tell(f"Pasted the level “{level.name:.60}”")
