"""Tells a machine that cannot open a window from a fault of the game's own."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

NO_DISPLAY = "there is no display to open a window on."
NO_OPENGL = (
    "the game needs OpenGL 3.3, so install the latest driver for your graphics card or, in a virtual machine"
    " or a remote desktop, turn on 3D acceleration."
)


class NoWindowError(Exception):
    """The display or its OpenGL context could not be opened."""


@contextmanager
def asking_the_driver(advice: str) -> Iterator[None]:
    """Each platform's driver fails in its own way, so nothing but calls to it may stand in here."""
    try:
        yield
    except Exception as error:
        raise NoWindowError(f"{advice}\nThe system said: {error}") from error


def load_driver() -> None:
    if sys.platform == "linux" and not os.environ.get("DISPLAY"):
        raise NoWindowError(NO_DISPLAY)
    with asking_the_driver(NO_OPENGL):
        import arcade  # noqa: F401  (it loads the system's OpenGL libraries)
