"""The generated levels on which pilots are taught and tested."""

from collections.abc import Sequence
from functools import cache
from random import Random

from numpy.random import Generator

from smartrockets.level import Level, generate
from smartrockets.level.generate.twists import TWISTS, other_rocket

TRAINING_KINDS = "warren", "rooms", "caves", "traps", "rubble", "maze", "fences", "asteroids"
TUNING_KINDS = ("rings",)
"""Never trained on, but the pilots' design was chosen with them in view."""
HELD_OUT_KINDS = "honeycomb", "tunnels", "town"
"""Used for neither training nor tuning."""

_LESSON_KINDS = (*TRAINING_KINDS, *TRAINING_KINDS[:5], *TRAINING_KINDS[:2])
"""Those that pilots find harder come up more often."""
_SIZES = (1280, 720), (1280, 720), (900, 900), (720, 1100), (1000, 600), (1600, 900), (1500, 1200)
_OTHER_ROCKETS, _TWISTED = 0.25, 0.55
"""The shares of lessons that have another rocket, and a twist."""
_LESSON_TWISTS = *TWISTS, "moving parts", "moving parts", "gates"
LESSON_TIME, EXAM_TIME = 30, 60
_TEST_LEVELS = 18


def varied(kind: str, seed: int, twist: str = "", flight_time: float = EXAM_TIME) -> Level:
    """A level of some kind, of any size and difficulty, at times for an unusual rocket."""
    rng = Random(f"{kind} {seed}")
    level = generate.KINDS[kind](seed, rng.randint(2, 9), rng.choice(_SIZES))
    if rng.random() < _OTHER_ROCKETS:
        level = other_rocket(rng, level)
    if twist:
        level = TWISTS[twist](rng, level)
    return level.but(flight_time=flight_time)


def lesson_seeds(rng: Generator, count: int) -> list[int]:
    """Far above the seeds of any exam's levels."""
    return rng.integers(2**32, 2**40, count).tolist()


def lesson(seed: int) -> Level:
    rng = Random(seed)
    twist = rng.choice(_LESSON_TWISTS) if rng.random() < _TWISTED else ""
    return varied(rng.choice(_LESSON_KINDS), seed, twist, LESSON_TIME)


def exam_levels(kinds: Sequence[str], count: int, twists: Sequence[str] = ("",)) -> list[Level]:
    """The same levels each time. None of them is ever a lesson."""
    return [
        varied(kinds[seed % len(kinds)], seed, twists[seed // len(kinds) % len(twists)])
        for seed in range(count)
    ]


@cache
def test_levels() -> list[Level]:
    """Those on which a school charts its progress."""
    return exam_levels(TRAINING_KINDS + TUNING_KINDS, _TEST_LEVELS)
