"""The runs in the player's data folder."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from smartrockets.files import unused_path
from smartrockets.store.runfile import SUFFIX, Summary, read_summary, runs_folder, save_run
from smartrockets.store.versioned import StoreError
from smartrockets.training.run import Run


def auto_folder() -> Path:
    return runs_folder() / "auto"


@dataclass(frozen=True)
class SavedRun:
    path: Path
    modified: float
    summary: Summary | None
    fault: str = ""

    @property
    def automatic(self) -> bool:
        return self.path.parent == auto_folder()


def listed(paths: Iterable[Path]) -> list[SavedRun]:
    """Newest first."""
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
    return listed([*runs_folder().glob(f"*{SUFFIX}"), *auto_folder().glob(f"*{SUFFIX}")])


def save_named(run: Run, name: str, level_file: Path | None) -> Path:
    path = unused_path(runs_folder(), name, SUFFIX)
    save_run(run, path, name, level_file)
    return path
