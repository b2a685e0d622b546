"""Choosing a level."""

import math
import time
from functools import cache, partial
from pathlib import Path

from smartrockets.editor.document import Document
from smartrockets.files import unused_path
from smartrockets.game.catalog import StarTotals
from smartrockets.game.journey import Chapter
from smartrockets.game.stars import NO_STARS
from smartrockets.level import library
from smartrockets.level.pack import Pack, is_same, read_pack
from smartrockets.level.reader import read_level
from smartrockets.picture import theme
from smartrockets.picture.theme import UNIT
from smartrockets.ui import keys
from smartrockets.ui.context import Ui
from smartrockets.ui.draw.layers import Surround
from smartrockets.ui.draw.painter import CENTER
from smartrockets.ui.layout import GAP, header_and_body
from smartrockets.ui.navigator import Navigator, Screen
from smartrockets.ui.panels.chapters import ChapterList
from smartrockets.ui.panels.flight_log import log_entry
from smartrockets.ui.panels.journey_map import journey_map
from smartrockets.ui.panels.medal import MEDAL_WIDTH, medal_badge
from smartrockets.ui.panels.sharing import COPY_LEVEL, PASTE_LEVEL, copy_level, paste_level, write_pack
from smartrockets.ui.panels.stars import star_row
from smartrockets.ui.panels.thumbnail import Thumbnail
from smartrockets.ui.rect import Rect
from smartrockets.ui.screens import opening
from smartrockets.ui.screens.champions import ChampionsScreen
from smartrockets.ui.screens.ending import EndingScreen
from smartrockets.ui.screens.export_pack import ExportPackScreen
from smartrockets.ui.widgets.buttons import HEIGHT, Look, button
from smartrockets.ui.widgets.headings import Stat, heading
from smartrockets.ui.widgets.scroll import PageWheel

_COLUMNS, _ROWS = 3, 2
_PAGE = _COLUMNS * _ROWS
_LESSON, _TITLE, _LOG = 5.5 * UNIT, 7 * UNIT, 6.5 * UNIT
_READ_A_FRAME = 0.006
"""The seconds spent on reading levels in each frame: first the page's, and then the rest for their stars."""


def open_pack(navigator: Navigator, pack: Pack) -> None:
    """Show a pack's levels, in the place of the screens that are open."""
    navigator.services.catalog.add(pack)
    navigator.close_down_to(0, then=partial(navigator.open, LevelsScreen, pack))


def _cells(area: Rect, levels: int, above: float, below: float) -> list[Rect]:
    """With room above them all, and below each. A short chapter has larger cards, and its title."""
    if levels > _COLUMNS + 1:
        return area.inset().cut_bottom(area.height - above).grid(_ROWS, _COLUMNS, GAP)
    columns, above = max(levels, 2), above + _TITLE
    words = (7 + 4 * columns) * UNIT  # a narrower card needs more lines
    height = min(area.width / columns * 9 / 16 + max(words, 17 * UNIT) + below, area.height - above)
    return area.centered(area.width, height + above).cut_bottom(height).columns(columns, GAP)


class LevelsScreen(Screen):
    guide = (
        "The line is the path through the game, and its diamonds are the missions, which fill with gold as "
        "you earn stars. Below a mission hangs a lesson on what happens in it: take it or leave it. No "
        "level is locked, and each has up to three stars. A pack is a folder or a zip of levels: drop one on "
        "this window to play it as a chapter."
    )

    def __init__(self, navigator: Navigator, pack: Pack | None = None) -> None:
        """It opens at the pack, or else at the level that was played last."""
        super().__init__(navigator)
        self._catalog, self._wheel = self.services.catalog, PageWheel()
        self._journey, self._sky = self._catalog.journey, Surround()
        self._read = cache(read_level)
        self._thumbnails: dict[Path, Thumbnail] = {}
        self._list, self._scenery = ChapterList(), ""
        self._left_for: Path | None = None
        """The level for which the player left this screen."""
        self.chosen = self.page = 0
        self._read_packs()
        if last := self.services.last_level:
            self._follow(last, beside=False)
        if pack:
            self._turn_to(pack)

    @property
    def chapter(self) -> Chapter:
        return self._chapters[self.chosen]

    @property
    def _shown(self) -> list[Path]:
        return self.chapter.levels[self.page * _PAGE :][:_PAGE]

    @property
    def unread(self) -> list[Path]:
        """The levels of the page whose cards are still blank."""
        return [path for path in self._shown if path not in self._thumbnails]

    def play_next(self) -> None:
        """Open what is next up, from its own page."""
        if self._next_up:
            self._follow(self._next_up, beside=False)
            self._play(self._next_up)

    def _play(self, level: Path) -> None:
        opening.play(self.navigator, level)
        self._left_for = level

    def uncovered(self) -> None:
        """As it was left, unless the player has since gone on to a level that this page does not offer."""
        self._read_packs()
        last = self.services.last_level
        if last and not is_same(last, self._left_for):
            self._follow(last, beside=self.chapter in self._journey.mission_chapters)

    def _follow(self, level: Path, *, beside: bool) -> None:
        """Turn to a level's page. With `beside`, a lesson's is that of the mission from which it hangs."""
        self._left_for = level
        for index, chapter in enumerate(self._chapters):
            for place, path in enumerate(chapter.levels):
                lesson = self._journey.lesson_beside(path) if beside else None
                if is_same(path, level) or (lesson and is_same(lesson.path, level)):
                    self.chosen, self.page = index, place // _PAGE
                    return

    def _read_packs(self) -> None:
        if last := self.services.last_level:
            self._catalog.pack_of(last)
        self.progress.document.refresh()
        self._chapters = self._catalog.chapters()
        self.chosen = min(self.chosen, len(self._chapters) - 1)
        # The player's own may have been edited.
        self._thumbnails = {path: each for path, each in self._thumbnails.items() if library.is_bundled(path)}
        others = [path for each in self._chapters[len(self._journey.chapters) :] for path in each.levels]
        self._totals = StarTotals(self.progress, self._journey, others)
        self._next_up = self._journey.next_up(last)
        self._next_name = self._read(self._next_up).name if self._next_up else ""

    def _turn_to(self, pack: Pack) -> None:
        """To its first chapter, unless one of its chapters is open."""
        home = pack.path.resolve()
        places = [index for index, each in enumerate(self._chapters) if each.pack.path.resolve() == home]
        if self.chosen not in places:
            self.chosen, self.page = places[0], 0

    def update(self, seconds: float) -> None:
        deadline = time.thread_time() + _READ_A_FRAME
        for path in self.unread:
            self._thumbnails[path] = Thumbnail(path)
            if time.thread_time() > deadline:
                break
        self._totals.count_for(deadline - time.thread_time())

    def show(self, ui: Ui, area: Rect) -> None:
        self._show_sky(ui, area)
        header, area = header_and_body(area)
        self.back_and_help(ui, header, header)
        if library.is_bundled(self.chapter.pack.path):
            self._onward(ui, header)
            heading(ui, header, "Choose a level", self._stats())
        else:
            heading(ui, header, self.chapter.pack.title, self._stars(self.chapter.pack.levels))
        strip = area.cut_top(6 * UNIT, GAP)
        if chapter := journey_map(ui, strip, self._journey, self.chapter, self._next_up):
            self.chosen, self.page = self._chapters.index(chapter), 0
        side, footer = area.cut_left(28 * UNIT, 2 * UNIT), area.cut_bottom(HEIGHT, UNIT)
        self._pages(ui, footer, area)
        self._pack_bar(ui, footer, self.chapter.pack)
        if self.chapter.levels:
            self._cards(ui, area)
        else:
            self._no_levels(ui, area, self.chapter.pack)
        self._side(ui, side)

    def _show_sky(self, ui: Ui, area: Rect) -> None:
        """That of the page's first level. Until the page is read, the one before stays."""
        if not self.unread:
            levels = (self._thumbnails[path].level for path in self._shown)
            self._scenery = next((level.theme for level in levels if level), "space")
        if self._scenery:
            self._sky.fill(ui.paint, area, self._scenery)

    def _cards(self, ui: Ui, area: Rect) -> None:
        chapter, shown, waiting = self.chapter, self._shown, bool(self.unread)
        on_the_path = chapter in self._journey.mission_chapters
        cells = _cells(area, len(chapter.levels), _LOG if chapter.log else 0, _LESSON if on_the_path else 0)
        above = area.inset().cut_top(cells[0].y - area.y)
        if chapter.log:
            log_entry(ui, above.cut_bottom(_LOG).cut_top(_LOG - GAP).inset(12 * UNIT, 0), chapter.log)
        if above.height > _TITLE - 1:
            title = above.cut_bottom(_TITLE).cut_top(_TITLE - UNIT)
            ui.paint.text(title, chapter.title, size=1.4 * theme.TITLE, align=CENTER, bold=True)
        self._thumbnails = {path: self._thumbnails[path] for path in shown if path in self._thumbnails}
        words_height = 0 if waiting else self._words_height(ui, cells[0].width - 3 * UNIT)
        self._fresh = next((each for each in self._thumbnails.values() if not each.drawn), None)
        for cell, path in zip(cells, shown):
            if on_the_path:
                self._side_lesson(ui, cell.cut_bottom(_LESSON, UNIT / 2), path)
            if waiting:  # all at once, since the longest description sets the size of every picture
                ui.paint.box(cell, theme.PANEL, 10)
            else:
                self._card(ui, cell, self._thumbnails[path], words_height)
        first_unwon = keys.ENTER._replace(help="Play the first level with no star")
        if not waiting and ui.focus is None and ui.pressed(first_unwon):
            unwon = [path for path in shown if not self.progress.get(self._thumbnails[path].key)]
            self._play((unwon or shown)[0])

    def _stats(self) -> list[Stat]:
        journey = self._journey
        won = self._won("Missions won", journey.missions), self._won("Lessons won", journey.lessons)
        return [*won, *self._stars(journey.levels)]

    def _won(self, name: str, levels: list[Path]) -> Stat:
        won = sum(self._journey.record(path) is not None for path in levels)
        return name, f"{won} of {len(levels)}", theme.TEXT

    def _stars(self, levels: list[Path]) -> list[Stat]:
        stars = self._totals.of(levels)
        return [("Stars", f"{stars[0]} of {stars[1]}" if stars else "", theme.ELITE)] if levels else []

    def _onward(self, ui: Ui, header: Rect) -> None:
        if self._next_up:
            cell = header.cut_right(30 * UNIT, UNIT).inset(0, 2)
            if button(ui, cell, f"Next up: {self._next_name}", name="Next up", look="primary"):
                self._play(self._next_up)
        if self._journey.finished and button(ui, header.cut_right(12 * UNIT, UNIT).inset(0, 2), "The end"):
            self.navigator.open(EndingScreen)

    def _no_levels(self, ui: Ui, area: Rect, pack: Pack) -> None:
        if pack.problems:
            ui.paint.text(area, f"{pack.path.name}: {pack.problems[0]}", theme.BAD, align=CENTER)
        else:
            text = "None yet. Draw one with New level, paste one, or drop a level or a pack on this window."
            ui.paint.text(area, text, theme.MUTED, align=CENTER)

    def _side(self, ui: Ui, rect: Rect) -> None:
        new, paste = rect.cut_bottom(HEIGHT, UNIT).columns(2, UNIT / 2)
        picked = self._list.show(ui, rect, self._chapters, self._totals, self.chosen)
        if picked is not None:
            self.chosen, self.page = picked, 0
        if button(ui, new, "New level"):
            opening.edit(self.navigator, Document.blank())
        if button(ui, paste, "Paste level", PASTE_LEVEL):
            self._play(paste_level(ui, self.notices))

    def _pack_bar(self, ui: Ui, row: Rect, pack: Pack) -> None:
        """What can be done with the pack on show, and a line about it."""
        if pack.levels and self._catalog.is_visiting(pack):
            tip = "Copy it into your levels folder, so that it is always here"
            if button(ui, row.cut_left(17 * UNIT, GAP), "Keep this pack", look="primary", tip=tip):
                self._keep(pack)
        elif pack.levels and not library.is_bundled(pack.path):
            tip = "Write these levels as one zip, to send to others"
            if button(ui, row.cut_left(17 * UNIT, GAP), "Export pack…", tip=tip):
                self.navigator.open(ExportPackScreen, pack)
        if pack.levels and pack.problems:
            ui.paint.text(row, str(pack.problems[0]), theme.WARNING, theme.SMALL)
            return
        about = [pack.author and f"By {pack.author}", pack.description]
        ui.paint.text(
            row, "  ·  ".join(filter(None, about)) or f"Kept in {pack.path}", theme.FAINT, theme.SMALL
        )

    def _keep(self, pack: Pack) -> None:
        path = unused_path(library.own_folder(), pack.name, ".zip")
        write_pack(self.notices, pack, path)
        self._catalog.remove(pack)
        kept = read_pack(path)
        if (last := self.services.last_level) and pack.place_of(last) is not None:
            self.preferences.set("last_level", str((kept.named(last.name) or kept.levels)[0]))
        self._read_packs()
        self._turn_to(kept)

    def _pages(self, ui: Ui, row: Rect, cards: Rect) -> None:
        pages = math.ceil(len(self.chapter.levels) / _PAGE)
        turn = 0
        if ui.pressed(keys.LATER):
            turn = 1
        if ui.pressed(keys.EARLIER):
            turn = -1
        if turn and not 0 <= self.page + turn < pages:
            self.chosen, self.page = (self.chosen + turn) % len(self._chapters), 0
            return
        if pages > 1:
            turn = turn or self._wheel.turn(ui, cards)
            if button(ui, row.cut_right(HEIGHT), "Next page", icon="forward"):
                turn = 1
            ui.paint.text(row.cut_right(88), f"{self.page + 1} of {pages}", align=CENTER)
            if button(ui, row.cut_right(HEIGHT, UNIT), "Previous page", icon="back"):
                turn = -1
        self.page = max(min(self.page + turn, pages - 1), 0)

    def _words_height(self, ui: Ui, width: float) -> float:
        """Of the longest description on the page, so that its pictures are all of one size."""
        texts = [each.level.description for each in self._thumbnails.values() if each.level]
        return max((ui.paint.paragraph_height(text, width, theme.SMALL, most=6) for text in texts), default=0)

    def _side_lesson(self, ui: Ui, rect: Rect, mission: Path) -> None:
        if not (lesson := self._journey.lesson_beside(mission)):
            return
        level, record = self._read(lesson.path), self._journey.record(lesson.path)
        if button(ui, rect, "", name=f"Lesson beside {mission.stem}"):
            self._play(lesson.path)
        upper, lower = rect.inset(1.5 * UNIT, UNIT / 2).rows(2)
        star_row(ui, upper.cut_right(56), level, record.stars if record else NO_STARS)
        ui.paint.text(upper, f"Optional lesson: {level.name}", size=theme.SMALL)
        ui.paint.text(lower, lesson.question, theme.MUTED, theme.SMALL)

    def _card(self, ui: Ui, rect: Rect, thumbnail: Thumbnail, words_height: float) -> None:
        paint, level, path = ui.paint, thumbnail.level, thumbnail.path
        record = self.progress.get(thumbnail.key)
        paint.box(rect, theme.HOVER if ui.over(rect) else theme.PANEL, 10)
        if path == self._next_up:
            paint.box(rect, theme.ACCENT, 10, stroke=2)
        inside = rect.inset(UNIT)
        pointed_at = ui.control(path.stem, rect) or ui.over(rect)
        height = min(inside.width * 9 / 16, inside.height - words_height - 7.5 * UNIT)
        picture = inside.cut_top(height, UNIT / 2)
        thumbnail.show(ui, picture, wait=not thumbnail.drawn and thumbnail is not self._fresh)
        if level and (by_hand := self.progress.by_hand(thumbnail.key)):
            corner = picture.inset(UNIT / 2).cut_bottom(3.25 * UNIT).cut_left(MEDAL_WIDTH)
            medal_badge(ui, corner, level, by_hand.time)
        inside = inside.inset(UNIT / 2, 0)
        name, footer = inside.cut_top(3.5 * UNIT), inside.cut_bottom(3.25 * UNIT)
        if level:
            star_row(ui, name.cut_right(56), level, record.stars if record else NO_STARS)
            paint.paragraph(inside, level.description, theme.MUTED, theme.SMALL)
        if level and level.is_mission and self.chapter not in self._journey.mission_chapters:
            paint.text(name.cut_right(56), "Mission", theme.WARNING, theme.SMALL)
        paint.text(name, thumbnail.name, size=theme.HEADING - 2, bold=True)
        look: Look = "primary" if path == self._next_up else "plain"
        if button(ui, footer.cut_right(52, 4), "Play", name=f"Play {path.stem}", look=look, size=theme.SMALL):
            self._play(path)
        if button(
            ui, footer.cut_right(40, 4), "Edit", name=f"Edit {path.stem}", look="bare", size=theme.SMALL
        ):
            opening.edit(self.navigator, Document.open(path))
        if level and record:
            best = (
                f"Best: {record.time:.2f} s" if record.fuel is None else f"Best: {record.fuel:.2f} s of fuel"
            )
            cell = footer.cut_left(paint.width(best, theme.SMALL) + 2 * UNIT)
            if button(
                ui, cell, best, name=f"Watch {path.stem}", tip="Watch your best flight", size=theme.SMALL
            ):
                self.navigator.open(ChampionsScreen.of_record, level, record)
        if level and pointed_at:
            corner = rect.inset(1.5 * UNIT).cut_top(3.25 * UNIT).cut_right(52)
            if button(ui, corner, "Copy", COPY_LEVEL, name=f"Copy {path.stem}", size=theme.SMALL):
                copy_level(ui, self.notices, level)
        if ui.clicked(path.stem, rect):
            self._play(path)
