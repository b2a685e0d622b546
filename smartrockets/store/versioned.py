"""Small JSON documents that several open games may change at once."""

import atexit
import itertools
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Generic, TypeVar

from pydantic import BaseModel, ValidationError

from smartrockets.errors import InputError, describe
from smartrockets.files import patiently, write_text

VERSION = 1
RETRY_SECONDS = 2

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


def read_document(path: Path, model: type[Model], newest: int, most_megabytes: int) -> Model:
    """Raises OSError, StoreError, or ValidationError for a damaged file."""
    with patiently(lambda: path.open("rb")) as file:
        text = file.read(most_megabytes * 1024**2 + 1)
    if len(text) > most_megabytes * 1024**2:
        raise StoreError(f"{path}: larger than the limit of {most_megabytes} MB")
    check_version(path, text, newest)
    return model.model_validate_json(text)


def first_complaint(error: Exception) -> str:
    if isinstance(error, ValidationError):
        first = error.errors()[0]
        return " ".join([*map(str, first["loc"]), first["msg"]])[:120]
    return (str(error).splitlines() or ["cut short"])[0].strip('"')[:120]


class SharedFile(Generic[Model]):
    """A damaged or newer file is left as it is, and the next free name beside it is used instead.

    One that is only out of reach is waited for: edits are kept, and tried again until they are written.
    """

    def __init__(self, path: Path, model: type[Model], warn: Callable[[str], None]) -> None:
        self._path, self._model, self._warn = path, model, warn
        self._said: set[str] = set()
        self._unsaved: list[Callable[[Model], None]] = []
        self._lock = threading.RLock()
        self._retry: threading.Timer | None = None
        self.value = model()
        self.refresh()

    def _say(self, message: str) -> None:
        if message not in self._said:
            self._said.add(message)
            self._warn(message)

    def _parsed(self, path: Path) -> Model:
        try:
            return read_document(path, self._model, VERSION, most_megabytes=64)
        except ValidationError as error:
            raise StoreError(f"{path}: cannot be read ({first_complaint(error)})") from None

    def _read(self) -> tuple[Path, Model]:
        """The file in use, and what it holds. Raises OSError while that is out of reach."""
        path = self._path
        for spare in itertools.count(2):
            try:
                return path, self._parsed(path)
            except (FileNotFoundError, NotADirectoryError):
                break
            except (StoreError, IsADirectoryError) as error:
                path = self._path.with_stem(f"{self._path.stem}-{spare}")
                self._say(f"{describe(error)}. It is left as it is, and {path.name} is used instead.")
        return path, self._model()

    def spares(self) -> Iterator[Model]:
        """What was written under other names while the file was damaged."""
        for path in sorted(self._path.parent.glob(f"{self._path.stem}-[0-9]*{self._path.suffix}")):
            with suppress(OSError, StoreError):
                yield self._parsed(path)

    def refresh(self) -> None:
        """Take in what other open games have written."""
        with self._lock:
            try:
                self.value = self._edited(self._read()[1])
            except OSError as error:
                self._say(f"Could not read your {self._path.stem}, and will try again: {describe(error)}")
                self._try_again_soon()

    def _edited(self, value: Model) -> Model:
        for edit in self._unsaved:
            edit(value)
        return value

    def update(self, edit: Callable[[Model], None]) -> None:
        """Apply an edit to the file as it is now."""
        with self._lock:
            edit(self.value)
            self._unsaved.append(edit)
            self.save()

    def save(self) -> None:
        """Write the edits that are waiting."""
        from filelock import FileLock

        with self._lock:
            if not self._unsaved:
                return
            try:
                self._path.parent.mkdir(parents=True, exist_ok=True)
                with FileLock(self._path.with_suffix(".lock"), timeout=2):
                    path, value = self._read()
                    write_text(path, self._edited(value).model_dump_json())
                self.value, self._unsaved = value, []
            except OSError as error:
                self._say(f"Could not save your {self._path.stem}, and will try again: {describe(error)}")
                self._try_again_soon()

    def _try_again_soon(self) -> None:
        if self._retry is None:
            atexit.register(self.save)
            self._retry = threading.Timer(RETRY_SECONDS, self._try_again)
            self._retry.daemon = True
            self._retry.start()

    def _try_again(self) -> None:
        with self._lock:
            atexit.unregister(self.save)
            self._retry = None
            self.refresh()
            self.save()
