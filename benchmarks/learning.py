"""How quickly rockets learn.

Run it as `uv run --group benchmark python benchmarks/learning.py SECTION`:

peers [LEVEL...] [--plot FILE.png]   Pathfinder against its peers
tune [LEVEL...]                      the peers' best settings
switches [LEVEL...]                  what each switch is worth
hard [--first-level N]               generated levels of each hard kind
mazes [--first-level N]              long mazes
no_route LEVEL...                    Pathfinder with no map, on 40 seeds
fresh [--first-level N]              20 generated levels
goals [--first-level N]              generated levels for each goal
defaults                             classic, on 100 seeds
"""

import argparse
import math
from functools import cache, partial
from statistics import geometric_mean, mean, median

import goal_levels
import hard_levels
import numpy as np
from common import header, row
from fresh_levels import fresh_levels
from joblib import Parallel, delayed
from peers import CHOICES, EMITTERS, PATHFINDER, PEERS, POPULATION, SWITCHES, TUNED, best_times, ours

from smartrockets import load_level
from smartrockets.picture import theme

GENERATIONS = 150
BUNDLED = ["wall", "cup", "needle", "asteroids", "slalom", "backtrack", "labyrinth", "maze"]


def trials(learner, level, seeds, generations=GENERATIONS, *, until_arrival=True, first_seed=1):
    return Parallel(-1)(
        delayed(best_times)(learner, level, seed, generations, until_arrival)
        for seed in range(first_seed, first_seed + seeds)
    )


def firsts(curves):
    return [int(np.isfinite(curve).argmax()) + 1 if np.isfinite(curve[-1]) else math.inf for curve in curves]


def final(curves):
    return median(curve[-1] for curve in curves)


def shown(value, style="g"):
    return "-" if math.isinf(value) else format(value, style)


def peers(levels, args):
    learners, results, gains, paces = PEERS | {"Pathfinder": PATHFINDER}, {}, [], []
    timed = "CMA-ES + route", "Pathfinder"
    header("Level", *learners, "Its worst seed", "Gain", *(f"Time: {name}" for name in timed))
    for level in levels:
        results[level.name] = curves = {
            name: trials(each, level, args.seeds, until_arrival=name not in timed)
            for name, each in learners.items()
        }
        medians = [median(firsts(each)) for each in curves.values()]
        gains.append(min(*medians[:-1], GENERATIONS) / medians[-1])
        times = [final(curves[name]) for name in timed]
        paces += [times[1] / times[0]] * math.isfinite(times[0])
        worst = shown(max(firsts(curves["Pathfinder"])))
        row(
            level.name,
            *map(shown, medians),
            worst,
            f"{gains[-1]:.1f}",
            *(shown(time, ".2f") for time in times),
        )
    print(f"\nGain, geometric mean: {geometric_mean(gains):.2f}")
    for name in PEERS:
        ratios = [
            min(median(firsts(each[name])), GENERATIONS) / median(firsts(each["Pathfinder"]))
            for each in results.values()
        ]
        print(f"Gain over {name} alone: {geometric_mean(ratios):.2f}")
    print(f"Time against CMA-ES + route: geometric mean {geometric_mean(paces):.3f}, worst {max(paces):.3f}")
    if args.plot:
        plot(results, args.plot)


def tune(levels, _):
    """Choose one setting after another, on seeds that `peers` does not use."""

    @cache
    def first_arrival(function, **settings):
        runs = [trials(partial(function, **settings), level, 2, 50, first_seed=101) for level in levels]
        return geometric_mean(min(first, 50) for curves in runs for first in firsts(curves))

    header("Peer", "Settings", "First arrival")
    for name, peer in TUNED.items():
        score, middle = partial(first_arrival, peer.func), {"hold": 4, "sigma": 1, "cell": 120, "x_weight": 1}
        start = {key: middle.get(key, value) for key, value in peer.keywords.items()}
        for best in [start | {"emitter": each} for each in EMITTERS] if "emitter" in start else [start]:
            for key in [key for key in CHOICES if key in start]:
                best = min((best | {key: value} for value in CHOICES[key]), key=lambda each: score(**each))
            row(name, best, f"{score(**best):.1f}")


def plot(results, path):
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    from smartrockets.picture.curves import STYLE

    with rc_context(STYLE):
        figure = Figure((9, 4.6), layout="constrained")
        chart, generations = figure.subplots(), np.arange(1, GENERATIONS + 1)
        for name, color in zip(reversed(next(iter(results.values()))), theme.SERIES):
            arrivals = np.concatenate([firsts(curves[name]) for curves in results.values()])
            solved = 100 * (arrivals <= generations[:, None]).mean(axis=1)
            chart.plot(
                generations * POPULATION,
                solved,
                color=color,
                label=name,
                lw=3 if name == "Pathfinder" else 1.6,
            )
        chart.set(xscale="log", xlabel="flights", ylabel=f"runs solved, over {len(results)} levels (%)")
        chart.legend(loc="upper left")
        figure.savefig(path, dpi=110)


def switches(levels, args):
    variants = {"all (Pathfinder)": SWITCHES} | {
        f"all but {name}": SWITCHES | {name: False} for name in reversed(SWITCHES)
    }
    header("Switches", "Runs solved", "First arrival", "Flight time against Pathfinder")
    with_all = None
    for name, on in variants.items():
        curves = [trials(partial(ours, **on), level, args.seeds, 60, until_arrival=False) for level in levels]
        with_all = with_all or curves
        solved = np.isfinite([firsts(each) for each in curves]).mean()
        first = geometric_mean(min(median(firsts(each)), 60) for each in curves)
        paces = [final(each) / final(best) for each, best in zip(curves, with_all)]
        row(name, f"{solved:.0%}", f"{first:.1f}", f"{geometric_mean(filter(math.isfinite, paces)):.2f}")


def first_arrivals(levels, seeds, generations, **on):
    header("Level", f"Seeds of {seeds} solved within {generations}", "Median generation", "Worst")
    for level in levels:
        found = firsts(trials(partial(ours, **on), level, seeds, generations))
        row(level.name, sum(map(math.isfinite, found)), shown(median(found)), shown(max(found)))


def fresh(_, args):
    first_arrivals(fresh_levels(args.first_level), args.seeds, 60, **SWITCHES)


def kinds(names, make, args):
    header("Kind", "Runs won", "Levels won on 9 seeds of 10", "Median generation", "9 in 10 by")
    for kind in names:
        levels = [make(kind, args.first_level + each) for each in range(args.each_kind)]
        found = np.array([firsts(trials(PATHFINDER, level, 10, 100)) for level in levels])
        won, late = np.isfinite(found), np.quantile(found, 0.9, method="inverted_cdf")
        reliable = f"{(won.sum(axis=1) >= 9).sum()} of {len(levels)}"
        row(f"`{kind}`", f"{won.sum()} of {won.size}", reliable, shown(median(found.ravel())), shown(late))


def goals(_, args):
    kinds(goal_levels.KINDS, goal_levels.goal_level, args)


def hard(_, args):
    kinds(hard_levels.KINDS, hard_levels.hard_level, args)


def mean_flights(found, generations):
    """The runs solved, and their mean flights, in which one that is unsolved counts as all that it flew."""
    solved = f"{sum(map(math.isfinite, found))} of {len(found)}"
    return solved, f"{POPULATION * mean(min(first, generations) for first in found):,.0f}"


def mazes(_, args):
    header("Cells", "Runs solved", "Mean flights")
    for cells in (16, 32):
        levels = [hard_levels.long_maze(cells, args.first_level + each) for each in range(6)]
        found = [first for level in levels for first in firsts(trials(PATHFINDER, level, 3, 300))]
        row(f"{cells}x{cells}", *mean_flights(found, 300))


def no_route(levels, _):
    header("Level", "Runs solved", "Mean flights")
    for level in levels:
        row(level.name, *mean_flights(firsts(trials(partial(PATHFINDER, route=False), level, 40, 300)), 300))


def defaults(_, args):
    first_arrivals(map(load_level, ("open", "wall", "cup", "needle", "asteroids")), 100, 100)


if __name__ == "__main__":
    sections = {
        section.__name__: section
        for section in (peers, tune, switches, hard, mazes, no_route, fresh, goals, defaults)
    }
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("section", choices=sections)
    parser.add_argument("levels", nargs="*", default=BUNDLED, help="names or paths")
    parser.add_argument("--seeds", type=int, default=9)
    parser.add_argument("--first-level", type=int, default=900, help="the seed of the first generated level")
    parser.add_argument(
        "--each-kind", type=int, default=10, help="the levels of each kind in `hard` and `goals`"
    )
    parser.add_argument("--plot")
    arguments = parser.parse_args()
    sections[arguments.section]([load_level(name) for name in arguments.levels], arguments)
