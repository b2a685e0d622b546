"""Takes in a level's file again when another program saves it."""

from pathlib import Path
from typing import NamedTuple

from smartrockets.editor.document import Document
from smartrockets.game.notices import Notices
from smartrockets.game.watcher import Watcher
from smartrockets.level import Level, LevelError
from smartrockets.level.reader import parse_level, read_text


class _Change(NamedTuple):
    old_text: str
    text: str
    level: Level


class Reloader:
    """A change to the file waits for as long as the document has unsaved edits."""

    def __init__(self, document: Document, notices: Notices) -> None:
        self._document, self._notices = document, notices
        self._watcher: Watcher | None = None
        self._change: _Change | None = None
        self.error = ""
        """Why the file, as it is now, cannot be loaded."""

    def update(self, seconds: float) -> None:
        document = self._document
        if document.path is None or document.text is None:
            return
        try:
            self._watch(document.path, document.text, seconds)
        except LevelError as error:
            self.error = f"{document.path.name}: {error.problems[0]}"
            if len(error.problems) > 1:
                self.error += f" (and {len(error.problems) - 1} more)"
        if self._change and not document.dirty:
            change, self._change = self._change, None
            if change.old_text == document.text:  # or else the editor has saved over it meanwhile
                document.reload(change.level, change.text)
                self._notices.tell("Reloaded the level's file")

    def _watch(self, path: Path, old_text: str, seconds: float) -> None:
        if self._watcher is None or self._watcher.path != path:
            self._watcher = Watcher(path)
        if not self._watcher.poll(seconds):
            return
        text = read_text(path)
        self.error, self._change = "", None
        if text != old_text:
            self._change = _Change(old_text, text, parse_level(text, path.name, path.stem))
            if self._document.dirty:
                self._notices.warn(f"{path.name} changed on disk. Your unsaved edits are kept.")
