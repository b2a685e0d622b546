"""The list of chapters: the missions, the lessons, and then pack by pack."""

from itertools import groupby
from pathlib import Path

from smartrockets.game.catalog import StarTotals
from smartrockets.game.journey import Chapter
from smartrockets.level import library
from smartrockets.picture import theme
from smartrockets.picture.theme import UNIT
from smartrockets.ui.context import Ui
from smartrockets.ui.draw.painter import RIGHT
from smartrockets.ui.layout import GAP
from smartrockets.ui.rect import Rect
from smartrockets.ui.widgets.buttons import button
from smartrockets.ui.widgets.scroll import in_view, scroll_to, scrolling

_NAME = "chapters"
_ROW, _HEADING, _SPACE = 5.25 * UNIT, 3 * UNIT, UNIT / 4
_BUNDLED = {"missions": "The path: missions", "lessons": "Lessons, if you like"}


def _group(chapter: Chapter) -> tuple[str, Path]:
    """The heading that it comes under, and what tells two of one name apart."""
    pack = chapter.pack
    return _BUNDLED[pack.name] if library.is_bundled(pack.path) else pack.title, pack.path


def _stars(totals: StarTotals, levels: list[Path]) -> str:
    total = totals.of(levels)
    return f"{total[0]:,} of {total[1]:,} stars" if total else "Counting stars"


class ChapterList:
    def __init__(self) -> None:
        self._seen: int | None = None
        """The chosen chapter, once it has been scrolled into view."""

    def show(
        self, ui: Ui, rect: Rect, chapters: list[Chapter], totals: StarTotals, chosen: int
    ) -> int | None:
        """Returns the chapter that the player picked, if any."""
        picked, names = None, set()
        with scrolling(ui, rect, _NAME) as rows:
            for (title, _), group in groupby(enumerate(chapters), lambda entry: _group(entry[1])):
                entries = list(group)
                if len(entries) > 1:
                    levels = [path for _, chapter in entries for path in chapter.levels]
                    self._heading(ui, rows.cut_top(_HEADING), title, _stars(totals, levels))
                for index, chapter in entries:
                    row = rows.cut_top(_ROW, _SPACE)
                    name = f"{chapter.title} {index}" if chapter.title in names else chapter.title
                    names.add(name)
                    if index == chosen:
                        chosen_row = row
                    if in_view(ui, row) and self._row(ui, row, chapter, totals, name, index == chosen):
                        picked = index
                rows.cut_top(UNIT)
        if chosen != self._seen:
            self._seen = chosen
            scroll_to(ui, rect, _NAME, chosen_row)
        return picked

    def _heading(self, ui: Ui, row: Rect, title: str, stars: str) -> None:
        row = row.inset(UNIT / 2, 0)
        tally = row.cut_right(ui.paint.width(stars, theme.SMALL) + UNIT)
        ui.paint.text(tally, stars, theme.FAINT, theme.SMALL, RIGHT)
        ui.paint.text(row, title, theme.MUTED, theme.SMALL, bold=True)

    def _row(self, ui: Ui, row: Rect, chapter: Chapter, totals: StarTotals, name: str, chosen: bool) -> bool:
        clicked = button(ui, row, "", name=name, look="on" if chosen else "flat")
        upper, lower = row.inset(GAP, UNIT / 2).rows(2)
        ui.paint.text(upper, chapter.title, bold=True)
        if chapter.levels:
            ink = theme.TEXT if chosen else theme.MUTED
            ui.paint.text(lower, _stars(totals, chapter.levels), ink, theme.SMALL)
        elif chapter.pack.problems:
            ui.paint.text(lower, "Does not open", theme.BAD, theme.SMALL)
        else:
            ui.paint.text(lower, "None yet", theme.MUTED, theme.SMALL)
        return clicked
