"""An entry in the swarm's flight log: the thread of story that runs through the chapters."""

from smartrockets.picture import theme
from smartrockets.picture.theme import UNIT
from smartrockets.ui.context import Ui
from smartrockets.ui.draw.painter import CENTER
from smartrockets.ui.rect import Rect

_LABEL = "Flight log"


def log_entry(ui: Ui, rect: Rect, entry: str, size: float = theme.BODY) -> None:
    """In the middle of a strip with room for two lines."""
    label = ui.paint.width(_LABEL, theme.SMALL, bold=True)
    line, room = ui.paint.width(entry, size) + 2, rect.width - label - 3 * UNIT
    words = line if line <= room else min(0.6 * line, room)  # two lines of much the same length
    row = rect.centered(label + 3 * UNIT + words, rect.height)
    ui.paint.text(row.cut_left(label), _LABEL, theme.ACCENT, theme.SMALL, CENTER, bold=True)
    ui.paint.box(row.cut_left(3 * UNIT).centered(1, 4 * UNIT), theme.faded(theme.ACCENT, 0.6), 0)
    ui.paint.paragraph(row, entry, size=size, anchor=0.5)
