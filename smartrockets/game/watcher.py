"""Notices when a file is saved."""

from pathlib import Path

_SECONDS_BETWEEN_LOOKS = 0.15


class Watcher:
    """It looks the path up afresh each time, so it also sees editors that save by renaming."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._seen = self._read = self._stamp()
        self._wait = _SECONDS_BETWEEN_LOOKS

    def _stamp(self) -> tuple[int, ...]:
        try:
            status = self.path.stat()
        except OSError:
            return ()
        return status.st_mtime_ns, status.st_size, status.st_ino

    def poll(self, seconds: float) -> bool:
        """True once the file has changed, and then stopped changing."""
        self._wait -= seconds
        if self._wait > 0:
            return False
        self._wait = _SECONDS_BETWEEN_LOOKS
        before, self._seen = self._seen, self._stamp()
        if self._seen != before or self._seen == self._read:
            return False
        self._read = self._seen
        return True
