"""Evolving a phrase. A gene is one character, so the genome is the thing itself."""

from dataclasses import dataclass

import numpy as np

from smartrockets.arrays import Array
from smartrockets.demos.demo import Demo
from smartrockets.errors import InputError, printable
from smartrockets.evolution import Breeding, IntegerGenes, Scores
from smartrockets.evolution.options import Option

DEFAULT_PHRASE = "To be or not to be."
MAX_LENGTH = 500
_ASCII = [chr(code) for code in range(32, 127)]


@dataclass(frozen=True)
class TextSettings(Breeding):
    sharpness: float = Option(
        "number", "Sharpness", "Each right letter counts e to this power.", 0.01, 100
    ).declare(1.5)


def checked_phrase(phrase: str) -> str:
    if not 0 < len(phrase) <= MAX_LENGTH:
        raise InputError(f"the phrase has {len(phrase):,} characters; type from 1 to {MAX_LENGTH}")
    if printable(phrase) != phrase:
        raise InputError("the phrase has a tab, a line break or a control character; type printable text")
    return phrase


def settings_for(phrase: str) -> TextSettings:
    """The defaults: about one mutation in each child."""
    return TextSettings(mutation=float(f"{1 / max(len(phrase), 2):.2g}"))


class TextRun(Demo[TextSettings]):
    def __init__(self, phrase: str, settings: TextSettings | None = None, seed: int | None = None) -> None:
        self.phrase = checked_phrase(phrase)
        self.alphabet = sorted({*_ASCII, *phrase})
        self.goal = np.array([self.alphabet.index(character) for character in phrase], np.int32)
        super().__init__(
            IntegerGenes(len(self.alphabet)), len(phrase), settings or settings_for(phrase), seed
        )

    def spell(self, genome: Array) -> str:
        return "".join(self.alphabet[gene] for gene in genome.tolist())

    def score(self, genomes: Array) -> Scores:
        right = np.count_nonzero(genomes == self.goal, axis=1)
        share, weight = right / len(self.goal), np.exp(self.settings.sharpness * (right - right.max()))
        return Scores(fitness=share, weight=weight, rank=share, cost=np.where(share == 1, 0, np.nan))

    @property
    def solved(self) -> bool:
        return self.best_rank == 1

    finished = solved

    @property
    def result(self) -> str:
        return self.spell(self.best)
