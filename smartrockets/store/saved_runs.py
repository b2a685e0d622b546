"""The player's saved runs: those given a name, and those saved automatically."""

import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from smartrockets.files import data_folder, digest, file_stem, unused_path
from smartrockets.store.runfile import SUFFIX, Summary, read_summary, save_run
from smartrockets.store.versioned import StoreError
from smartrockets.training.run import Run

_MOST_OF_THE_TIME = 20
"""A huge run is saved less often: between two saves pass at least this many times the last one's length."""


def runs_folder() -> Path:
    return data_folder() / "runs"


def _auto_folder() -> Path:
    return runs_folder() / "auto"


@dataclass(frozen=True)
class SavedRun:
    path: Path
    modified: float
    summary: Summary | None
    fault: str = ""

    @property
    def automatic(self) -> bool:
        return self.path.parent == _auto_folder()


def _listed(paths: list[Path]) -> list[SavedRun]:
    found = []
    for path in paths:
        with suppress(OSError):  # another game may have just removed it
            modified = path.stat().st_mtime
            try:
                found.append(SavedRun(path, modified, read_summary(path)))
            except StoreError as error:
                found.append(SavedRun(path, modified, None, str(error).removeprefix(f"{path}: ")))
    return sorted(found, key=lambda saved: -saved.modified)


def saved_runs() -> list[SavedRun]:
    """Newest first."""
    return _listed([*runs_folder().glob(f"*{SUFFIX}"), *_auto_folder().glob(f"*{SUFFIX}")])


def save_named(run: Run, name: str, source: str) -> Path:
    save_run(run, path := unused_path(runs_folder(), name, SUFFIX), name, source)
    return path


class Periodic:
    """Calls `save` whenever it is due."""

    def __init__(self, save: Callable[[Run], None], seconds: float) -> None:
        self._save, self._seconds = save, seconds
        self._due = time.monotonic() + seconds

    def __call__(self, run: Run, *, now: bool = False) -> None:
        began = time.monotonic()
        if run.generation and (now or began >= self._due):
            try:
                self._save(run)
            finally:
                self._due = began + max(self._seconds, _MOST_OF_THE_TIME * (time.monotonic() - began))


class Autosave:
    """One run's own file. Each level keeps those of its two latest runs, and that of its longest."""

    def __init__(self, resumed: Path | None = None) -> None:
        self._family, self._token = "", secrets.token_hex(4)
        self._carry_on_from(resumed if resumed and resumed.parent == _auto_folder() else None)

    def _carry_on_from(self, path: Path | None) -> None:
        self._resumed = path
        self._resumed_at = path.stat().st_mtime_ns if path and path.exists() else 0

    @property
    def path(self) -> Path:
        return _auto_folder() / f"{self._family}-{self._token}{SUFFIX}"

    def __call__(self, run: Run, source: str = "") -> None:
        """`source` is the level's file, which may change as the level is saved under another name."""
        family = f"{file_stem(Path(source).stem or run.level.name)}-{digest(source or run.level.name)}"
        if self._family not in ("", family):
            self._carry_on_from(self.path)
        self._family = family
        first = not self.path.exists()
        save_run(run, self.path, source=source)
        if first:
            self._prune()

    def _prune(self) -> None:
        # The file that this run carries on from is replaced, unless another game is still writing it.
        if self._resumed and self._resumed.exists() and self._resumed.stat().st_mtime_ns == self._resumed_at:
            self._resumed.unlink(missing_ok=True)
        for leftover in _auto_folder().glob(".*.partial"):  # of a game that was killed as it saved
            with suppress(OSError):
                if leftover.stat().st_mtime < time.time() - 3600:
                    leftover.unlink()
        family = _listed(list(_auto_folder().glob(f"{self._family}-*{SUFFIX}")))
        lengths = {saved.path: saved.summary.generations for saved in family if saved.summary}
        longest = max(lengths, key=lambda path: lengths[path], default=None)
        for path in [path for path in lengths if path != self.path][1:]:
            if path != longest:
                path.unlink(missing_ok=True)
