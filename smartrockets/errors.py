"""Errors that a player can mend."""

import re
from collections.abc import Iterable
from difflib import get_close_matches

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


class InputError(ValueError):
    """Something that the player typed or stored cannot be used. The message says why."""


def suggestion(word: object, known: Iterable[str]) -> str:
    """The remedy for an unknown word: the nearest known one, or else all of them."""
    known = list(known)
    close = get_close_matches(str(word).lower()[:80], known, n=1)
    return f'did you mean "{close[0]}"?' if close else f"expected one of: {', '.join(known)}"


def describe(error: Exception) -> str:
    """An error as a line for the player, without Python's error numbers."""
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return str(error)


def counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def printable(text: str) -> str:
    """One line of a user's text, with nothing in it that a terminal or a font would act on."""
    return _CONTROLS.sub(lambda found: " " if found[0].isspace() else "\ufffd", text)
