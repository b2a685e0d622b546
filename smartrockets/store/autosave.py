"""Saving runs without being asked, and choosing which of those files to keep."""

import secrets
import time
from collections.abc import Callable
from pathlib import Path

from smartrockets.files import digest, file_stem
from smartrockets.store.runfile import SUFFIX, read_summary, runs_folder, save_run
from smartrockets.store.saved_runs import auto_folder, listed
from smartrockets.training.run import Run

_MOST_OF_THE_TIME = 20
"""A huge run is saved less often: between two saves pass at least this many times the last one's length."""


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


def lasting_path(run: Run) -> Path:
    """A new name among the saved runs, where nothing is ever removed unasked."""
    return runs_folder() / f"{file_stem(run.level.name)}-seed-{run.seed}-{secrets.token_hex(3)}{SUFFIX}"


class Autosave:
    """One run's own file. The file that it was resumed from is never changed."""

    def __init__(self, resumed: Path | None = None) -> None:
        self.path: Path | None = None
        self._origin = resumed.resolve() if resumed else None
        self._generations_kept = read_summary(resumed).generations if resumed else 0
        self._family, self._won = "", False

    @property
    def lasting(self) -> bool:
        """What carries on from a file that the player keeps is kept for good too."""
        return self._origin is not None and self._origin.parent != auto_folder().resolve()

    def __call__(self, run: Run, level_file: Path | None = None) -> None:
        """`level_file` may change as the level is saved under another name."""
        if not self._worth_saving(run):
            return
        name, place = (level_file.stem, str(level_file.resolve())) if level_file else (run.level.name,) * 2
        family = f"{file_stem(name)}-{digest(place)}"
        lost_its_win = self._won and not run.champion.arrived
        if self.path is None or lost_its_win or (family != self._family and not self.lasting):
            automatic = auto_folder() / f"{family}-{secrets.token_hex(4)}{SUFFIX}"
            self.path = lasting_path(run) if self.lasting else automatic
        first = not self.path.exists()
        self._family, self._won = family, run.champion.arrived
        save_run(run, self.path, level_file=level_file)
        if first:
            self._prune()

    def _worth_saving(self, run: Run) -> bool:
        if run.helped or any(move.after == run.generation for move in run.moves):
            return True
        return run.generation > self._generations_kept and (run.generation > 1 or run.champion.arrived)

    def _prune(self) -> None:
        """Each level keeps its two latest runs, its longest, its fastest and its latest win."""
        family = listed(auto_folder().glob(f"{self._family}-*{SUFFIX}"))
        runs = {each.path: each.summary for each in family if each.summary}
        runs = {
            path: run for path, run in runs.items() if path != self.path and path.resolve() != self._origin
        }
        times = {path: run.best_time for path, run in runs.items() if run.best_time is not None}
        keep = {
            next(iter(runs), None),
            max(runs, key=lambda path: runs[path].generations, default=None),
            min(times, key=lambda path: times[path], default=None),
            next(iter(times), None),
        }
        for path in runs.keys() - keep:
            path.unlink(missing_ok=True)
