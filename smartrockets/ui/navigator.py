"""The ways from one screen to another. Screens open on top of each other, and Back closes the top one."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import pairwise
from pathlib import Path, PureWindowsPath

import numpy as np

from smartrockets.demos.dots import DotsRun
from smartrockets.demos.text import TextRun, TextSettings
from smartrockets.editor import drafts
from smartrockets.editor.document import Document
from smartrockets.files import bundled
from smartrockets.flight import World, fly_on, launch
from smartrockets.game.progress import Record
from smartrockets.level import Level, LevelError, library
from smartrockets.level.checks import find_errors
from smartrockets.settings import Settings
from smartrockets.store.runfile import SUFFIX, load_run, read_summary
from smartrockets.training.champions import Champion
from smartrockets.training.run import Run
from smartrockets.ui.app import App
from smartrockets.ui.screens.champions import ChampionsScreen
from smartrockets.ui.screens.dots import DotsScreen
from smartrockets.ui.screens.editor import EditorScreen
from smartrockets.ui.screens.levels import LevelsScreen
from smartrockets.ui.screens.outing_screen import OutingScreen
from smartrockets.ui.screens.play import PlayScreen
from smartrockets.ui.screens.race import RaceScreen
from smartrockets.ui.screens.runs import RunsScreen
from smartrockets.ui.screens.settings import SettingsScreen
from smartrockets.ui.screens.side_by_side import SideBySideScreen
from smartrockets.ui.screens.text import TextScreen
from smartrockets.ui.screens.title import TitleScreen
from smartrockets.ui.screens.twins import TwinsScreen
from smartrockets.ui.session.outing import Outing
from smartrockets.ui.widgets.dialog import Dialog


def _filed(source: str) -> Document | None:
    """The level that a run came from. A bundled one is found wherever the game is installed now."""
    moved = PureWindowsPath(source)  # it reads either kind of path
    for path in (Path(source), *[bundled("levels") / moved.name] * (moved.parent.name == "levels")):
        with suppress(LevelError, ValueError):
            if path.is_file():
                return Document.open(path)
    return None


class Navigator:
    def __init__(self, app: App) -> None:
        self.app = app
        app.open_file = lambda path: self.resume(path) if path.suffix.lower() == SUFFIX else self.play(path)

    def back(self) -> None:
        def leave() -> None:
            self.app.pop()
            if not self.app.screens:
                self.title()

        self.app.screens[-1].may_leave(leave)

    def title(self) -> None:
        self.app.push(TitleScreen(self))

    def levels(self) -> None:
        self.app.push(LevelsScreen(self))

    def settings(self) -> None:
        self.app.push(SettingsScreen(self))

    def saved_runs(self) -> None:
        self.app.push(RunsScreen(self))

    def _set_out(self, screen: type[OutingScreen], outing: Callable[[], Outing]) -> None:
        """One outing at a time: any that is open is closed first."""
        app = self.app
        depth = next(
            (i for i, each in enumerate(app.screens) if isinstance(each, OutingScreen)), len(app.screens)
        )
        app.leave_all(lambda: app.push(screen(self, outing())), keep=depth)

    def play(self, path: Path, settings: Settings | None = None, seed: int | None = None) -> None:
        document = Document.open(path)
        if problems := find_errors(document.level):
            raise LevelError(path.name, problems)
        self._set_out(PlayScreen, partial(Outing, self.app, document, settings, seed))
        self.app.preferences.set("last_level", str(path))

    def level_after(self, path: Path | None) -> Path | None:
        campaign = library.campaign()
        return dict(pairwise(campaign)).get(path) if path else None

    def resume(self, path: Path, run: Run | None = None) -> None:
        """Carry on with a saved run, on its level's file if that still holds the same level."""
        run, source = run or load_run(path), read_summary(path).source
        filed = _filed(source)
        document = filed if filed and filed.level == run.level else Document(run.level)

        def outing() -> Outing:
            if filed and filed is not document:
                message = "This run has its own copy of the old level. Move its swarm to the new one?"
                answers = {"Use the new level": partial(document.adopt, filed)}
                self.app.ask(
                    Dialog("The level's file has changed", message, answers, cancel="Keep the old one")
                )
            return Outing(self.app, document, run.settings, resumed=(run, path))

        self._set_out(PlayScreen, outing)

    def edit(self, document: Document) -> None:
        self._edit(document)
        self._offer_draft(document)

    def _offer_draft(self, document: Document) -> None:
        """Work that a crash left unsaved: on this file or, for a level with no file, on any."""
        wanted = document.path and document.path.resolve()
        others = (each for each in drafts.left_behind() if each.key != document.key)
        if draft := next((each for each in others if wanted in (None, each.path)), None):
            answers = {"Recover": partial(self._edit, draft), "Discard it": partial(drafts.discard, draft)}
            message = f"“{draft.level.name:.60}” has edits that were never saved."
            self.app.ask(Dialog("Recover unsaved work?", message, answers, cancel="Not now"))

    def _edit(self, document: Document) -> None:
        self._set_out(EditorScreen, partial(Outing, self.app, document))

    def switch(self, screen: OutingScreen, to_editor: bool) -> None:
        """Between playing and editing, with the same swarm."""
        if isinstance(screen, EditorScreen):
            screen.examiner.stop()
        self.app.screens[-1] = (EditorScreen if to_editor else PlayScreen)(self, screen.outing, screen.swarm)
        self.app.ui.reset()
        if to_editor and screen.outing.document.path and not screen.outing.document.dirty:
            self._offer_draft(screen.outing.document)

    def race(self, outing: Outing, run: Run) -> None:
        self.app.push(RaceScreen(self, outing, run))

    def champions(self, run: Run) -> None:
        self.app.push(ChampionsScreen(self, run.world, run.champions, run))

    def best_flight(self, level: Level, record: Record) -> None:
        world = World.of(level)
        genes = np.array([record.genome])
        flights = fly_on(world, launch(world, genes))
        self.app.push(ChampionsScreen(self, world, [Champion.of(genes, flights, 0, generation=1, rank=0)]))

    def side_by_side(self, run: Run) -> None:
        self.app.push(SideBySideScreen(self, run))

    def demo(self, run: TextRun | DotsRun, generations: int | None = None, recall: bool = True) -> None:
        if isinstance(run, TextRun):
            self.app.push(TextScreen(self, run, generations, recall))
        else:
            self.app.push(DotsScreen(self, run, generations, recall))

    def twins(self, phrase: str, settings: TextSettings) -> None:
        self.app.push(TwinsScreen(self, phrase, settings))
