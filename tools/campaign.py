"""Measures the lessons: that each star follows from what its lesson teaches, and what lazy recipes earn.

    uv run python tools/campaign.py [--set-pars] [--set-seeds] [--jobs N] [LEVEL...]

It prints two Markdown tables, and fails where a lesson breaks one of the campaign's rules.
"""

import argparse
import math
import sys
from pathlib import Path
from typing import NamedTuple

from answers import ANSWERS, RECIPES, Answer, Changes
from joblib import Parallel, delayed
from trials import GENERATIONS, Trial, earns_second_star, earns_third_star, first_arrival, trial

from smartrockets import Level, Settings
from smartrockets.files import write_text
from smartrockets.level.library import lessons
from smartrockets.level.reader import read_level
from smartrockets.level.writer import level_text
from smartrockets.settings import WHO_FLIES

PAR_SEEDS, SEEDS = range(201, 216), range(1, 11)
"""Separate, so that a lucky seed cannot both set a par and vouch for it."""
RECIPE_SEEDS = range(1, 4)
POLISH = 20
"""With no `par.within`, the par time is what the answer reaches so many generations after it arrives."""
LUCKY_SEEDS = 2
"""On more than so many, a star that comes by waiting is not luck."""


class Measured(NamedTuple):
    row: str
    recipes: set[tuple[str, str]]
    """Those that earn all three stars, each with the setting that it was begun from."""
    faults: list[str]


def _order(recipe: Changes) -> list[str]:
    """The settings that a recipe names, and then those that its preset sets."""
    names = dict.fromkeys((*recipe, *Settings.options()))
    return [name for name in names if name not in ("preset", *WHO_FLIES)]


def clipped(level: Level, recipe: Changes, first: str) -> Settings:
    """As much of a recipe as the lesson allows, taking its settings in turn from the `first`."""
    settings, names = level.opening_settings, _order(recipe)
    wanted, start = settings.changed(recipe), names.index(first)
    for name in names[start:] + names[:start]:
        if not level.outside_lesson(more := settings.changed({name: getattr(wanted, name)})):
            settings = more
    return settings


def _runs_of(level: Level, answer: Answer) -> tuple[Settings, Settings]:
    """The settings for the second star, and those for the third."""
    opening = level.opening_settings
    return opening.changed(answer.changes), opening.changed(answer.for_speed or answer.changes)


def seeds_that_earn(level: Level, answer: Answer) -> list[int]:
    """For each star."""
    soon, fast = _runs_of(level, answer)
    third = sum(
        earns_third_star(level, fast, seed) for seed in SEEDS
    )  # the longest runs first, for the cache
    first = sum(first_arrival(level, soon, seed).arrived for seed in SEEDS)
    return [first, sum(earns_second_star(level, soon, seed) for seed in SEEDS), third]


def earns_every_star(level: Level, settings: Settings, seed: int) -> bool:
    return earns_second_star(level, settings, seed) and earns_third_star(level, settings, seed)


def parts_of(level: Level, answer: Answer) -> list[Settings]:
    """The answer with each of its changes left out in turn, where it has several."""
    soon, _ = _runs_of(level, answer)
    spent = level.changes_spent(soon) if level.adjustable else []
    return [level.with_own(soon, [name]) for name in spent] if len(spent) > 1 else []


def does_as_well(level: Level, answer: Answer, part: Settings, seed: int) -> bool:
    """It earns the stars that the answer's first run is for."""
    return (earns_second_star if answer.for_speed else earns_every_star)(level, part, seed)


def clicks(level: Level) -> list[Settings]:
    """What one thoughtless change gives: a switch turned on, another option, or 50 rockets."""
    opening, changes = level.opening_settings, list[Changes]()
    for name in level.adjustable or ():
        option, value = opening.options()[name], getattr(opening, name)
        if option.kind == "choice":
            changes += [{name: choice} for choice in option.choices]
        elif option.kind in ("switch", "share") and not value:
            changes.append({name: option.kind == "switch" or getattr(Settings, name)})
        elif name == "population":
            changes.append({name: 50})
    return [settings for settings in map(opening.changed, changes) if settings != opening]


def is_true_to_the_lesson(level: Level, answer: Answer, seed: int) -> bool:
    """The answer earns every star and needs each change. Waiting earns one, the tempting choice not all."""
    opening, (soon, fast) = level.opening_settings, _runs_of(level, answer)
    return (
        earns_second_star(level, soon, seed)
        and not earns_second_star(level, opening, seed)
        and earns_third_star(level, fast, seed)
        and not earns_every_star(level, opening.changed(answer.tempting), seed)
        and not earns_third_star(level, opening, seed)
        and not any(does_as_well(level, answer, part, seed) for part in parts_of(level, answer))
    )


def with_usual_seed(level: Level, answer: Answer) -> Level:
    def wins_by_a_click(seed: int) -> int:
        return sum(earns_every_star(level, settings, seed) for settings in clicks(level))

    true_seeds = (seed for seed in SEEDS if is_true_to_the_lesson(level, answer, seed))
    return level.but(usual_seed=min(true_seeds, key=wins_by_a_click, default=None))


def _winning_recipes(level: Level) -> set[tuple[str, str]]:
    tries = {
        (title, first): clipped(level, recipe, first)
        for title, recipe in RECIPES.items()
        for first in _order(recipe)
    }
    wins = {
        settings: sum(earns_every_star(level, settings, seed) for seed in RECIPE_SEEDS) >= 2
        for settings in set(tries.values())
    }
    return {key for key, settings in tries.items() if wins[settings]}


def _rounded_up(flights: float) -> int:
    step = 10 ** (len(str(int(flights))) - 2)
    return math.ceil(flights / step) * step


def _third_par(level: Level, answer: Settings, trials: dict[int, Trial], figure: str) -> float:
    """What 12 of the 15 trials have reached, or more if 14 cannot reach that by going on."""
    goal = sorted(getattr(each, figure) for each in trials.values())[-4]
    final = [trial(level, answer, seed, lambda now: getattr(now, figure) <= goal) for seed in trials]
    reached = max(goal, sorted(getattr(each, figure) for each in final)[-2])
    return min(math.ceil(1.03 * reached * 20) / 20, level.flight_time)


def _polished(level: Level, fast: Settings) -> tuple[Changes, dict[int, Trial]]:
    """The third star's par, and the runs that it was set from."""
    if within := level.par.within:
        last = within - fast.population
        trials = {seed: trial(level, fast, seed, lambda now: now.flown > last) for seed in PAR_SEEDS}
        reached = sorted(each.time for each in trials.values())[-2]
        return {"time": min(math.ceil(1.02 * reached * 20) / 20, level.flight_time), "within": within}, trials
    polish, figure = POLISH, "time"
    if level.par.fuel is not None:  # a swarm saves fuel slowly, and only until it meets the par
        level, polish, figure = level.but(par={"fuel": 0}), GENERATIONS, "fuel"
    trials = {seed: trial(level, fast, seed, lambda now: now.since_arrival >= polish) for seed in PAR_SEEDS}
    return {figure: _third_par(level, fast, trials, figure)}, trials


def with_pars(level: Level, answer: Answer) -> Level:
    """The level with the pars and the references that its answer achieves."""
    soon, fast = _runs_of(level, answer)
    third, trials = _polished(level, fast)
    arrivals = trials.values() if soon == fast else [first_arrival(level, soon, seed) for seed in PAR_SEEDS]
    by_flights = sorted(arrivals, key=lambda each: each.flights)
    fastest = trial(level, fast, min(trials, key=lambda seed: trials[seed].time), lambda _: False)
    known = dict.fromkeys((each.flights, round(each.time, 2)) for each in [*by_flights[:12:3], fastest])
    return level.but(
        par={"flights": _rounded_up(answer.slack * by_flights[-2].flights), **third},
        references=[{"flights": flights, "time": time} for flights, time in known],
    )


def _in_words(changes: Changes) -> str:
    return ", ".join(f"{setting} {value}" for setting, value in changes.items()).replace(" True", "")


def _row(name: str, level: Level, stars: list[int], waiting: list[int], tempted: int) -> str:
    par, answer = level.par, ANSWERS[name]
    third = f"{par.time:g} s" if par.fuel is None else f"{par.fuel:g} s of fuel"
    cells = (
        f"`{name}`",
        "; then ".join(_in_words(each) for each in (answer.changes, answer.for_speed) if each),
        f"{par.flights:,}; {third}" + (f" within {par.within:,}" if par.within else ""),
        ", ".join(map(str, stars)),
        ", ".join(map(str, waiting)),
        f"{_in_words(answer.tempting)}: {tempted}",
    )
    return f"| {' | '.join(cells)} |"


def measure(name: str, level: Level) -> Measured:
    opening, answer = level.opening_settings, ANSWERS[name]
    tempting, pathfinder = opening.changed(answer.tempting), Settings.preset("pathfinder")
    stars = seeds_that_earn(level, answer)
    third = sum(earns_third_star(level, opening, seed) for seed in SEEDS)
    waiting = [sum(earns_second_star(level, opening, seed) for seed in SEEDS), third]
    tempted = sum(earns_every_star(level, tempting, seed) for seed in SEEDS)
    rules = {
        "a choice is outside the lesson": not any(
            map(level.outside_lesson, (*_runs_of(level, answer), tempting))
        ),
        "the answer earns a star on fewer than 8 seeds": min(stars) >= 8,
        "waiting earns more than the first star": max(waiting) <= LUCKY_SEEDS,
        "the answer has a change to spare": all(
            sum(does_as_well(level, answer, part, seed) for seed in SEEDS) < 8
            for part in parts_of(level, answer)
        ),
        "the tempting choice does as well": tempted <= 4,
        "its usual seed is not true to it": level.usual_seed is not None
        and is_true_to_the_lesson(level, answer, level.usual_seed),
        "Pathfinder misses a seed": all(first_arrival(level, pathfinder, seed).arrived for seed in SEEDS),
    }
    faults = [f"{name}: {fault}" for fault, holds in rules.items() if not holds]
    return Measured(_row(name, level, stars, waiting, tempted), _winning_recipes(level), faults)


def _measure_file(path: Path, set_pars: bool) -> Measured:
    level = read_level(path)
    if set_pars and not ANSWERS[path.stem].keeps_pars:
        level = with_usual_seed(with_pars(level, ANSWERS[path.stem]), ANSWERS[path.stem])
        write_text(path, level_text(level))
    return measure(path.stem, level)


def _set_seed(path: Path) -> None:
    level = with_usual_seed(read_level(path), ANSWERS[path.stem])
    write_text(path, level_text(level))
    print(f"{path.stem}: seed {level.usual_seed}", flush=True)


def _print_recipes(results: dict[str, Measured]) -> list[str]:
    """Each in the order that suits it best. Returns a fault for any that takes half of the lessons."""
    print(f"\n| Recipe | Three stars, of {len(results)} lessons | Which |\n|---|---|---|")
    faults = []
    for title, recipe in RECIPES.items():
        by_order = (
            [name for name in results if (title, first) in results[name].recipes] for first in _order(recipe)
        )
        won = max(by_order, key=len)
        print(f"| {title} | {len(won)} | {', '.join(won)} |")
        if 2 * len(won) >= len(ANSWERS):
            faults.append(f"{title}: it wins half of the lessons")
    return faults


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("levels", nargs="*")
    parser.add_argument("--set-pars", action="store_true", help="Write pars, references and seeds.")
    parser.add_argument("--set-seeds", action="store_true", help="Only choose each level's usual seed.")
    parser.add_argument("--jobs", type=int, default=-1, help="The cores to use. By default, all.")
    args = parser.parse_args()
    if unknown := set(args.levels) - set(ANSWERS):
        parser.error(f"no answer is listed for {', '.join(sorted(unknown))}")
    paths = [path for path in lessons().levels if path.stem in (args.levels or ANSWERS)]
    if args.set_seeds:
        Parallel(args.jobs)(map(delayed(_set_seed), paths))
        return
    print("| Level | Answer | Pars | Stars 1, 2, 3 | Stars 2, 3 by waiting | Tempting: all three |")
    print("|---" * 6 + "|")
    measuring = (delayed(_measure_file)(path, args.set_pars) for path in paths)
    results = {}
    for path, result in zip(paths, Parallel(args.jobs, return_as="generator")(measuring)):
        print(result.row, flush=True)
        results[path.stem] = result
    faults = [fault for result in results.values() for fault in result.faults] + _print_recipes(results)
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main()
