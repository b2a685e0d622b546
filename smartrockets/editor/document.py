"""A level being edited: its undo history, and its file."""

import secrets
from pathlib import Path
from typing import Self

from smartrockets.editor.undo import Undoable
from smartrockets.errors import InputError, printable
from smartrockets.files import unused_path
from smartrockets.level import Level, LevelError, syntax
from smartrockets.level.export import write_level_file
from smartrockets.level.library import is_read_only, own_folder
from smartrockets.level.reader import parse_level, read_text
from smartrockets.level.schema import SCHEMA_ADDRESS, shareable_address, supply_schema
from smartrockets.level.writer import level_text

_NO_NAME = "My level"


class ConflictError(InputError):
    """Saving would destroy something. It takes `overwrite` to go ahead."""


class Document(Undoable[Level]):
    def __init__(self, level: Level, path: Path | None = None, text: str | None = None) -> None:
        super().__init__(level)
        self.path = path
        self.text = text
        """What the file held when it was last read or written."""
        self.saved = level
        self.key = secrets.token_hex(6)

    @classmethod
    def blank(cls, path: Path | None = None) -> Self:
        ends = {"start": (100, 360), "target": {"center": (1180, 360)}}
        return cls(Level.model_validate({"name": printable(path.stem) if path else _NO_NAME, **ends}), path)

    @classmethod
    def open(cls, path: Path) -> Self:
        text = read_text(path)
        document = cls(parse_level(text, str(path), path.stem, draft=True), path, text)
        if SCHEMA_ADDRESS in text and not is_read_only(path):
            supply_schema(path)
        return document

    @property
    def level(self) -> Level:
        return self.value

    @property
    def dirty(self) -> bool:
        return self.level is not self.saved and self.level != self.saved

    @property
    def unnamed(self) -> bool:
        """It has no file, and still the name that every new level gets."""
        return self.path is None and self.level.name == _NO_NAME

    def reload(self, level: Level, text: str) -> None:
        """Take in a change made outside. It can be undone like any other."""
        self.commit(level)
        self.saved, self.text = self.level, text

    def adopt(self, other: "Document") -> None:
        """Become the document of another's file."""
        self.commit(other.level)
        self.path, self.text, self.saved = other.path, other.text, self.level

    def copy_path(self) -> Path:
        """A free name: beside the file, or in the player's own folder."""
        if self.path is None:
            return unused_path(own_folder(), self.level.name, ".json")
        folder = own_folder() if is_read_only(self.path) else self.path.parent
        return unused_path(folder, f"{self.path.stem} copy", ".json")

    def save(self, path: Path | None = None, *, overwrite: bool = False) -> Path:
        path = path or self.path
        if path is None or is_read_only(path):
            path = self.copy_path()
        if not overwrite and path.exists():
            self._refuse_loss(path)
        text = level_text(self.level, self._schema())
        write_level_file(path, text)
        self.path, self.text, self.saved = path, text, self.level
        return path

    def _schema(self) -> str | None:
        if self.text is None:
            return SCHEMA_ADDRESS
        return shareable_address(syntax.parse(self.text).get("$schema"))

    def _refuse_loss(self, path: Path) -> None:
        if self.text is None or self.path is None or path.resolve() != self.path.resolve():
            raise ConflictError(f"{path.name} already exists.")
        try:
            unchanged = read_text(path) == self.text
        except LevelError:
            unchanged = False
        if not unchanged:
            raise ConflictError(f"{path.name} was changed outside the editor.")
        if syntax.has_comments(self.text):
            raise ConflictError(f"{path.name} has comments, which saving would remove.")
