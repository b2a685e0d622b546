"""How well pilots fly levels that they have never met.

uv run python benchmarks/pilots.py ace        the bundled pilot, on each kind of level
uv run python benchmarks/pilots.py school     `school` with its defaults, and untrained pilots
uv run python benchmarks/pilots.py tuning     the peers' settings, on training and tuning kinds
uv run python benchmarks/pilots.py peers      the peers at their best settings, on held-out kinds
uv run python benchmarks/pilots.py senses     what each sense is worth
uv run python benchmarks/pilots.py speed      the cost of one decision
"""

import json
import tempfile
import time
from functools import cache
from pathlib import Path

import numpy as np
from common import command, header, row, run_sections
from pilot_peers import eight_rays, neat_python, plain_network, vectors

from smartrockets import School, exam, fly, load_pilot
from smartrockets.controllers.pilot.network import Networks
from smartrockets.controllers.pilot.steering import fly_by_senses
from smartrockets.flight import Outcome, World
from smartrockets.settings import SENSES
from smartrockets.training import syllabus
from smartrockets.training.lesson import fly_lesson
from smartrockets.training.school import FULL_SCHOOLING
from smartrockets.training.syllabus import (
    HELD_OUT_KINDS,
    LESSON_TIME,
    TRAINING_KINDS,
    TUNING_KINDS,
    exam_levels,
)

SEEDS = 1, 2, 3
TWISTS = "gravity", "wind", "key", "checkpoints", "moving parts"
TUNING_FLIGHTS = 12_000
CHOICES = {
    plain_network: {
        "frame": ["goal", "course"],
        "view": [vectors, eight_rays],
        "spread": [0.15, 0.05, 0.4],
        "learning_rate": [8, 3, 20],
        "hidden": [4, 0, 16],
        "lessons": [4, 2],
        "population": [64, 32],
    },
    neat_python: {
        "frame": ["goal", "course"],
        "connections": ["partial_direct 0.1", "partial_direct 0.03"],
        "lessons": [4, 2],
        "power": [0.2, 0.5],
        "rate": [0.5, 0.15],
    },
}
"""Tuning begins at the first of each, and goes down the list, keeping whatever earns the best mark."""
BEST = {
    plain_network: {"frame": "course", "learning_rate": 20, "hidden": 0},
    neat_python: {"frame": "course"},
}
"""What tuning changed."""


def _first_choices(peer):
    return {name: values[0] for name, values in CHOICES[peer].items()}


@cache
def held_out():
    return exam_levels(HELD_OUT_KINDS, 150)


def _shares(outcomes):
    endings = Outcome.ARRIVED, Outcome.CRASHED, Outcome.TIMED_OUT
    return len(outcomes), *(f"{outcomes.count(ending) / len(outcomes):.0%}" for ending in endings)


def _examined(pilot, levels):
    return _shares([result.outcome for result in exam(pilot, levels)])


def _flown(brain, levels):
    return _shares(
        [int(fly_by_senses(World(each), brain, 1, each.genes, SENSES).outcome[0]) for each in levels]
    )


def _header(*names):
    header(*names, "Levels", "Arrived", "Crashed", "Timed out")


def _name(peer, values):
    each = (f"{name} {getattr(value, '__name__', value)}" for name, value in values.items())
    return f"{peer.__name__}: {', '.join(each)}"


def ace():
    pilot = load_pilot("ace")
    _header("Kinds")
    row("Training", *_examined(pilot, exam_levels(TRAINING_KINDS, 160)))
    row("Tuning", *_examined(pilot, exam_levels(TUNING_KINDS, 40)))
    row("Held out", *_examined(pilot, held_out()))
    for twist in ("moving parts", "gates"):
        row(f"Training, with {twist}", *_examined(pilot, exam_levels(TRAINING_KINDS, 48, [twist])))
    outcomes = []
    for twist in TWISTS:
        outcomes += [result.outcome for result in exam(pilot, exam_levels(HELD_OUT_KINDS, 45, [twist]))]
        row(f"Held out, with {twist}", *_shares(outcomes[-45:]))
    row("Those five together", *_shares(outcomes))
    row("Held out, with a landing speed", *_examined(pilot, exam_levels(HELD_OUT_KINDS, 45, ["landing"])))


def school():
    _header("Seed", "Flights", "Seconds")
    for seed in SEEDS:
        with tempfile.TemporaryDirectory() as folder:
            began, path = time.perf_counter(), Path(folder, "a.pilot")
            flights = json.loads(command("school", "--seed", seed, "--save", path, "--json"))["flights"]
            row(
                seed,
                f"{flights:,}",
                f"{time.perf_counter() - began:.0f}",
                *_examined(load_pilot(path), held_out()),
            )
        row(seed, 0, 0, *_examined(School(seed=seed).pilot, held_out()))


def tuning():
    """By the school's own mark, which tells weak pilots apart better than their few arrivals do."""
    header("Peer", "Mark", "Arrived")
    levels = [level.but(flight_time=LESSON_TIME) for level in exam_levels(TRAINING_KINDS + TUNING_KINDS, 90)]

    def mark(peer, values):
        brain = peer(TUNING_FLIGHTS, 0, **values)
        lessons = [fly_lesson(level, brain, 1, SENSES) for level in levels]
        marks, arrived = np.mean([(each.marks[0], each.flights.arrived[0]) for each in lessons], axis=0)
        row(_name(peer, values), f"{marks:.2f}", f"{arrived:.0%}")
        return marks

    for peer, choices in CHOICES.items():
        best = _first_choices(peer)
        best_mark = mark(peer, best)
        for name, values in choices.items():
            for value in values[1:]:
                tried = best | {name: value}
                if (new_mark := mark(peer, tried)) > best_mark:
                    best, best_mark = tried, new_mark


def peers():
    """With as many flights as `school` has by default."""
    _header("Peer", "Seed")
    for peer, changes in BEST.items():
        values = _first_choices(peer) | changes
        for seed in SEEDS:
            row(peer.__name__, seed, *_flown(peer(FULL_SCHOOLING, seed, **values), held_out()))


def senses():
    pilot, levels = load_pilot("ace"), [syllabus.lesson(seed).but(flight_time=60) for seed in range(100)]
    _header("Without")
    for off in ("nothing", *SENSES):
        row(off, *_examined(pilot.but(senses=[sense for sense in SENSES if sense != off]), levels))


def speed():
    """In CPU time, and against flying the same genes blind."""
    genome, levels = load_pilot("ace").genome, syllabus.test_levels()
    header("Rockets", "Microseconds a gene, pilots", "The same genes, blind")
    for count in (1, 64, 1000):
        steering = blind = genes = 0
        for level in levels:
            world, began = World.of(level), time.process_time()
            flights = fly_by_senses(
                world, Networks(genome[None].repeat(count, axis=0)), count, level.genes, SENSES
            )
            steered = time.process_time()
            fly(level, flights.genes)
            steering, blind = steering + steered - began, blind + time.process_time() - steered
            genes += flights.genes_used.sum()
        row(f"{count:,}", f"{steering / genes * 1e6:.1f}", f"{blind / genes * 1e6:.1f}")


if __name__ == "__main__":
    run_sections(ace, school, tuning, peers, senses, speed)
