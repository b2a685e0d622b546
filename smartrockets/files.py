"""Where files live, and how they are written."""

import hashlib
import os
import re
import secrets
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, TypeVar

from smartrockets.errors import InputError

Result = TypeVar("Result")
_LONGEST_WRITE = 600
"""In seconds."""


def bundled(folder: str) -> Path:
    """`levels` or `assets`: inside the package when installed, beside it in a checkout."""
    package = Path(__file__).parent
    installed = package / "bundled" / folder
    return installed if installed.is_dir() else package.parent / folder


def data_folder() -> Path:
    """The folder for the player's levels, runs, progress and preferences."""
    from platformdirs import user_data_path

    return Path(os.environ.get("SMARTROCKETS_HOME") or user_data_path("smartrockets", appauthor=False))


def file_stem(name: str) -> str:
    """A file name for any text, safe on every platform."""
    stem = re.sub(r"\W+", "-", name.lower()).strip("-")[:48] or "untitled"
    return stem + "-" if re.fullmatch(r"con|prn|aux|nul|com\d|lpt\d", stem) else stem


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="backslashreplace")).hexdigest()[:12]


def unused_path(folder: Path, name: str, suffix: str) -> Path:
    stem = file_stem(name)
    path, number = folder / f"{stem}{suffix}", 1
    while path.exists():
        number += 1
        path = folder / f"{stem}-{number}{suffix}"
    return path


def patiently(action: Callable[[], Result]) -> Result:
    """Do something to a file, waiting a moment where a virus scanner or a backup tool is holding it."""
    for pause in (0.01, 0.04, 0.15, 0.3, 0.5):
        try:
            return action()
        except PermissionError:
            time.sleep(pause)
    return action()


@contextmanager
def _beside(path: Path) -> Iterator[Path]:
    """A name for a file in the making, beside its place. Errors are reported under the real name."""
    partial = path.resolve().with_name(f".{secrets.token_hex(6)}-{os.getpid()}.partial")
    try:
        partial.parent.mkdir(parents=True, exist_ok=True)
        yield partial
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        with suppress(OSError):
            partial.unlink()


def check_destination(path: Path, force: bool) -> None:
    """Fail now, and not after long work, where a file is in the way or none could be written."""
    if path.is_dir():
        raise InputError(f"{path} is a folder; give a file name")
    if path.exists() and not force:
        raise InputError(f"{path} already exists; choose another name, or add --force to replace it")
    with _beside(path) as partial:
        partial.write_bytes(b"?")


@contextmanager
def atomic(path: Path) -> Iterator[BinaryIO]:
    """Write a file that appears whole or not at all."""
    with _beside(path) as partial:
        remove_leftovers(partial.parent)
        with partial.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, partial)
        patiently(lambda: partial.replace(path.resolve()))


def remove_leftovers(folder: Path) -> None:
    """Delete the half-written files of games that were killed as they saved."""
    for path in folder.glob(".*.partial"):
        name = re.fullmatch(r"\.[0-9a-f]{12}(?:-(\d{1,9}))?\.partial", path.name)
        with suppress(OSError):
            stale = path.stat().st_mtime < time.time() - _LONGEST_WRITE
            if name and (stale or (name[1] and _has_ended(int(name[1])))):
                path.unlink()


def tidy_data_folder() -> None:
    """Remove leftovers even from folders that may never be written to again."""
    root = data_folder()
    with suppress(OSError):
        found = [path for depth in ("", "*/", "*/*/") for path in root.glob(f"{depth}.*.partial")]
        for folder in {path.parent for path in found}:
            remove_leftovers(folder)


def _has_ended(process: int) -> bool:
    if os.name != "posix":  # there is no harmless way to ask
        return False
    try:
        os.kill(process, 0)
    except ProcessLookupError:
        return True
    return False


def write_text(path: Path, text: str) -> None:
    with atomic(path) as file:
        file.write(text.encode(errors="backslashreplace"))
