"""Choosing a level."""

import math
from pathlib import Path

from smartrockets.editor.document import Document
from smartrockets.game.progress import Record
from smartrockets.game.stars import NO_STARS
from smartrockets.level import library
from smartrockets.picture import theme
from smartrockets.picture.theme import UNIT
from smartrockets.ui import keys
from smartrockets.ui.context import Ui
from smartrockets.ui.draw.painter import CENTER
from smartrockets.ui.layout import GAP, header_and_body
from smartrockets.ui.navigator import Navigator, Screen
from smartrockets.ui.panels.stars import star_row
from smartrockets.ui.panels.thumbnail import Thumbnail
from smartrockets.ui.rect import Rect
from smartrockets.ui.screens import opening
from smartrockets.ui.screens.champions import ChampionsScreen
from smartrockets.ui.widgets.buttons import HEIGHT, button
from smartrockets.ui.widgets.headings import heading
from smartrockets.ui.widgets.scroll import PageWheel

OWN = "Your levels"
_COLUMNS, _ROWS = 3, 2
_PAGE = _COLUMNS * _ROWS


class LevelsScreen(Screen):
    guide = (
        "No level is locked, but each chapter builds on the one before. A level has up to three stars: for "
        "arriving, for arriving within the par number of flights, and for the par time."
    )

    def __init__(self, navigator: Navigator) -> None:
        super().__init__(navigator)
        self._wheel = PageWheel()
        self.chapter, self.page = "", 0
        self.uncovered()

    def uncovered(self) -> None:
        self._chapters = library.chapters() | {OWN: library.own_levels()}
        self._thumbnails: dict[Path, Thumbnail] = {}
        self.progress.document.refresh()
        last = Path(self.preferences.last_level)
        self.chapter = self.chapter or next(iter(self._chapters))
        for title, paths in self._chapters.items():
            if last in paths:
                self.chapter, self.page = title, paths.index(last) // _PAGE

    def show(self, ui: Ui, area: Rect) -> None:
        header, area = header_and_body(area)
        self.back_and_help(ui, header, header)
        side, footer = area.cut_left(28 * UNIT, 2 * UNIT), area.cut_bottom(HEIGHT, UNIT)
        heading(ui, header, "Choose a level")
        paths = self._chapters[self.chapter]
        self._pages(ui, footer, area, math.ceil(len(paths) / _PAGE))
        shown = paths[self.page * _PAGE :][:_PAGE]
        self._thumbnails = {path: self._thumbnails.get(path) or Thumbnail(path) for path in shown}
        cells = area.grid(_ROWS, _COLUMNS, GAP)
        for cell, thumbnail in zip(cells, list(self._thumbnails.values())):
            self._card(ui, cell, thumbnail)
        if not paths:
            text = "None yet. Draw one with New level, or drop a level file on this window."
            ui.paint.text(area, text, theme.MUTED, align=CENTER)
        elif ui.focus is None and ui.pressed(keys.ENTER._replace(help="Play the first level with no star")):
            unwon = [path for path in shown if not self._record(self._thumbnails[path])]
            opening.play(self.navigator, (unwon or shown)[0])
        self._chapter_list(ui, side)

    def _record(self, thumbnail: Thumbnail) -> Record | None:
        return self.progress.get(thumbnail.key)

    def _chapter_list(self, ui: Ui, rows: Rect) -> None:
        for title, paths in self._chapters.items():
            row = rows.cut_top(7 * UNIT, UNIT / 2)
            if button(ui, row, "", name=title, look="on" if title == self.chapter else "flat"):
                self.chapter, self.page = title, 0
            records = [self.progress.get(f"campaign/{path.stem}") for path in paths]
            won = sum(sum(record.stars) for record in records if record)
            upper, lower = row.inset(GAP, UNIT).rows(2)
            ui.paint.text(upper, title, bold=True)
            tally = f"{len(paths):,} in your folder" if title == OWN else f"{won} of {3 * len(paths)} stars"
            ui.paint.text(lower, tally, theme.TEXT if title == self.chapter else theme.MUTED, theme.SMALL)
        if button(ui, rows.cut_bottom(HEIGHT), "New level"):
            opening.edit(self.navigator, Document.blank())

    def _pages(self, ui: Ui, row: Rect, cards: Rect, pages: int) -> None:
        turn = 0
        if ui.pressed(keys.LATER):
            turn = 1
        if ui.pressed(keys.EARLIER):
            turn = -1
        titles = list(self._chapters)
        if turn and not 0 <= self.page + turn < pages:
            self.chapter, self.page = titles[(titles.index(self.chapter) + turn) % len(titles)], 0
            return
        if pages > 1:
            turn = turn or self._wheel.turn(ui, cards)
            if button(ui, row.cut_right(HEIGHT), "Next page", icon="forward"):
                turn = 1
            ui.paint.text(row.cut_right(88), f"{self.page + 1} of {pages}", align=CENTER)
            if button(ui, row.cut_right(HEIGHT, UNIT), "Previous page", icon="back"):
                turn = -1
        self.page = max(min(self.page + turn, pages - 1), 0)
        if self.chapter == OWN:
            ui.paint.text(row, str(library.own_folder()), theme.FAINT, theme.SMALL)

    def _card(self, ui: Ui, rect: Rect, thumbnail: Thumbnail) -> None:
        paint, level, record, path = ui.paint, thumbnail.level, self._record(thumbnail), thumbnail.path
        paint.box(rect, theme.HOVER if ui.over(rect) else theme.PANEL, 10)
        inside = rect.inset(UNIT)
        ui.control(path.stem, rect)
        thumbnail.show(ui, inside.cut_top(min(inside.width * 9 / 16, inside.height - 104), UNIT / 2))
        inside = inside.inset(UNIT / 2, 0)
        name, footer = inside.cut_top(3.5 * UNIT), inside.cut_bottom(3.25 * UNIT)
        if level:
            star_row(ui, name.cut_right(56), level, record.stars if record else NO_STARS)
            paint.paragraph(inside, level.description, theme.MUTED, theme.SMALL)
        paint.text(name, thumbnail.name, size=theme.HEADING - 2, bold=True)
        if button(ui, footer.cut_right(48, 4), "Edit", name=f"Edit {path.stem}", size=theme.SMALL):
            opening.edit(self.navigator, Document.open(path))
        if level and record:
            if button(
                ui, footer.cut_right(84, UNIT), "Best flight", name=f"Watch {path.stem}", size=theme.SMALL
            ):
                self.navigator.open(ChampionsScreen.of_record, level, record)
            paint.text(
                footer, f"{record.time:.2f} s · {record.flights:,} flights", theme.CHAMPION, theme.SMALL
            )
        if ui.clicked(path.stem, rect):
            opening.play(self.navigator, path)
