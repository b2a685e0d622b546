"""Measures the campaign: that each lesson is true, what its pars should be, and that its stars can be won.

    uv run python tools/campaign.py [--set-pars] [LEVEL...]

It prints a Markdown table, and fails where a level breaks one of the campaign's rules.
"""

import argparse
import math
import sys
from statistics import median

from joblib import Parallel, delayed

from smartrockets import Settings, train
from smartrockets.files import write_text
from smartrockets.game.stars import earned
from smartrockets.level.library import lessons
from smartrockets.level.reader import read_level
from smartrockets.level.writer import level_text

GENERATIONS, PILOT_GENERATIONS = 100, 15
TUNING_SEEDS, PAR_SEEDS, SEEDS = range(101, 106), range(201, 216), range(1, 11)
"""Separate, so that a lucky seed cannot set a par, nor vouch for one."""
PATHFINDER = {"preset": "pathfinder"}
EXPLORE = {"regrow": True, "niches": True}

# What each hint tells the player to change. The others are levels to watch, which win as they open.
HINTS = {
    "freeze": {"mutation": 0.02},
    "handful": {"population": 200},
    "amnesia": {"elitism": 0.05},
    "short_fuse": {"genes": 36},
    "storm": {"elitism": 0.25},
    "sidestep": {"x_weight": 4},
    "dynasty": {"selection": "roulette"},
    "backtrack": {"route": True},
    "gullet": {"regrow": True},
    "spiral": {"niches": True},
    "racetrack": {"refine": True},
    "windmills": {"regrow": True},
    "airlock": EXPLORE,
    "pistons": {"genes": 48},
    "crosswind": EXPLORE,
    "slingshot": {"population": 300},
    "pinball": {"mutation_kind": "nudge"},
    **dict.fromkeys(("slalom", "maze", "labyrinth", "vault", "lander", "grand_tour"), PATHFINDER),
    "trench": {"mutation": 0.03},
    "eight": {"sharpness": 100},
    "vines": {"crossover": "per_gene"},
    "safe": {"elitism": 0.05},
    "dungeon": {"population": 100},
    "feather": {"selection": "tournament", "tournament_size": 8},
    "fumes": {"reward_speed": True},
    "moved": {"controller": "pilot"},
    "first_sight": {"sense_walls": True},
    "head_start": {"pilot": "ace"},
    "breadcrumbs": {"sense_trail": True},
    "traffic": {"sense_movers": True},
    "by_heart": {"controller": "genes"},
}
BY_THE_HINT = lessons().chapters["Goals"] + lessons().chapters["Pilots"]
"""Here the hint alone earns every star. Elsewhere the pars are those of a player who goes on tuning."""
# What a player who goes on tuning might try, one setting at a time.
TRIES = {
    "population": (60, 400),
    "mutation": (0.05,),
    "elitism": (0.15,),
    "selection": ("tournament",),
    "sharpness": (30,),
    "niches": (True,),
}


def runs(level, settings, seeds, until_arrival=False):
    generations = PILOT_GENERATIONS if settings.controller == "pilot" else GENERATIONS
    return [
        train(level, settings, seed=seed, workers=1, generations=generations, until_arrival=until_arrival)
        for seed in seeds
    ]


def flights(run):
    return run.first_arrival.flights if run.first_arrival else math.inf


def time(run):
    return run.champion.time if run.champion.arrived else math.inf


def fuel(run):
    return run.champion.fuel_used if run.champion.arrived else math.inf


def typical(level, settings, measure, seeds):
    return median(map(measure, runs(level, settings, seeds, until_arrival=measure is flights)))


def tuned(level, settings, measure):
    """The best settings that one pass over TRIES finds within the lesson."""

    best = typical(level, settings, measure, TUNING_SEEDS)
    for name, values in TRIES.items():
        for candidate in [settings.changed({name: value}) for value in values]:
            allowed = candidate != settings and not (level.outside_lesson(candidate) or candidate.idle(name))
            if allowed and (figure := typical(level, candidate, measure, TUNING_SEEDS)) < best:
                settings, best = candidate, figure
    return settings


def summary(results, third):
    wins = sum(run.champion.arrived for run in results)
    cost, best = median(map(flights, results)), median(map(third, results))
    unit = "s of fuel" if third is fuel else "s"
    return f"{wins}/10" + (f", {cost:,.0f}, {best:.2f} {unit}" if cost < math.inf else "")


def rounded_par(fewest, third, best):
    step = 10 ** (len(str(int(fewest))) - 2)
    return {
        "flights": math.ceil(1.1 * fewest / step) * step,
        third.__name__: math.ceil(1.01 * best * 20) / 20,
    }


def par_by_the_hint(level, hinted, third):
    """What the hint achieves on all the par seeds but the worst."""
    if third is fuel:  # a swarm saves fuel only until it meets the par
        level = level.but(par={"fuel": 0})
    results = runs(level, hinted, PAR_SEEDS)
    return rounded_par(sorted(map(flights, results))[-2], third, sorted(map(third, results))[-2])


def measure_level(path, set_pars):
    level, by_the_hint = read_level(path), path in BY_THE_HINT
    third = time if level.par.fuel is None else fuel
    frugal = fast = hinted = level.opening_settings.changed(HINTS.get(path.stem, {}))
    if not by_the_hint:
        frugal, fast = (tuned(level, hinted, measure) for measure in (flights, third))
    if set_pars:
        if by_the_hint:
            par = par_by_the_hint(level, hinted, third)
        else:
            fewest = typical(level, frugal, flights, PAR_SEEDS)
            par = rounded_par(fewest, third, typical(level, fast, third, PAR_SEEDS))
        level = level.but(par=par)
        write_text(path, level_text(level))
    opening = runs(level, level.opening_settings, SEEDS)
    following = runs(level, hinted, SEEDS) if path.stem in HINTS else opening
    solved = sum(run.champion.arrived for run in runs(level, Settings.preset("pathfinder"), SEEDS, True))
    second_stars = sum(earned(run)[1] for run in runs(level, frugal, SEEDS, True))
    third_stars = sum(earned(run)[2] for run in (following if fast == hinted else runs(level, fast, SEEDS)))
    fewer = 2 * median(map(flights, following)) <= median(map(flights, opening))
    faster = 1.1 * median(map(third, following)) <= median(map(third, opening))
    unaided = sum(all(earned(run)) for run in opening)
    rules = {
        "Pathfinder misses a seed": solved == 10,
        "the hint wins too seldom": sum(earned(run)[0] for run in following) >= 9,
        "the hint is no clear gain": path.stem not in HINTS or fewer or faster,
        "a star is out of reach": min(second_stars, third_stars) >= (8 if by_the_hint else 1),
        "every star comes without the hint": not (by_the_hint and path.stem in HINTS) or unaided <= 2,
    }
    faults = [f"{path.stem}: {fault}" for fault, holds in rules.items() if not holds]
    cells = (
        f"`{path.stem}`",
        summary(opening, third),
        summary(following, third) if path.stem in HINTS else "",
        f"{level.par.flights:,}, "
        + (f"{level.par.fuel:g} s of fuel" if third is fuel else f"{level.par.time:g} s"),
        f"{second_stars}, {third_stars}",
    )
    return f"| {' | '.join(cells)} |", faults


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("levels", nargs="*")
    parser.add_argument(
        "--set-pars", action="store_true", help="Write the measured pars into the level files."
    )
    args = parser.parse_args()
    paths = [path for path in lessons().levels if path.stem in args.levels or not args.levels]
    print("| Level | As it opens | With the hint | Par | Seeds that earn stars 2, 3 |\n|---|---|---|---|---|")
    broken = []
    for row, faults in Parallel(-1, return_as="generator")(
        delayed(measure_level)(path, args.set_pars) for path in paths
    ):
        print(row, flush=True)
        broken += faults
    sys.exit("\n".join(broken) or None)
