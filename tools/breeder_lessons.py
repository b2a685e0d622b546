"""Plays the lessons that give moves, as their hints say to, and measures their pars.

    uv run python -m tools.breeder_lessons [--set-pars] [LEVEL...]

Each lesson is played many times on its own seed, with slightly different choices and drags each time.
"""

import argparse
import math

import numpy as np

from smartrockets import Run, fly, train
from smartrockets.files import write_text
from smartrockets.flight.genes import to_vectors
from smartrockets.game.stars import earned
from smartrockets.level.library import lessons
from smartrockets.level.reader import read_level
from smartrockets.level.writer import level_text
from smartrockets.training.moves import bent_genome

GENERATIONS, UNAIDED_GENERATIONS = 100, 1000
PAR_PLAYERS, PLAYERS = range(101, 121), range(1, 11)


def wait(run, generations):
    for _ in range(generations):
        run.step()


def drag(run, rng, rocket, gene):
    """Turn one arrow round, watching the path, and let go where it arrives soonest or else ends nearest."""
    thrusts = np.outer([1, 0.7, 0.4], np.exp(2j * np.pi * (np.arange(36) + rng.random()) / 36)).ravel()
    genome = run.latest.brood.genomes[rocket]
    flights = fly(run.level, [bent_genome(genome, gene, thrust) for thrust in thrusts])
    thrust = thrusts[run.fitness.scores(flights).order[0]]
    run.bend(rocket, gene, (thrust.real, thrust.imag))


def weeds(run, rng):
    """In the first or second generation, cull all but those in the upper way."""
    wait(run, rng.integers(1, 3))
    ends = run.latest.flights.last
    upper = (ends.imag > rng.uniform(440, 460)) & (ends.real > rng.uniform(240, 270))
    if upper.sum() >= 2:
        run.cull(np.flatnonzero(~upper))


def pedigree(run, rng):
    """Generation after generation, pick two of those nearest to the far side of the gap."""
    wait(run, rng.integers(1, 3))
    while run.moves_left:
        ends = run.latest.flights.last
        through = ends.real > 460
        nearness = np.where(through, ends.real, -np.abs(ends - (460 + 680j)))
        best = np.argsort(-nearness)
        run.pick(best[0], best[rng.integers(1, 3)])
        if through[best[0]]:
            return
        wait(run, 1)


def surgeon(run, rng):
    """Once the swarm has frozen, turn the best rocket's most wayward arrows."""
    wait(run, rng.integers(10, 25))
    rocket, target = run.latest.scores.order[0], complex(*run.level.target.center)
    while run.moves_left:
        flights = run.latest.flights
        thrusts = to_vectors(flights.genes[rocket, : flights.genes_used[rocket] - 3])
        helpfulness = (thrusts / (target - run.world.start)).real
        drag(run, rng, rocket, np.argsort(helpfulness)[rng.integers(2)])


def butterfly(run, rng):
    """Once the swarm has frozen, turn one of the best rocket's first arrows."""
    wait(run, rng.integers(8, 20))
    drag(run, rng, run.latest.scores.order[0], rng.integers(2))


PLAYS = {play.__name__: play for play in (weeds, pedigree, surgeon, butterfly)}


def played(name, level, player, seed=None, until_arrival=False):
    run = Run(level, seed=seed, workers=1)
    PLAYS[name](run, np.random.default_rng(player))
    while run.generation < GENERATIONS and not (until_arrival and run.first_arrival):
        run.step()
    return run


def measured_par(name, level):
    """What every play achieves, with room for one who looks on for longer."""
    runs = [played(name, level, player) for player in PAR_PLAYERS]
    flights = max(run.first_arrival.flights if run.first_arrival else math.inf for run in runs)
    time = max(run.champion.time if run.champion.arrived else math.inf for run in runs)
    return {"flights": math.ceil(1.2 * flights / 100) * 100, "time": math.ceil(1.03 * time * 20) / 20}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("levels", nargs="*", default=list(PLAYS))
    parser.add_argument(
        "--set-pars", action="store_true", help="Write the measured pars into the level files."
    )
    args = parser.parse_args()
    print("| Level | Won with no moves | Par | Plays of 10 that earn each star |")
    print("|---|---|---|---|")
    for path in (path for path in lessons().levels if path.stem in args.levels):
        level = read_level(path)
        if args.set_pars:
            level = level.but(par=measured_par(path.stem, level))
            write_text(path, level_text(level))
        unaided = train(level, generations=UNAIDED_GENERATIONS, until_arrival=True, workers=1).first_arrival
        stars = np.sum([earned(played(path.stem, level, player)) for player in PLAYERS], axis=0)
        par = f"{level.par.flights:,}, {level.par.time:g} s"
        print(
            f"| `{path.stem}` | {'yes' if unaided else 'no'} | {par} | {', '.join(map(str, stars))} |",
            flush=True,
        )
