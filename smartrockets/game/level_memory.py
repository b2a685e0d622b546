"""What the game remembers of one level: the player's record, runs and settings."""

from functools import cached_property

from smartrockets.editor.document import Document
from smartrockets.game.services import Services
from smartrockets.game.stars import NO_STARS, Stars
from smartrockets.level import Level
from smartrockets.level.sources import progress_key, settings_key
from smartrockets.settings import Settings
from smartrockets.store.level_files import level_file_of
from smartrockets.store.saved_runs import SavedRun, saved_runs
from smartrockets.training.run import Run

_SHORT_VISIT = 5
"""Generations."""


class LevelMemory:
    def __init__(self, services: Services, document: Document, level: Level) -> None:
        """`level` is one version of the document. Each has a record of its own."""
        self._preferences, self._progress = services.preferences, services.progress
        self._document, self._level = document, level

    @cached_property
    def progress_key(self) -> str:
        document = self._document
        as_filed = document.text is not None and self._level == document.saved
        return progress_key(self._level, document.path if as_filed else None)

    @property
    def stars(self) -> Stars:
        record = self._progress.get(self.progress_key)
        return record.stars if record else NO_STARS

    def latest_run(self) -> SavedRun | None:
        """The newest saved run of this level's file that got anywhere, so that a short visit hides none."""
        if self._document.path is None:
            return None
        path = self._document.path.resolve()
        for saved in saved_runs():
            summary = saved.summary
            if summary is None or (summary.best_time is None and summary.generations < _SHORT_VISIT):
                continue
            if level_file_of(summary.source, saved.path) == path:
                return saved
        return None

    def note_progress(self, run: Run | None) -> None:
        if run is not None and run.level == self._level:
            self._progress.note(self.progress_key, run)

    def recall_settings(self) -> Settings:
        own, path = self._level.opening_settings, self._document.path
        return self._preferences.recall(settings_key(path), own) if path else own

    def remember_settings(self, settings: Settings) -> None:
        if path := self._document.path:
            self._preferences.remember(settings_key(path), settings, self._level.opening_settings)
