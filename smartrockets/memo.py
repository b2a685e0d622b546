"""Remembering one result."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

Result = TypeVar("Result")


class Memo(Generic[Result]):
    """Calls a function again only when it is given other arguments than last time.

    Only floats and tuples are compared by value. Anything else must be the same object, because to hash or
    compare a level with thousands of parts in every frame, as `lru_cache` would, is slow.
    """

    def __init__(self, function: Callable[..., Result]) -> None:
        self._function = function
        self._last: tuple[tuple[Any, ...], Result] | None = None

    def __call__(self, *arguments: Any) -> Result:
        if self._last is None or not same_arguments(arguments, self._last[0]):
            self._last = arguments, self._function(*arguments)
        return self._last[1]


def same_arguments(new: tuple[Any, ...], old: tuple[Any, ...]) -> bool:
    return all(a is b or (isinstance(a, float | tuple) and a == b) for a, b in zip(new, old))
