"""Where files live, and how they are written."""

import hashlib
import os
import re
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from smartrockets.errors import InputError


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


def refuse_overwrite(path: Path, force: bool) -> None:
    if path.is_dir():
        raise InputError(f"{path} is a folder; give a file name")
    if path.exists() and not force:
        raise InputError(f"{path} already exists; choose another name, or add --force to replace it")


@contextmanager
def atomic(path: Path) -> Iterator[BinaryIO]:
    """Write a file that appears whole or not at all."""
    target = path.resolve()
    partial = target.with_name(f".{secrets.token_hex(6)}.partial")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with partial.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, partial)
        partial.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        if partial.exists():
            partial.unlink()


def write_text(path: Path, text: str) -> None:
    with atomic(path) as file:
        file.write(text.encode(errors="backslashreplace"))
