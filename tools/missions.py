"""Measures the bundled missions, prints the table for docs/missions.md, and fails where a rule is broken.

    python -m tools.missions [NAME...] [--set-pars]

Results are kept in the temporary folder, under a digest of the level and of the code that flies it.
"""

import argparse
import json
import math
import random
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from smartrockets import Level, Run, launch, load_level
from smartrockets.files import digest, write_text
from smartrockets.level.layouts import read_pieces, with_pieces
from smartrockets.level.library import find_pack
from smartrockets.level.model import Par, Reference
from smartrockets.level.writer import level_text
from smartrockets.training.launching import MAJORITY, SEEDS, generations_of
from tools import lazy_layouts
from tools.lazy_layouts import RECIPES, Pieces

ROOT = Path(__file__).parent.parent
SOLUTIONS = ROOT / "tests" / "solutions"
RECORDS = SOLUTIONS / "record", SOLUTIONS / "lucky"
"""The fastest layouts known, and lean ones that win only by luck. They are references, and set no par."""
CACHE = Path(tempfile.gettempdir()) / "smartrockets-missions"

RANDOM_LAYOUTS, NUDGES = 4, 6
NUDGE_PX, NUDGE_DEGREES = 5, 2
INTRODUCTIONS = (
    "first_light",
    "switchback",
    "mirage",
    "riptide",
    "pothole",
    "ski_jump",
    "lodestone",
    "keycard",
    "lottery",
)
"""Each shows what a piece does or what a star takes, so a recipe may win it."""
INVENTIONS = {"Plugs": "Sluice"}
"""A recipe that players learn from a mission, whose whole idea it is."""
SLACK = 1.04
"""The par in time is the fastest solution's, times this."""


@cache
def _code() -> str:
    packages = "evolution", "fitness", "flight", "optimisers"
    files = [path for name in packages for path in sorted((ROOT / "smartrockets" / name).rglob("*.py"))]
    files.append(ROOT / "smartrockets" / "level" / "pieces.py")
    return digest("".join(path.read_text("utf-8") for path in files))


def _remembered(measure: Callable[[Level], Any], level: Level) -> Any:
    facts = measure.__name__, _code(), level_text(level.course()), level.opening_settings, level.budget
    path = CACHE / digest(repr(facts))
    if not path.exists():
        CACHE.mkdir(exist_ok=True)
        write_text(path, json.dumps(measure(level)))
    return json.loads(path.read_text("utf-8"))


def arrives_mostly(level: Level, within: float = math.inf) -> bool:
    """Whether a launch wins, in so many seconds of flight. It stops as soon as that is known."""
    results: list[bool] = []
    for seed in SEEDS:
        run, arrived = Run(level, seed=seed, workers=1), False
        while run.generation < generations_of(level) and not arrived:
            run.step()
            arrived = run.champion.arrived and run.champion.time <= within
        results.append(arrived)
        if results.count(arrived) == MAJORITY:
            break
    return results[-1]


def _medians(level: Level) -> dict[str, Any]:
    result = launch(level, workers=1)
    return {"pieces": result.pieces, "time": round(result.time or 0, 2), "flights": result.flights}


def wins(level: Level, pieces: Pieces) -> bool:
    return bool(_remembered(arrives_mostly, with_pieces(level, pieces)))


def score(level: Level, pieces: Pieces) -> Reference | None:
    """None for a lost launch."""
    return Reference(**_remembered(_medians, with_pieces(level, pieces))) if wins(level, pieces) else None


def stars(level: Level, scores: Iterable[Reference | None]) -> set[int]:
    """The numbers of the stars that some launches earn between them."""
    earned = set()
    for each in filter(None, scores):
        earned.add(1)
        if each.pieces <= (level.par.pieces or 0):
            earned.add(2)
        if each.time <= (level.par.time or 0):
            earned.add(3)
    return earned


def solutions(name: str) -> list[Pieces]:
    """The one with the fewest pieces, and then the others."""
    paths = [SOLUTIONS / f"{name}.json", *sorted(SOLUTIONS.glob(f"*/{name}.json"))]
    return [read_pieces(path) for path in paths if path.parent not in RECORDS]


def records(name: str) -> list[Pieces]:
    return [read_pieces(path) for folder in RECORDS for path in folder.glob(f"{name}.json")]


def nudged(level: Level, pieces: Pieces, seed: int) -> Pieces:
    """Every piece moved NUDGE_PX in some direction, and turned a little."""
    rng = random.Random(seed)
    while True:
        moved = [dict(each) for each in pieces]
        for each in moved:
            if "center" in each:
                place = complex(*each["center"]) + NUDGE_PX * 1j ** rng.uniform(0, 4)
                each["center"] = [place.real, place.imag]
            if "angle" in each:
                each["angle"] += rng.uniform(-NUDGE_DEGREES, NUDGE_DEGREES)
        if lazy_layouts.fits(level, moved):
            return moved


@dataclass(frozen=True)
class Row:
    level: Level
    solved: list[Reference | None]
    won_empty: bool
    lazy: dict[str, set[int]]
    """The stars that each recipe takes."""
    spares_are_fast: bool
    """Whether the third star goes to the fewest pieces with the rest thrown in."""
    random_wins: int
    nudged_wins: int

    @classmethod
    def measured(cls, path: Path) -> "Row":
        level, known = load_level(path), solutions(path.stem)
        lazy = {
            name: stars(level, (score(level, pieces) for pieces in lazy_layouts.tried(recipe, level)))
            for name, recipe in RECIPES.items()
        }
        with_spares = (score(level, pieces) for pieces in lazy_layouts.with_the_spares(level, known[0]))
        return cls(
            level,
            [score(level, pieces) for pieces in known],
            wins(level, []),
            lazy,
            3 in stars(level, with_spares),
            sum(wins(level, lazy_layouts.at_random(level, seed)) for seed in range(RANDOM_LAYOUTS)),
            sum(wins(level, nudged(level, known[seed % len(known)], seed)) for seed in range(NUDGES)),
        )

    def cells(self, introduction: bool) -> list[str]:
        lazy = [" ".join(map(str, sorted(earned))) or "-" for earned in self.lazy.values()]
        spares = "3" if self.spares_are_fast else "-"
        name = f"*{self.level.name}*" if introduction else self.level.name
        return [name, *lazy, spares, str(self.random_wins), str(self.nudged_wins)]

    def faults(self, introduction: bool) -> Iterator[str]:
        if None in self.solved or stars(self.level, self.solved) != {1, 2, 3}:
            yield "a solution loses, or a star has none"
        if self.won_empty:
            yield "it is won with no pieces"
        if not introduction:
            for name, earned in self.lazy.items():
                if earned and INVENTIONS.get(name) != self.level.name:
                    yield f'"{name}" wins it'
            if self.spares_are_fast:
                yield "spare pieces take the third star"
        if self.random_wins > RANDOM_LAYOUTS / 2:
            yield "random pieces mostly win"
        if self.nudged_wins < NUDGES * 2 / 3:
            yield "a nudge loses too often"


def _faults_of_the_pack(rows: list[Row]) -> Iterator[str]:
    if (won := sum(bool(row.lazy["Line"]) for row in rows)) > 2:
        yield f"the straight line wins {won} missions"
    if sum(row.nudged_wins for row in rows) < 0.9 * NUDGES * len(rows):
        yield "nudges change more than a tenth of the verdicts"


def set_pars(path: Path) -> None:
    level, known = load_level(path), solutions(path.stem)
    scores = list(filter(None, (score(level, pieces) for pieces in known)))
    if scores:
        time = math.ceil(min(each.time for each in scores) * SLACK * 20) / 20
        par = Par(pieces=min(each.pieces for each in scores), time=time)
        scores += filter(None, (score(level, pieces) for pieces in records(path.stem)))
        references = sorted(scores, key=lambda each: -each.time)
        write_text(path, level_text(level.but(par=par, references=references, answer=known[0])))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME")
    parser.add_argument(
        "--set-pars", action="store_true", help="First set pars, references and answers, by the solutions."
    )
    args, pack = parser.parse_args(), find_pack("missions")
    assert pack
    headings = ["Mission", *RECIPES, "Spares", "Random", "Nudged"]
    print(f"| {' | '.join(headings)} |\n{'|---' * len(headings)}|")
    rows, faults = [], []
    for path in pack.levels:
        if args.names and path.stem not in args.names:
            continue
        if args.set_pars:
            set_pars(path)
        introduction = path.stem in INTRODUCTIONS
        rows.append(row := Row.measured(path))
        print(f"| {' | '.join(row.cells(introduction))} |", flush=True)
        faults += [f"{path.stem}: {fault}" for fault in row.faults(introduction)]
    if not args.names:
        faults += _faults_of_the_pack(rows)
    for fault in faults:
        print(fault, file=sys.stderr)
    return int(bool(faults))


if __name__ == "__main__":
    sys.exit(main())
