"""Every level of every pack, as a list to pick from."""

from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from smartrockets.game.journey import Chapter
from smartrockets.level import library
from smartrockets.picture import theme
from smartrockets.picture.theme import UNIT
from smartrockets.ui.context import Ui
from smartrockets.ui.panels.thumbnail import Thumbnail
from smartrockets.ui.rect import Rect
from smartrockets.ui.widgets.buttons import Look, button
from smartrockets.ui.widgets.headings import caption
from smartrockets.ui.widgets.scroll import in_view, scrolling

_ACROSS = 2
_KEPT = 200


class LevelList:
    def __init__(self, chapters: Iterable[Chapter], verb: str) -> None:
        """The `verb` says what a click does with a level."""
        self._verb = verb
        missions = library.bundled_packs()[1]  # they come last, since they are not made for pilots
        self._chapters = sorted(
            (each for each in chapters if each.levels), key=lambda each: each.pack is missions
        )
        self._thumbnail = lru_cache(_KEPT)(Thumbnail)

    def show(self, ui: Ui, rect: Rect, chosen: Path | None) -> Path | None:
        """Returns the level that the player picked, if any."""
        picked = None
        with scrolling(ui, rect.inset().cut_left(rect.width - 2 * UNIT), "level list") as rows:
            for chapter in self._chapters:
                caption(ui, rows, chapter.title)
                for first in range(0, len(chapter.levels), _ACROSS):
                    row = rows.cut_top(3.5 * UNIT, 2)
                    for cell, path in zip(row.columns(_ACROSS, 2), chapter.levels[first : first + _ACROSS]):
                        if in_view(ui, cell) and self._button(ui, cell, path, path == chosen):
                            picked = path
        return picked

    def _button(self, ui: Ui, cell: Rect, path: Path, chosen: bool) -> bool:
        look: Look = "on" if chosen else "flat"
        name = f"{self._verb} {path.parent.name}/{path.stem}"
        return button(ui, cell, self._thumbnail(path).name, look=look, name=name, size=theme.SMALL - 1)
