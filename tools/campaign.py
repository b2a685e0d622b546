"""Measures the lessons: that each star follows from what its lesson teaches, and what lazy recipes earn.

    uv run python tools/campaign.py [--set-pars] [--jobs N] [LEVEL...]

It prints two Markdown tables, and fails where a lesson breaks one of the campaign's rules.
"""

import argparse
import math
import sys
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

from answers import ANSWERS, RECIPES, TINY
from joblib import Parallel, delayed
from trials import GENERATIONS, Trial, trial

from smartrockets import Level, Settings
from smartrockets.files import write_text
from smartrockets.level.library import lessons
from smartrockets.level.reader import read_level
from smartrockets.level.writer import level_text

PAR_SEEDS, SEEDS = range(201, 216), range(1, 11)
"""Separate, so that a lucky seed cannot both set a par and vouch for it."""
RECIPE_SEEDS = range(1, 4)
POLISH = 20
"""The par time is what the answer reaches so many generations after its first arrival."""
FIRST_WATCHED = "open", "wall"
"""A newcomer has nothing to decide in these, so their par in flights must hold on any seed."""


class Measured(NamedTuple):
    row: str
    recipes: list[str]
    """Those that earn all three stars."""
    faults: list[str]


def clipped(level: Level, recipe: dict[str, Any]) -> Settings:
    """As much of a recipe as the lesson allows."""
    wanted = level.opening_settings.changed(recipe)
    return wanted.changed(
        {name: getattr(level.opening_settings, name) for name in level.outside_lesson(wanted)}
    )


def seeds_that_earn(level: Level, settings: Settings) -> list[int]:
    """For each star."""
    trials = [trial(level, settings, seed, lambda now: now.stars(level)[2]) for seed in SEEDS]
    return [sum(each.stars(level)[star] for each in trials) for star in range(3)]


def _arrivals(level: Level, settings: Settings) -> list[Trial]:
    return [trial(level, settings, seed, lambda now: now.arrived) for seed in SEEDS]


def earns_every_star(level: Level, settings: Settings, seed: int) -> bool:
    def decided(now: Trial) -> bool:
        return all(now.stars(level)) or min(now.flown, now.flights) > level.par.flights

    return all(trial(level, settings, seed, decided).stars(level))


def _rounded_up(flights: float) -> int:
    step = 10 ** (len(str(int(flights))) - 2)
    return math.ceil(flights / step) * step


def _third_par(level: Level, answer: Settings, trials: dict[int, Trial], figure: str) -> float:
    """What 12 of the 15 trials have reached, or more if 14 cannot reach that by going on."""
    goal = sorted(getattr(each, figure) for each in trials.values())[-4]
    final = [trial(level, answer, seed, lambda now: getattr(now, figure) <= goal) for seed in trials]
    reached = max(goal, sorted(getattr(each, figure) for each in final)[-2])
    return min(math.ceil(1.03 * reached * 20) / 20, level.flight_time)


def with_pars(level: Level, answer: Settings, slack: float) -> Level:
    """The level with the pars and the references that its answer achieves."""
    flown, polish, third = level, POLISH, "time"
    if level.par.fuel is not None:  # a swarm saves fuel slowly, and only until it meets the par
        flown, polish, third = level.but(par={"fuel": 0}), GENERATIONS, "fuel"
    trials = {seed: trial(flown, answer, seed, lambda now: now.since_arrival >= polish) for seed in PAR_SEEDS}
    by_flights = sorted(trials.values(), key=lambda each: each.flights)
    flights = _rounded_up(slack * by_flights[-2].flights)
    fastest = trial(flown, answer, min(trials, key=lambda seed: trials[seed].time), lambda _: False)
    known = dict.fromkeys((each.flights, round(each.time, 2)) for each in [*by_flights[:12:3], fastest])
    return level.but(
        par={"flights": flights, third: _third_par(flown, answer, trials, third)},
        references=[{"flights": flights, "time": time} for flights, time in known],
    )


def _row(name: str, level: Level, trials: list[Trial], stars: list[int], unaided: int) -> str:
    par = level.par
    cells = (
        f"`{name}`",
        ", ".join(f"{setting} {value}" for setting, value in ANSWERS[name].items()).replace(" True", ""),
        f"{median(each.flights for each in trials):,.0f}",
        f"{par.flights:,}, " + (f"{par.time:g} s" if par.fuel is None else f"{par.fuel:g} s of fuel"),
        ", ".join(map(str, stars)),
        str(unaided),
    )
    return f"| {' | '.join(cells)} |"


def measure(name: str, level: Level) -> Measured:
    opening, changes = level.opening_settings, ANSWERS[name]
    answer = opening.changed(changes)
    stars = seeds_that_earn(level, answer)
    unaided = sum(earns_every_star(level, opening, seed) for seed in SEEDS)
    recipes = [
        title
        for title, recipe in RECIPES.items()
        if sum(earns_every_star(level, clipped(level, recipe), seed) for seed in RECIPE_SEEDS) >= 2
    ]
    solved = all(each.arrived for each in _arrivals(level, Settings.preset("pathfinder")))
    rules = {
        "the answer is outside the lesson": not level.outside_lesson(answer),
        "the answer earns a star on fewer than 8 seeds": min(stars) >= 8,
        "every star comes without the answer": not changes or unaided <= 4,
        "a tiny population stands in for the answer": TINY not in recipes or set(changes) <= {"population"},
        "Pathfinder misses a seed": solved,
    }
    faults = [f"{name}: {fault}" for fault, holds in rules.items() if not holds]
    return Measured(_row(name, level, _arrivals(level, answer), stars, unaided), recipes, faults)


def _measure_file(path: Path, set_pars: bool) -> Measured:
    level = read_level(path)
    if set_pars:
        slack = 2.2 if path.stem in FIRST_WATCHED else 1.1
        level = with_pars(level, level.opening_settings.changed(ANSWERS[path.stem]), slack)
        write_text(path, level_text(level))
    return measure(path.stem, level)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("levels", nargs="*")
    parser.add_argument("--set-pars", action="store_true", help="Write pars and references into the levels.")
    parser.add_argument("--jobs", type=int, default=-1, help="The cores to use. By default, all.")
    args = parser.parse_args()
    if unknown := set(args.levels) - set(ANSWERS):
        parser.error(f"no answer is listed for {', '.join(sorted(unknown))}")
    paths = [path for path in lessons().levels if path.stem in (args.levels or ANSWERS)]
    print("| Level | Answer | Flights | Par | Stars 1, 2, 3 | All three as it opens |\n" + "|---" * 6 + "|")
    results = []
    for result in Parallel(args.jobs, return_as="generator")(
        delayed(_measure_file)(path, args.set_pars) for path in paths
    ):
        print(result.row, flush=True)
        results.append(result)
    print(f"\n| Recipe | Three stars, of {len(paths)} lessons | Which |\n|---|---|---|")
    for title in RECIPES:
        won = [path.stem for path, result in zip(paths, results) if title in result.recipes]
        print(f"| {title} | {len(won)} | {', '.join(won)} |")
    sys.exit("\n".join(fault for result in results for fault in result.faults) or None)


if __name__ == "__main__":
    main()
