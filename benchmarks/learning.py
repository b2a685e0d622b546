"""How quickly rockets learn.

uv run python benchmarks/learning.py peers [LEVEL...] [--plot FILE.png]   Pathfinder against its peers
uv run python benchmarks/learning.py switches [LEVEL...]                  what each switch is worth
uv run python benchmarks/learning.py fresh                                20 generated levels
uv run python benchmarks/learning.py goals [--first-level N]              10 generated levels for each goal
uv run python benchmarks/learning.py defaults                             classic, on 100 seeds
"""

import argparse
import math
from functools import partial
from statistics import geometric_mean, median

import numpy as np
from common import header, row
from fresh_levels import fresh_levels
from goal_levels import KINDS, goal_level
from joblib import Parallel, delayed
from peers import PATHFINDER, PEERS, POPULATION, SWITCHES, ours

from smartrockets import load_level
from smartrockets.picture import theme

GENERATIONS = 150
BUNDLED = ["wall", "cup", "needle", "asteroids", "slalom", "backtrack", "labyrinth", "maze"]


def trials(learner, level, seeds, generations=GENERATIONS):
    return Parallel(-1)(delayed(learner)(level, seed, generations) for seed in range(1, seeds + 1))


def firsts(curves):
    return [int(np.isfinite(curve).argmax()) + 1 if np.isfinite(curve[-1]) else math.inf for curve in curves]


def final(curves):
    return median(curve[-1] for curve in curves)


def shown(value, style="g"):
    return "-" if math.isinf(value) else format(value, style)


def peers(levels, args):
    learners, results, gains, paces = PEERS | {"Pathfinder": PATHFINDER}, {}, [], []
    header("Level", *learners, "Its worst seed", "Gain", "Time: CMA-ES + route", "Time: Pathfinder")
    for level in levels:
        results[level.name] = curves = {
            name: trials(each, level, args.seeds) for name, each in learners.items()
        }
        medians = [median(firsts(each)) for each in curves.values()]
        gains.append(min(*medians[:-1], GENERATIONS) / medians[-1])
        times = final(curves["CMA-ES + route"]), final(curves["Pathfinder"])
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
    print(f"Time against CMA-ES + route: geometric mean {geometric_mean(paces):.3f}, worst {max(paces):.3f}")
    if args.plot:
        plot(results, args.plot)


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
    variants = {"none (classic)": {}} | {f"only {name}": {name: True} for name in SWITCHES}
    variants |= {f"all but {name}": SWITCHES | {name: False} for name in SWITCHES} | {
        "all (Pathfinder)": SWITCHES
    }
    results = {
        name: [trials(partial(ours, **on), level, args.seeds) for level in levels]
        for name, on in variants.items()
    }
    header("Switches", "Runs solved", "First arrival", "Flight time against Pathfinder")
    for name, curves in results.items():
        solved = np.isfinite([firsts(each) for each in curves]).mean()
        first = geometric_mean(min(median(firsts(each)), GENERATIONS) for each in curves)
        paces = [final(each) / final(best) for each, best in zip(curves, results["all (Pathfinder)"])]
        row(name, f"{solved:.0%}", f"{first:.1f}", f"{geometric_mean(filter(math.isfinite, paces)):.2f}")


def first_arrivals(levels, seeds, generations, **on):
    header("Level", f"Seeds of {seeds} solved within {generations}", "Median generation", "Worst")
    for level in levels:
        found = firsts(trials(partial(ours, until_arrival=True, **on), level, seeds, generations))
        row(level.name, sum(map(math.isfinite, found)), shown(median(found)), shown(max(found)))


def fresh(_, args):
    first_arrivals(fresh_levels(args.first_level), args.seeds, 60, **SWITCHES)


def goals(_, args):
    learner, first = partial(PATHFINDER, until_arrival=True), args.first_level
    header("Kind", "Runs won of 100", "Levels won on 9 seeds of 10", "Median generation", "9 in 10 by")
    for kind in KINDS:
        levels = [goal_level(kind, seed) for seed in range(first, first + 10)]
        found = np.array([firsts(trials(learner, level, 10, 100)) for level in levels])
        won, late = np.isfinite(found), np.sort(found, axis=None)[89]
        row(kind, won.sum(), (won.sum(axis=1) >= 9).sum(), shown(median(found.ravel())), shown(late))


def defaults(_, args):
    first_arrivals(map(load_level, ("open", "wall", "cup", "needle", "asteroids")), 100, 100)


if __name__ == "__main__":
    sections = {section.__name__: section for section in (peers, switches, fresh, goals, defaults)}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("section", choices=sections)
    parser.add_argument("levels", nargs="*", default=BUNDLED, help="names or paths")
    parser.add_argument("--seeds", type=int, default=9)
    parser.add_argument("--first-level", type=int, default=900, help="the seed of the first generated level")
    parser.add_argument("--plot")
    arguments = parser.parse_args()
    sections[arguments.section]([load_level(name) for name in arguments.levels], arguments)
