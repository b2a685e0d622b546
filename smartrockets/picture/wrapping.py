"""Breaking a paragraph into lines, in any script."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache

from uniseg.graphemecluster import grapheme_clusters
from uniseg.linebreak import line_break_units

_WRITTEN_BEFORE_THEIR_CONSONANT = frozenset("เแโใไເແໂໃໄ")
"""Vowels of Thai and Lao, on which a line must not end."""
_WORD = re.compile(r"[^ \t\r\n]+(?: \d+\.(?!\S)|(?<=\d) (?:s|px|px/s)[.,;:)]*(?!\S))?")
"""With a number's unit, or a number that ends a sentence: neither should begin a line."""


@lru_cache(maxsize=1024)
def _units(word: str) -> list[str]:
    """The parts between which Unicode allows a break, such as the characters of Chinese and Japanese."""
    return [word] if word.isascii() else list(line_break_units(word))


def _letters(unit: str) -> Iterator[str]:
    """Each with its marks."""
    letter = ""
    for cluster in grapheme_clusters(unit):
        letter += cluster
        if cluster not in _WRITTEN_BEFORE_THEIR_CONSONANT:
            yield letter
            letter = ""
    yield letter


def _pieces(text: str, fits: Callable[[str], bool]) -> Iterator[str]:
    """What is kept together on a line. A unit longer than a line, such as a Thai sentence, is not."""
    for word in _WORD.findall(text):
        for unit in _units(word + " "):
            if fits(unit.rstrip()):
                yield unit
            else:
                yield from _letters(unit)


def wrap(text: str, fits: Callable[[str], bool], most: int) -> list[str]:
    """At most so many lines, of which the last takes all that is left."""
    lines = [""]
    for piece in _pieces(text, fits):
        if lines[-1] and len(lines) < most and not fits((lines[-1] + piece).rstrip()):
            lines.append(piece)
        else:
            lines[-1] += piece
    return [line.rstrip() for line in lines]
