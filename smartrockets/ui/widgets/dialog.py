"""A question that must be answered before anything else."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Self

from smartrockets.picture import theme
from smartrockets.picture.theme import UNIT, faded
from smartrockets.ui import keys
from smartrockets.ui.context import Ui
from smartrockets.ui.rect import Rect
from smartrockets.ui.widgets.buttons import button
from smartrockets.ui.widgets.field import field, start_typing

Answers = Mapping[str, Callable[[], object]]
_WIDTH = 580
_FRAME = 17.5 * UNIT
"""The height of a dialog's margins, title and buttons."""


def sheet(ui: Ui, area: Rect, width: float, height: float, title: str) -> Rect:
    """Dim the screen, and return the room inside a titled box in its middle."""
    box = area.centered(width, height)
    ui.paint.box(area, faded(theme.SPACE, 0.72), 0)
    ui.paint.text_rects, ui.levels, ui.drawings = [], [], [box]  # what is dimmed is not being read
    ui.paint.box(box, theme.PANEL, 12)
    ui.paint.box(box, theme.RULE, 12, stroke=1)
    inside = box.inset(3 * UNIT)
    ui.paint.text(inside.cut_top(3 * UNIT, 1.5 * UNIT), title, size=theme.HEADING, bold=True)
    return inside


@dataclass
class Dialog:
    """The first answer is the one that Enter gives. Esc, like Cancel, gives none."""

    title: str
    message: str
    answers: Answers
    text: str | None = None
    """Where not None, the dialog has a field to type this in."""
    cancel: str = "Cancel"
    cautious: bool = False
    """Its answers cost the player something, so Cancel stands out and is what Enter gives."""
    _opened: bool = False

    @classmethod
    def for_text(cls, title: str, message: str, text: str, label: str, take: Callable[[str], object]) -> Self:
        """One with a field, whose only answer hands over what was typed."""
        dialog: Self = cls(title, message, {label: lambda: take(dialog.text or "")}, text)
        return dialog

    def show(self, ui: Ui, area: Rect) -> Callable[[], object] | None:
        """Returns what to do, once the player has answered."""
        height = _FRAME + ui.paint.paragraph_height(self.message, _WIDTH - 6 * UNIT)
        if self.text is not None:
            height += 5.5 * UNIT
        inside = sheet(ui, area, _WIDTH, height, self.title)
        row, answer = inside.cut_bottom(4.5 * UNIT, 2 * UNIT), None
        # Read before the field does, which would take these keys for itself.
        symbol = ui.event.value if ui.event and ui.event.kind == "key" else None
        if symbol in keys.BACK.symbols:
            return lambda: None
        confirmed = ui.typing is not None and symbol in keys.ENTER.symbols
        if self.text is not None:
            if not self._opened:
                start_typing(ui, "Answer", self.text)
            typed = field(ui, inside.cut_bottom(4 * UNIT), "Answer", self.text)
            self.text = self.text if typed is None else typed
        self._opened = True
        ui.paint.paragraph(inside, self.message, theme.MUTED)
        cancel: Answers = {self.cancel: lambda: None}
        answers = {**cancel, **self.answers} if self.cautious else {**self.answers, **cancel}
        for index, (label, action) in enumerate(answers.items()):
            cell = row.cut_right(ui.paint.width(label, bold=True) + 4 * UNIT, UNIT)
            default = index == 0 and (confirmed or (ui.focus is None and ui.pressed(keys.ENTER)))
            if button(ui, cell, label, look="primary" if index == 0 else "plain") or default:
                answer = action
        return answer
