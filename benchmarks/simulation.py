"""Speed with no window. Run it on an idle machine: uv run python benchmarks/simulation.py [SECTION...]"""

import statistics
import tempfile
import time
from functools import partial
from itertools import product
from pathlib import Path

import numpy as np
from baselines import bare_pymunk, plain_design
from common import command, header, row, run_sections, seconds, train_report

from smartrockets import Level, Run, Settings, fly, load_level, train
from smartrockets.compiled import library
from smartrockets.demos.board import Board
from smartrockets.demos.dots import DotsRun, DotsSettings
from smartrockets.demos.text import DEFAULT_PHRASE, TextRun
from smartrockets.fitness.route import Route
from smartrockets.flight import World
from smartrockets.flight.genes import ThrustGenes
from smartrockets.level import generate


def rate(report):
    """Steps that pymunk really took, not those that a child inherits."""
    return report["steps_integrated"] / report["seconds"]


def swarms():
    """`train` as its own process, 100 generations; the median of seeds 1 to 3."""
    header("Level", "Preset", "Rockets", "Generations/s", "Flights/s", "M steps/s", "Share of bare pymunk")
    cases = [(level, "classic", n) for level in ("wall", "labyrinth") for n in (200, 2000, 20_000)]
    for level, preset, rockets in cases + [("labyrinth", "pathfinder", n) for n in (200, 2000)]:
        flags = "--preset", preset, "--population", rockets
        reports = [train_report(level, *flags, "--seed", seed) for seed in (1, 2, 3)]
        report = sorted(reports, key=lambda report: report["seconds"])[1]
        speeds = (f"{report[name] / report['seconds']:,.0f}" for name in ("generations", "flights"))
        share = rate(report) / bare_pymunk(rockets)
        row(f"`{level}`", preset, f"{rockets:,}", *speeds, f"{rate(report) / 1e6:.1f}", f"{share:.2f}")


def same_work():
    """The genomes of a 20th generation, each flown whole and on one core."""
    header("Level", "Rockets", "`fly`", "One space", "A space each", "Gain over the better", "Same outcome")
    for name, rockets in product(("wall", "labyrinth"), (200, 1000)):
        level = load_level(name)
        genomes = train(level, Settings(population=rockets), seed=1, generations=20).latest.brood.genomes
        jobs = [
            partial(fly, level, genomes),
            *(partial(plain_design, level, genomes, t) for t in (True, False)),
        ]
        ours, *plain = (rockets / seconds(job, 3) for job in jobs)
        same = np.mean(jobs[0]().crashed == jobs[1]())
        speeds = (f"{speed:,.0f}" for speed in (ours, *plain))
        row(f"`{name}`", f"{rockets:,}", *speeds, f"{ours / max(plain):.0f}", f"{same:.0%}")


def specks(count, **keys):
    places = np.random.default_rng(0).uniform((300, 20), (1100, 700), (count, 2)).round().tolist()
    return [{"type": "circle", "center": place, "radius": 1.5, **keys} for place in places]


def training_time(level, **settings):
    return statistics.median(
        train(level, Settings(**settings), seed=seed, generations=30).tally.seconds for seed in range(3)
    )


def scaling():
    header("Ten times the", "From", "Takes this many times as long")
    level = load_level("open")
    pairs = {
        ("rockets", "200"): [(level, {"population": n}) for n in (200, 2000)],
        ("rockets", "2,000"): [(level, {"population": n}) for n in (2000, 20_000)],
        ("obstacles", "50"): [(level.but(obstacles=specks(n)), {}) for n in (50, 500)],
        ("obstacles", "500"): [(level.but(obstacles=specks(n)), {}) for n in (500, 5000)],
        ("flight time", "12 s"): [
            (
                level.but(
                    size=(10_000, 10_000),
                    start=(5000, 5000),
                    target={"center": (9900, 9900)},
                    flight_time=time,
                ),
                {},
            )
            for time in (12, 120)
        ],
    }
    for names, cases in pairs.items():
        small, large = (training_time(level, **settings) for level, settings in cases)
        row(*names, f"{large / small:.1f}")


def per_generation(sides, seeds, generations):
    """For each level and settings: the seconds on one core, and the steps that pymunk took.

    The sides take turns, and each generation counts at its least processor time of five.
    """
    times, steps = np.empty((5, seeds, len(sides), generations)), np.empty((seeds, len(sides)))
    for repeat, seed, side in np.ndindex(times.shape[:3]):
        run = Run(*sides[side], seed + 1, workers=1)
        for generation in range(generations):
            began = time.process_time()
            run.step()
            times[repeat, seed, side, generation] = time.process_time() - began
        steps[seed, side] = run.tally.steps_integrated / generations
    return zip(times.min(axis=0).mean(axis=(0, 2)), steps.mean(axis=0))


def slow_paths():
    """Each against the same level with nothing that bounces, moves or pushes."""
    header("Level", "Rockets", "Generations/s", "Plain", "Steps a second, as a share of plain")
    empty = Level(start=(100, 360), target={"center": (1180, 600)})
    heavy = empty.but(gravity=(0, -500))
    floor = {"type": "rect", "center": (640, 20), "size": (1280, 20), "surface": "bounce"}
    floor["slide"] = {"by": (0, 40), "period": 4}
    places = [(300 + 170 * (i // 2), 200 + 320 * (i % 2)) for i in range(10)]
    bars = [{"type": "rect", "center": place, "size": (16, 150)} for place in places]
    motions = {"slide": {"by": (0, 120), "period": 3}}, {"spin": 90}
    wind = {"type": "wind", "center": (500, 360), "size": (400, 720), "force": (0, 60)}
    well = {"type": "attractor", "center": (800, 300), "radius": 300, "strength": 120}
    cases = {
        "Ten bars, sliding and spinning": (
            empty.but(obstacles=bars),
            {"obstacles": [bar | motions[i % 2] for i, bar in enumerate(bars)]},
        ),
        "Wind and an attractor": (empty, {"fields": [wind, well]}),
        "Bouncing, under gravity": (heavy, {"edges": "bounce"}),
        "The same, on a moving floor": (heavy, {"edges": "bounce", "obstacles": [floor]}),
    }
    for (name, (plain, keys)), rockets in product(cases.items(), (200, 2000)):
        sides = [(level, Settings(population=rockets)) for level in (plain.but(**keys), plain)]
        (slow, slow_steps), (fast, fast_steps) = per_generation(sides, seeds=3, generations=30)
        share = slow_steps / slow / (fast_steps / fast)
        row(name, f"{rockets:,}", f"{1 / slow:,.1f}", f"{1 / fast:,.1f}", f"{share:.2f}")


def pathfinder_speed():
    """Against classic, with 200 rockets."""
    header("Level", "Flights/s, classic", "Pathfinder", "Share")
    levels = {f"`{name}`": load_level(name) for name in ("labyrinth", "maze")}
    levels |= {f"A new maze of difficulty {hard}": generate.maze(950 + hard, hard) for hard in (3, 5, 8, 10)}
    for name, level in levels.items():
        sides = [(level, Settings.preset(preset)) for preset in ("classic", "pathfinder")]
        classic, pathfinder = (200 / took for took, _ in per_generation(sides, seeds=10, generations=100))
        row(name, f"{classic:,.0f}", f"{pathfinder:,.0f}", f"{pathfinder / classic:.2f}")


def evolve(run, generations, done=lambda run: run.finished):
    while run.generation < generations and not done(run):
        run.step()
    return run


def calls():
    header("Job", "Time")
    level, rng = load_level("asteroids"), np.random.default_rng(0)
    one, many = (ThrustGenes().random(rng, (count, level.genes)) for count in (1, 10_000))
    long_phrase = ("The quick brown fox jumps over the lazy dog. " * 12)[:500]
    jobs = {
        "`check wall`, whole process": partial(command, "check", "wall"),
        "`train wall --generations 1`, whole process": partial(command, "train", "wall", "--generations", 1),
        "`load_level`, `labyrinth`": partial(load_level, "labyrinth"),
        "`fly`, 1 genome on `asteroids`": partial(fly, level, one),
        "`fly`, 10,000 genomes": partial(fly, level, many),
        "The route of `labyrinth`": partial(Route, World(load_level("labyrinth"))),
        "The route of a hard asteroid field": partial(Route, World(generate.asteroids(1, 10))),
        "Dots, 60 generations": lambda: evolve(DotsRun(), 60),
        "Text, the default phrase": lambda: evolve(TextRun(DEFAULT_PHRASE), 10**6),
        "Text, 500 characters": lambda: evolve(TextRun(long_phrase), 10**6),
    }
    for name, job in jobs.items():
        row(name, f"{1000 * seconds(job):,.1f} ms")


def dots():
    header("Improved dots, 10 seeds", "Seeds within 1,000 generations", "Slowest, in generations")
    improved = DotsSettings.preset("improved")
    cases = {
        "within 5% of the shortest way to (10, 70)": ({}, Board(goal=(10, 70)), 1.05),
        "round the cup": ({"walls": "cup"}, None, 99),
        "round the cup, with no route distance": ({"walls": "cup", "route": False}, None, 99),
    }
    for name, (changes, board, slack) in cases.items():

        def done(run, slack=slack):
            return run.solved and run.result <= slack * run.board.shortest

        runs = [evolve(DotsRun(improved.changed(changes), seed, board), 1000, done) for seed in range(1, 11)]
        row(name, sum(map(done, runs)), max(run.generation for run in runs))


def comparing():
    header("`compare`, 2x2, 20 seeds, 50 generations", "Time")
    flags = "--vary", "elitism=0,5%", "--vary", "mutation=0,2%", "--generations", 50
    with tempfile.TemporaryDirectory() as folder:
        for workers in (1, 2):
            job = partial(
                command, "compare", "wall", *flags, "--workers", workers, "--out", Path(folder, "a.csv")
            )
            row(f"{workers} core(s)", f"{seconds(job, 3):.1f} s")


def compiling():
    header("Compiling, once after installing", "Time")
    for part in library.PARTS:
        row(part.title, f"{seconds(partial(library.llvm_module, part), 3):.0f} s")


if __name__ == "__main__":
    run_sections(swarms, same_work, slow_paths, pathfinder_speed, scaling, calls, dots, comparing, compiling)
