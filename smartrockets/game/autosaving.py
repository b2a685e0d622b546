"""When a run that is being played is saved."""

from pathlib import Path

from smartrockets.editor.document import Document
from smartrockets.errors import describe
from smartrockets.game.background_run import BackgroundRun
from smartrockets.game.notices import Notices
from smartrockets.store.autosave import Autosave, Periodic
from smartrockets.training.run import Run

_SECONDS = 3


class Autosaver:
    """Saves one run every few seconds: between generations, and while it is paused."""

    def __init__(self, document: Document, notices: Notices, resumed_from: Path | None = None) -> None:
        self._document, self._notices = document, notices
        self._file = Autosave(resumed_from)
        self.enabled = False
        self.save_if_due = Periodic(self._write, _SECONDS)
        self._saved: Run | None = None
        self._unsaved_for = 0.0

    def _write(self, run: Run) -> None:
        if not self.enabled:
            return
        try:
            before = self._file.path
            self._file(run, self._document.path)
            if self._file.lasting and self._file.path != before:
                self._notices.tell(f"The file that you opened stays as it is. Saving to {self._file.path}")
        except OSError as error:
            self._notices.warn(f"Could not save the run: {describe(error)}")

    def save(self, run: Run) -> None:
        """Like `save_if_due`, it is for the run's own thread to call."""
        self.save_if_due(run, now=True)

    def save_soon(self, background: BackgroundRun[Run]) -> None:
        background.read(self.save)
        self._saved, self._unsaved_for = background.run, 0

    def update(self, seconds: float, background: BackgroundRun[Run]) -> None:
        """Save a run that takes no step for a while, because it is paused or its flights are long."""
        if background.run is self._saved or background.busy:
            self._unsaved_for = 0
        else:
            self._unsaved_for += seconds
        if self._unsaved_for > _SECONDS:
            self.save_soon(background)
