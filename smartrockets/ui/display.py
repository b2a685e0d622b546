"""Tells a machine that cannot open a window from a fault of the game's own."""

from collections.abc import Iterator
from contextlib import contextmanager


class NoDisplayError(Exception):
    """The display or its OpenGL context could not be opened."""


@contextmanager
def asking_the_driver() -> Iterator[None]:
    """Each platform's driver fails in its own way, so nothing but calls to it may stand in here."""
    try:
        yield
    except Exception as error:
        raise NoDisplayError(error) from error


def load_driver() -> None:
    with asking_the_driver():
        import arcade  # noqa: F401  (it loads the system's OpenGL libraries)
