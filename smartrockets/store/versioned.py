"""Small JSON documents that several open games may change at once."""

import itertools
import os
from collections.abc import Callable
from pathlib import Path
from typing import Generic, TypeVar

from pydantic import BaseModel, ValidationError

from smartrockets.errors import InputError, describe
from smartrockets.files import write_text

VERSION = 1
MAX_BYTES = 64 * 1024**2

Model = TypeVar("Model", bound=BaseModel)


class StoreError(InputError):
    """A stored file is damaged, too large, or from a newer release."""


class Stored(BaseModel, defer_build=True):
    """Base of every stored document. Built on first use, since most commands need none."""


class _Versioned(Stored):
    version: int


def check_version(path: Path, text: bytes, newest: int) -> None:
    if (version := _Versioned.model_validate_json(text).version) > newest:
        raise StoreError(f"{path}: made by a newer Smart Rockets (format {version}); update to open it")


def first_complaint(error: Exception) -> str:
    if isinstance(error, ValidationError):
        first = error.errors()[0]
        return " ".join([*map(str, first["loc"]), first["msg"]])[:120]
    return (str(error).splitlines() or ["cut short"])[0].strip('"')[:120]


class SharedFile(Generic[Model]):
    """A file that cannot be read is left as it is, and the next free name beside it is used instead."""

    def __init__(self, path: Path, model: type[Model], warn: Callable[[str], None]) -> None:
        self._path, self._model, self._warn = path, model, warn
        self._said: set[str] = set()
        self._unsaved: list[Callable[[Model], None]] = []
        self.value = self._read()[1]

    def _say(self, message: str) -> None:
        if message not in self._said:
            self._said.add(message)
            self._warn(message)

    def _read(self) -> tuple[Path, Model]:
        path = self._path
        for spare in itertools.count(2):
            try:
                with path.open("rb") as file:
                    if len(text := file.read(MAX_BYTES + 1)) > MAX_BYTES:
                        raise StoreError(f"{path}: larger than the limit of 64 MB")
                check_version(path, text, VERSION)
                return path, self._model.model_validate_json(text)
            except (FileNotFoundError, NotADirectoryError):
                break
            except StoreError as error:
                fault = str(error)
            except (OSError, ValueError) as error:
                fault = f"{path}: cannot be read ({first_complaint(error)})"
            if not os.path.lexists(path):  # the folder itself is out of reach
                break
            path = self._path.with_stem(f"{self._path.stem}-{spare}")
            self._say(f"{fault}. It is left as it is, and {path.name} is used instead.")
        return path, self._model()

    def refresh(self) -> None:
        """Take in what other open games have written."""
        if not self._unsaved:
            self.value = self._read()[1]

    def update(self, edit: Callable[[Model], None]) -> None:
        """Apply an edit to the file as it is now. One that cannot be written is tried again with the next."""
        from filelock import FileLock

        edit(self.value)
        self._unsaved.append(edit)
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(self._path.with_suffix(".lock"), timeout=2):
                path, value = self._read()
                for pending in self._unsaved:
                    pending(value)
                write_text(path, value.model_dump_json())
            self.value, self._unsaved = value, []
        except OSError as error:
            self._say(f"Could not save your {self._path.stem}: {describe(error)}")
