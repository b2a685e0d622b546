"""Choosing some of the player's levels, and their order, to export as a pack."""

from dataclasses import replace
from functools import cache
from pathlib import Path

from smartrockets.files import data_folder, unused_path
from smartrockets.level import LevelError, library
from smartrockets.level.pack import Pack
from smartrockets.level.reader import parse_level, read_text
from smartrockets.level.writer import level_text
from smartrockets.picture import theme
from smartrockets.picture.theme import UNIT
from smartrockets.ui.context import Ui
from smartrockets.ui.draw.layers import Surround
from smartrockets.ui.draw.painter import RIGHT
from smartrockets.ui.navigator import Navigator, Screen
from smartrockets.ui.panels.sharing import copy_level, write_pack
from smartrockets.ui.rect import Rect
from smartrockets.ui.screens.session import SessionScreen
from smartrockets.ui.widgets.buttons import HEIGHT, button, switch
from smartrockets.ui.widgets.dialog import Answers, Dialog
from smartrockets.ui.widgets.field import field
from smartrockets.ui.widgets.glass import glass
from smartrockets.ui.widgets.headings import caption
from smartrockets.ui.widgets.scroll import in_view, scrolling


class ExportPackScreen(Screen):
    guide = (
        "A pack is one zip that holds several levels in order. Whoever gets it drops it on the game's "
        "window, and it appears as a chapter."
    )

    def __init__(self, navigator: Navigator, pack: Pack, author: str = "") -> None:
        super().__init__(navigator)
        self._pack, self._levels, self._chosen = pack, list(pack.levels), set(pack.levels)
        name = "My pack" if pack.name == library.OWN else pack.name
        self._details = {"Pack name": name, "Pack author": pack.author or author}
        self._name_of = cache(_name_of)
        """Levels are read as their rows come into view."""
        self._written: Path | None = None
        self._sky = Surround()

    def show(self, ui: Ui, area: Rect) -> None:
        self._sky.fill(ui.paint, area, "nebula")
        body = self.header(ui, area, "Export a pack")
        body.cut_top(7 * UNIT)  # where the notice of the save appears
        height = min(body.height, (37 + 4.5 * len(self._levels)) * UNIT)
        card = body.centered(76 * UNIT, body.height).cut_top(height)
        glass(ui, card)
        rows = card.inset(3 * UNIT)
        for label, text in self._details.items():
            row = rows.cut_top(HEIGHT, UNIT)
            ui.paint.text(row.cut_left(14 * UNIT), label, theme.MUTED)
            if (typed := field(ui, row, label, text)) is not None:
                self._details[label] = typed
        result = rows.cut_bottom(6.5 * UNIT, UNIT)
        if self._written:
            ui.paint.paragraph(result, f"Wrote {self._written}", theme.GOOD, theme.SMALL - 1)
        else:
            ui.paint.paragraph(result, self.guide, theme.MUTED, theme.SMALL)
        self._buttons(ui, rows.cut_bottom(4.5 * UNIT, 2 * UNIT))
        rows.cut_top(UNIT)
        caption(ui, rows, f"Levels, in order of play: {len(self._chosen)} of {len(self._levels)}")
        with scrolling(ui, rows.inset(0, UNIT / 2), "pack") as room:
            for place, path in enumerate(list(self._levels)):
                if in_view(ui, row := room.cut_top(HEIGHT, UNIT / 2)):
                    self._level(ui, row, place, path)

    def _buttons(self, ui: Ui, row: Rect) -> None:
        if button(ui, row.cut_right(16 * UNIT), "Export", look="primary", enabled=bool(self._chosen)):
            self._export()
        if button(ui, row.cut_left(10 * UNIT, UNIT / 2), "All"):
            self._chosen = set(self._levels)
        if button(ui, row.cut_left(10 * UNIT), "None"):
            self._chosen = set()

    def _level(self, ui: Ui, row: Rect, place: int, path: Path) -> None:
        for way, other in (("later", place + 1), ("earlier", place - 1)):
            cell, possible = row.cut_right(HEIGHT, 2), 0 <= other < len(self._levels)
            if button(ui, cell, way.capitalize(), icon=way, name=f"{path.stem} {way}", enabled=possible):
                self._levels.insert(other, self._levels.pop(place))
        file_name = row.cut_right(22 * UNIT, UNIT).inset(UNIT, 0)
        ui.paint.text(file_name, path.name, theme.FAINT, theme.SMALL, RIGHT)
        if switch(ui, row, self._name_of(path), path in self._chosen, name=f"Level {place + 1}"):
            self._chosen ^= {path}

    def _export(self) -> None:
        name, author = (text.strip() for text in self._details.values())
        levels = [path for path in self._levels if path in self._chosen]
        chapters = self._pack.chapters if levels == self._pack.levels else {"": levels}
        pack = replace(self._pack, name=name, author=author, chapters=chapters)
        out = unused_path(data_folder() / "exports", name, ".zip")
        write_pack(self.notices, pack, out)
        self._written = out


def _name_of(path: Path) -> str:
    try:
        return parse_level(read_text(path), name=path.stem, draft=True).name
    except LevelError:
        return "(cannot be read)"


def offer_sharing(screen: SessionScreen, ui: Ui) -> None:
    """The ways to send a level that is being edited, of which a pack is one."""
    document = screen.session.document

    def copy_json() -> None:
        ui.clipboard.copy(level_text(document.level))
        screen.notices.tell("Copied the level's JSON")

    def export() -> None:
        if document.dirty or document.path is None or document.text is None:
            screen.save(then=export)
        else:
            pack = None if library.is_bundled(document.path) else library.pack_around(document.path)
            pack = pack or Pack.of(library.OWN, dict.fromkeys([document.path, *library.own_pack().levels]))
            screen.navigator.open(ExportPackScreen, pack, document.level.author)

    answers: Answers = {
        "Copy as a line": lambda: copy_level(ui, screen.notices, document.level),
        "Copy as JSON": copy_json,
        "Export a pack…": export,
    }
    message = (
        "A line of text is short enough for a chat, and pasting it into the game opens the level. "
        "A pack is a zip of several levels; this one is saved first."
    )
    screen.navigator.ask(Dialog("Share the level", message, answers))
