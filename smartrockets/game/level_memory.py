"""What the game remembers of one level: the player's record on it, and the settings chosen for it."""

from functools import cached_property

from smartrockets.editor.document import Document
from smartrockets.game.progress import progress_key
from smartrockets.game.services import Services
from smartrockets.level import Level
from smartrockets.settings import Settings
from smartrockets.store.preferences import settings_key
from smartrockets.training.run import Run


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

    def note_progress(self, run: Run | None) -> None:
        if run is not None and run.level == self._level:
            self._progress.note(self.progress_key, run)

    def recall_settings(self) -> Settings:
        own, path = self._level.opening_settings, self._document.path
        return self._preferences.recall(settings_key(path), own) if path else own

    def remember_settings(self, settings: Settings) -> None:
        if path := self._document.path:
            self._preferences.remember(settings_key(path), settings, self._level.opening_settings)
