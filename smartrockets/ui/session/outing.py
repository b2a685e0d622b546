"""A level being played or edited. The play screen and the editor share one, and so share the swarm."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from smartrockets.editor import drafts
from smartrockets.editor.document import Document
from smartrockets.errors import describe
from smartrockets.game.progress import progress_key
from smartrockets.level import Level, LevelError
from smartrockets.level.checks import find_errors
from smartrockets.level.reader import parse_level
from smartrockets.settings import Settings
from smartrockets.store.preferences import settings_key
from smartrockets.store.saved_runs import Autosave, Periodic
from smartrockets.training.run import Run
from smartrockets.ui.session.lane import Lane
from smartrockets.ui.session.transport import Transport
from smartrockets.ui.session.watcher import Watcher

if TYPE_CHECKING:
    from smartrockets.ui.app import App

_AUTOSAVE_SECONDS = 3


def flight_duration(run: Run) -> float:
    return float(run.latest.flights.steps.max())


def rocket_lane(make: Callable[[], Run], after_step: Callable[[Run], None] = lambda run: None) -> Lane[Run]:
    return Lane(
        make,
        flight_duration,
        solved=lambda run: run.champion.arrived,
        after_step=after_step,
        results=Run.results,
    )


class Outing:
    def __init__(
        self,
        app: App,
        document: Document,
        settings: Settings | None = None,
        seed: int | None = None,
        resumed: tuple[Run, Path] | None = None,
    ) -> None:
        """Without `settings`, those that the player last chose for this level are used."""
        self._app, self.document = app, document
        self._seen = document.level
        self.errors = find_errors(document.level)
        """While the document has any, the rockets fly on in the last level that had none."""
        self.level = Document.blank().level if self.errors else document.level
        own = self.level.opening_settings
        recalled = app.preferences.recall(settings_key(document.path), own) if document.path else own
        self.settings = settings or recalled
        self.load_error = ""
        self.played = False
        """It has been on the play screen. A swarm that only kept the editor company is not saved."""
        self.transport = Transport()
        self._watcher: Watcher | None = None
        self._outside: tuple[str | None, Level, str] | None = None
        """The text that the editor knew, then what the file has become since."""
        self._key: tuple[Level | None, str] = None, ""
        self._start(seed, resumed)

    def _start(self, seed: int | None, resumed: tuple[Run, Path] | None = None) -> None:
        level, settings = self.level, self.settings
        autosave = Autosave(resumed and resumed[1])

        def save(run: Run) -> None:
            try:
                if self.played:
                    autosave(run, self.source)
            except OSError as error:
                self._app.warn(f"Could not save the run: {describe(error)}")

        self._save = Periodic(save, _AUTOSAVE_SECONDS)
        self._saved: Run | None = None
        self._unsaved_for = 0.0
        self.lane = rocket_lane(lambda: resumed[0] if resumed else Run(level, settings, seed), self._save)
        self.transport.replace(self.lane)

    @property
    def source(self) -> str:
        return str(self.document.path.resolve()) if self.document.path else ""

    @property
    def progress_key(self) -> str:
        if self._key[0] is not self.level:
            as_filed = self.document.text is not None and self.level == self.document.saved
            self._key = self.level, progress_key(self.level, self.document.path if as_filed else None)
        return self._key[1]

    def follows(self, level: Level) -> bool:
        """Whether `errors` and `level` are up to date with that version of the document."""
        return level is self._seen

    def restart(self, seed: int | None) -> None:
        self.close()
        self._start(seed)

    def close(self) -> None:
        self.note_progress(self.lane.run)
        self._app.finish_later(self.lane.close(partial(self._save, now=True)))

    def note_progress(self, run: Run | None) -> None:
        if run is not None and self.played and run.level == self.level:
            self._app.progress.note(self.progress_key, run)

    def choose(self, settings: Settings) -> None:
        """Settings that the player picked, from the next generation on."""
        self._apply(settings)
        if self.document.path:
            self._app.preferences.remember(
                settings_key(self.document.path), settings, self.level.opening_settings
            )

    def _apply(self, settings: Settings) -> None:
        self.settings, level = settings, self.level
        self.lane.change(lambda run: run.change(level=level, settings=settings))

    def update(self, seconds: float) -> None:
        self._watch(seconds)
        self._reload_when_clean()
        if self.document.level is not self._seen:
            self._follow_document()
        self.transport.update(seconds)
        waiting = self.lane.run is not self._saved and not self.lane.busy
        self._unsaved_for = self._unsaved_for + seconds if waiting else 0
        if self._unsaved_for > _AUTOSAVE_SECONDS:  # paused, or in a long generation
            self.save_now()

    def save_now(self) -> None:
        self.lane.peek(partial(self._save, now=True))
        self._saved, self._unsaved_for = self.lane.run, 0

    def _follow_document(self) -> None:
        self._seen = level = self.document.level
        self.errors = find_errors(level)
        try:
            drafts.keep(self.document)
        except OSError as error:
            self._app.warn(f"Could not keep a safety copy of your edits: {describe(error)}")
        if not self.errors:
            self.note_progress(self.lane.run)
            chosen = self.settings.differences(self.level.opening_settings)
            self.level = level
            self._apply(level.opening_settings.changed(chosen))
            self.lane.do(lambda run: None)

    def _watch(self, seconds: float) -> None:
        document = self.document
        if document.path is None or document.text is None:
            return
        if self._watcher is None or self._watcher.path != document.path:
            self._watcher = Watcher(document.path)
        try:
            if (text := self._watcher.poll(seconds)) is None:
                return
            level = (
                parse_level(text, document.path.name, document.path.stem) if text != document.text else None
            )
        except LevelError as error:
            more = f" (and {len(error.problems) - 1} more)" * (len(error.problems) > 1)
            self.load_error = f"{document.path.name}: {error.problems[0]}{more}"
            return
        self.load_error = ""
        self._outside = (document.text, level, text) if level else None
        if level and document.dirty:
            self._app.warn(f"{document.path.name} changed on disk. Your unsaved edits are kept.")

    def _reload_when_clean(self) -> None:
        if self._outside and not self.document.dirty:
            (known, level, text), self._outside = self._outside, None
            if known == self.document.text:  # or else the editor has saved over it meanwhile
                self.document.reload(level, text)
                self._app.tell("Reloaded the level's file")
