"""Speed with no window. Run it on an idle machine: uv run python benchmarks/simulation.py [SECTION...]"""

import statistics
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
from baselines import bare_pymunk, plain_design
from common import command, header, row, run_sections, seconds, train_report

from smartrockets import Settings, fly, load_level, train
from smartrockets.demos.board import Board
from smartrockets.demos.dots import DotsRun, DotsSettings
from smartrockets.demos.text import DEFAULT_PHRASE, TextRun
from smartrockets.fitness.route import Route
from smartrockets.flight import World
from smartrockets.flight.genes import ThrustGenes
from smartrockets.level import generate


def rate(report):
    return report["rocket_steps"] / report["seconds"]


def swarms():
    """`train` as its own process, 100 generations; the median of seeds 1 to 3."""
    header("Level", "Preset", "Rockets", "M rocket-steps/s", "Bare pymunk", "Ratio", "Share integrated")
    cases = [(level, "classic", n) for level in ("wall", "labyrinth") for n in (200, 2000, 20_000)]
    for level, preset, rockets in cases + [("labyrinth", "pathfinder", n) for n in (200, 2000)]:
        flags = "--preset", preset, "--population", rockets
        reports = sorted((train_report(level, *flags, "--seed", seed) for seed in (1, 2, 3)), key=rate)
        report, bare = reports[1], bare_pymunk(rockets)
        share = report["steps_integrated"] / report["rocket_steps"]
        figures = (
            f"{rate(report) / 1e6:.1f}",
            f"{bare / 1e6:.1f}",
            f"{rate(report) / bare:.2f}",
            f"{share:.2f}",
        )
        row(f"`{level}`", preset, f"{rockets:,}", *figures)
    ours = statistics.median(rate(train_report("wall", "--population", 1000, "--seed", s)) for s in (1, 2, 3))
    plain = statistics.median(plain_design(1000) for _ in range(3))
    print(f"\n1,000 rockets: {ours / 1e6:.1f} M, plain design {plain / 1e6:.2f} M: {ours / plain:.0f} times")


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


def moving():
    header("Ten obstacles", "M rocket-steps/s", "Share of the still rate")
    places = [(300 + 170 * (i // 2), 200 + 320 * (i % 2)) for i in range(10)]
    bars = [{"type": "rect", "center": place, "size": (16, 150)} for place in places]
    slide, wind = (
        {"slide": {"by": (0, 120), "period": 3}},
        {"type": "wind", "center": (640, 360), "size": (400, 720), "force": (0, 200)},
    )
    variants = {
        "still": {"obstacles": bars},
        "half sliding, half spinning": {
            "obstacles": [bar | ({"spin": 90} if i % 2 else slide) for i, bar in enumerate(bars)]
        },
        "still, in a wind": {"obstacles": bars, "fields": [wind]},
        "still and bouncing": {"obstacles": [bar | {"surface": "bounce"} for bar in bars]},
    }
    rates = {}
    for name, keys in variants.items():
        level = load_level("open").but(**keys)
        rates[name] = statistics.median(rate(train(level, seed=seed).report()) for seed in range(3))
        row(name, f"{rates[name] / 1e6:.1f}", f"{rates[name] / rates['still']:.2f}")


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
            return run.solved and run.best <= slack * run.board.shortest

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


if __name__ == "__main__":
    run_sections(swarms, scaling, moving, calls, dots, comparing)
