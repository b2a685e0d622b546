"""Calling a user's code, so that whatever goes wrong is told by its file and line."""

import sys
import traceback
from collections.abc import Callable
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

import numpy as np

from smartrockets.arrays import Array
from smartrockets.errors import InputError


class PluginError(InputError):
    """A plug-in failed, gave an answer that cannot be used, or is missing."""


def failure(error: BaseException, file: str) -> PluginError:
    """An error as one line, at the last place in `file` that it passed through."""
    lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == file]
    message = str(error)
    if isinstance(error, SyntaxError) and error.filename == file:
        lines, message = [error.lineno], error.msg
    place = f"{Path(file).name}, line {lines[-1]}" if lines else Path(file).name
    kind = "" if isinstance(error, InputError) else f"{type(error).__name__}: "
    return PluginError(f"{place}: {kind}{' '.join(message.split())[:300]}")


class Guarded:
    """One function or method of a user's."""

    def __init__(self, function: Callable[..., Any], title: str) -> None:
        self._function, self._title = function, title
        called = function.__init__ if isinstance(function, type) else function  # type: ignore[misc]
        code = getattr(called, "__code__", None)
        self._file: str = code.co_filename if code else title
        self._line: int = code.co_firstlineno if code else 1

    def __call__(self, *arguments: Any) -> Any:
        try:
            with redirect_stdout(sys.stderr):  # a print must not spoil the output of --json
                return self._function(*arguments)
        except (Exception, SystemExit) as error:
            if error.__traceback__ and error.__traceback__.tb_next is None:  # it was never entered
                raise self.complaint(f"could not be called: {error}") from error
            raise failure(error, self._file) from error

    def complaint(self, text: str) -> PluginError:
        return PluginError(f"{Path(self._file).name}, line {self._line}: {self._title} {text}")

    def array(self, shape: tuple[int, ...], *arguments: Any) -> Array:
        """Call it, and return a copy of its answer, which must be finite numbers of that shape."""
        answer = self(*arguments)
        try:
            values = np.array(answer)
        except ValueError:
            raise self.complaint(f"returned rows of different lengths; expected shape {shape}") from None
        if values.dtype.kind not in "fiub":
            raise self.complaint(f"returned {answer!r:.40}; expected real numbers of shape {shape}")
        if values.shape != shape:
            raise self.complaint(f"returned shape {values.shape}; expected {shape}")
        if not np.isfinite(values).all():
            raise self.complaint("returned NaN or infinity")
        return values
