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
from functools import cache, partial
from pathlib import Path

from common import command, header, row, run_sections
from pilot_peers import eight_rays, neat_python, plain_network, vectors

from smartrockets import School, exam, fly, load_pilot
from smartrockets.controllers.pilot.network import Networks
from smartrockets.controllers.pilot.steering import fly_by_senses
from smartrockets.flight import Outcome, World
from smartrockets.level.generate.twists import TWISTS
from smartrockets.settings import SENSES
from smartrockets.training import syllabus
from smartrockets.training.syllabus import HELD_OUT_KINDS, TRAINING_KINDS, TUNING_KINDS, exam_levels

SEEDS = 1, 2, 3
PEER_FLIGHTS, TUNING_FLIGHTS = 48_000, 12_000
TRIED = [
    *(partial(plain_network, view=eight_rays, hidden=4, spread=spread) for spread in (0.05, 0.15)),
    *(partial(plain_network, view=vectors, hidden=0, spread=spread) for spread in (0.05, 0.15, 0.4)),
    partial(plain_network, view=vectors, hidden=4, spread=0.15),
    *(partial(neat_python, connections="full_direct", power=power) for power in (0.05, 0.2)),
    *(partial(neat_python, connections="partial_direct 0.1", power=power) for power in (0.2, 0.5)),
]
BEST = TRIED[5], TRIED[8]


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


def _name(peer):
    values = (f"{name} {getattr(value, '__name__', value)}" for name, value in peer.keywords.items())
    return f"{peer.func.__name__}: {', '.join(values)}"


def ace():
    pilot = load_pilot("ace")
    _header("Kinds")
    row("Training", *_examined(pilot, exam_levels(TRAINING_KINDS, 160)))
    row("Tuning", *_examined(pilot, exam_levels(TUNING_KINDS, 40)))
    row("Held out", *_examined(pilot, held_out()))
    for index, kind in enumerate(HELD_OUT_KINDS):
        row(f"Held out: {kind}", *_examined(pilot, held_out()[index :: len(HELD_OUT_KINDS)]))
    for twist in TWISTS:
        row(f"Held out, with {twist}", *_examined(pilot, exam_levels(HELD_OUT_KINDS, 45, [twist])))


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
    _header("Peer")
    levels = exam_levels(TRAINING_KINDS + TUNING_KINDS, 54)
    for peer in TRIED:
        row(_name(peer), *_flown(peer(TUNING_FLIGHTS, seed=0), levels))


def peers():
    _header("Peer", "Seed")
    for seed in SEEDS:
        ours = School(seed=seed)
        while ours.flights + ours.next_flights <= PEER_FLIGHTS:
            ours.step()
        row("school", seed, *_examined(ours.pilot, held_out()))
        for peer in BEST:
            row(_name(peer), seed, *_flown(peer(PEER_FLIGHTS, seed), held_out()))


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
