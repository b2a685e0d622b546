"""A line of text with a caret and a selection, as it is edited. It knows no window."""

import itertools
import unicodedata
from bisect import bisect_left, bisect_right
from functools import lru_cache
from typing import Literal

from uniseg.graphemecluster import grapheme_clusters

from smartrockets.errors import printable

LONGEST = 10_000

Reach = Literal["left", "right", "word left", "word right", "start", "end"]


@lru_cache(maxsize=4)
def caret_places(text: str) -> list[int]:
    """Where the caret may stand: never between a letter and its accent, or inside an emoji."""
    if text.isascii():
        return list(range(len(text) + 1))
    return [0, *itertools.accumulate(map(len, grapheme_clusters(text)))]


def _in_word(text: str, index: int) -> bool:
    """A number such as 0.05 is one word."""
    if text[index] == ".":
        return index > 0 and text[index - 1].isdigit() and text[index + 1 : index + 2].isdigit()
    return unicodedata.category(text[index])[0] in "LMN" or text[index] == "_"


class LineEditor:
    """The selection lies between `anchor` and `caret`. At first it is all, so typing replaces it."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.anchor, self.caret = 0, len(text)

    @property
    def span(self) -> tuple[int, int]:
        return min(self.anchor, self.caret), max(self.anchor, self.caret)

    @property
    def selected(self) -> str:
        return self.text[slice(*self.span)]

    def place(self, caret: int, select: bool = False) -> None:
        self.caret = caret
        if not select:
            self.anchor = caret

    def move(self, reach: Reach, select: bool = False) -> None:
        if self.selected and not select and reach in ("left", "right"):
            self.place(self.span[0] if reach == "left" else self.span[1])
        else:
            self.place(self._reached(reach), select)

    def select_all(self) -> None:
        self.anchor, self.caret = 0, len(self.text)

    def select_word(self, index: int) -> None:
        """The word that a character is in, or the gap between two words."""
        if self.text:
            index = min(index, len(self.text) - 1)
            word = _in_word(self.text, index)
            self.anchor, self.caret = self._run_start(index, word), self._run_end(index, word)

    def insert(self, new: str) -> None:
        """In place of the selection. What would make the line too long is left out."""
        start, stop = self.span
        room = max(LONGEST - len(self.text) + stop - start, 0)
        new = printable(new.strip("\r\n").replace("\r\n", " ")[:room])
        self.text = self.text[:start] + new + self.text[stop:]
        self.place(start + len(new))

    def delete(self, reach: Reach) -> None:
        """The selection, or if there is none, as far as the caret would move."""
        if not self.selected:
            self.move(reach, select=True)
        self.insert("")

    def _reached(self, reach: Reach) -> int:
        places = caret_places(self.text)
        match reach:
            case "left":
                return places[max(bisect_left(places, self.caret) - 1, 0)]
            case "right":
                return places[min(bisect_right(places, self.caret), len(places) - 1)]
            case "word left":
                return self._run_start(self._run_start(self.caret, word=False), word=True)
            case "word right":
                return self._run_end(self._run_end(self.caret, word=False), word=True)
            case "start":
                return 0
            case "end":
                return len(self.text)

    def _run_start(self, place: int, word: bool) -> int:
        while place > 0 and _in_word(self.text, place - 1) == word:
            place -= 1
        return place

    def _run_end(self, place: int, word: bool) -> int:
        while place < len(self.text) and _in_word(self.text, place) == word:
            place += 1
        return place
