"""A value with a history to undo and redo."""

from typing import Generic, TypeVar

Value = TypeVar("Value")


class Undoable(Generic[Value]):
    def __init__(self, first: Value) -> None:
        self._values, self._at = [first], 0

    @property
    def value(self) -> Value:
        return self._values[self._at]

    def commit(self, value: Value) -> None:
        """Make an edit, as one step of undo."""
        if value != self.value:
            self._at += 1
            self._values[self._at :] = [value]

    @property
    def can_undo(self) -> bool:
        return self._at > 0

    @property
    def can_redo(self) -> bool:
        return self._at < len(self._values) - 1

    def undo(self) -> None:
        if self.can_undo:
            self._at -= 1

    def redo(self) -> None:
        if self.can_redo:
            self._at += 1
