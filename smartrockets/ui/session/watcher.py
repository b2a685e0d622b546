"""Notices when a level's file is saved."""

from pathlib import Path

from smartrockets.level.reader import read_text

_EVERY = 0.15


class Watcher:
    """It looks the path up afresh each time, so it also sees editors that save by renaming."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._seen = self._read = self._stamp()
        self._wait = _EVERY

    def _stamp(self) -> tuple[int, ...]:
        try:
            status = self.path.stat()
        except OSError:
            return ()
        return status.st_mtime_ns, status.st_size, status.st_ino

    def poll(self, seconds: float) -> str | None:
        """The new text, once the file has stopped changing. Raises LevelError."""
        self._wait -= seconds
        if self._wait > 0:
            return None
        self._wait, before, self._seen = _EVERY, self._seen, self._stamp()
        if self._seen != before or self._seen == self._read:
            return None
        self._read = self._seen
        return read_text(self.path)
