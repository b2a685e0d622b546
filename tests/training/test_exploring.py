"""What the niches do where the route misleads or the way is tight, and the mutations that they do it with."""

import importlib

import numpy as np
import pytest

from smartrockets import Run, Settings, fly, load_run, save_run, train
from smartrockets.evolution import Origin
from smartrockets.flight.flights import RESULTS
from smartrockets.flight.genes import to_genes, to_vectors
from smartrockets.optimisers.pathfinder.dash import dashes, suits_dashes
from smartrockets.optimisers.pathfinder.dynamics import Dynamics
from smartrockets.optimisers.pathfinder.holders import Holders
from smartrockets.optimisers.pathfinder.legs import Habits
from smartrockets.optimisers.pathfinder.litter import Flown, Litter
from smartrockets.optimisers.pathfinder.niches import MOST_NICHES
from smartrockets.optimisers.pathfinder.outlooks import briskness, chances
from smartrockets.optimisers.pathfinder.regrow import Tails, regrow
from smartrockets.optimisers.pathfinder.retime import delays, retime, shortcuts
from smartrockets.optimisers.pathfinder.wary import wary_dashes
from tests.helpers import ROOT, level_with, wall

PATHFINDER = Settings.preset("pathfinder")
each_physics = pytest.mark.parametrize(("damping", "gravity"), [(0.1, 0), (0.8, -200), (1, 0)])


def in_the_open(damping, gravity):
    rocket, start = {"damping": damping}, [5000, 5000]
    return level_with(size=[10_000, 10_000], start=start, flight_time=10, rocket=rocket, gravity=[0, gravity])


def dawdlers(level):
    thrusts = np.random.default_rng(1).normal(0, 0.1, (40, level.genes, 2)) @ (1, 1j)
    return fly(level, to_genes(thrusts + Dynamics.of(level).hover))


def burns(rng, count, genes):
    litter = Litter.blank(count, genes)
    regrow(rng, litter, Tails.of(np.arange(count), np.zeros(count, int), genes))
    return litter.genomes


@each_physics
def test_legs_are_flown_at_the_velocities_wanted(damping, gravity):
    level = in_the_open(damping, gravity)
    dynamics, wanted = Dynamics.of(level), np.resize([0.3, 0.3, 0.3j, 0, -0.2], (1, level.genes))
    thrusts = dynamics.following(np.zeros(1, complex), wanted, np.ones(wanted.shape), level.genes)
    flights = fly(level, to_genes(thrusts))
    assert flights.states[1:, 0, 1] == pytest.approx(wanted[0] * dynamics.kick, abs=1e-6)


@each_physics
def test_a_path_through_empty_space_is_foreseen(damping, gravity):
    level = in_the_open(damping, gravity)
    flights = dawdlers(level)
    path = Dynamics.of(level).path(flights.states[3], to_vectors(flights.genes[:, 3:10]))
    assert path == pytest.approx(flights.states[3:11, :, 0].T, abs=1e-6)


@each_physics
@pytest.mark.parametrize(("change", "sign"), [(shortcuts, -1), (delays, 1)])
def test_a_retimed_flight_is_in_the_same_state_sooner_or_later(damping, gravity, change, sign):
    level = in_the_open(damping, gravity)
    before, rockets, end = dawdlers(level), np.arange(40), np.full(40, 25)
    states = before.states.swapaxes(0, 1)
    dynamics, flown, litter = (
        Dynamics.of(level),
        Flown.of(before),
        Litter.blank(40, level.genes),
    )
    stretches = change(np.random.default_rng(2), dynamics, flown, rockets, end)
    litter.copy(before.genes, rockets)
    retime(dynamics, flown, stretches, litter, rockets)
    (genomes, _, origins), delay = litter, stretches["delay"]
    assert (delay * sign >= 0).all() and np.count_nonzero(delay) > 25
    kept = origins == Origin.FIRST_PARENT
    assert np.array_equal(genomes[kept], before.genes[kept])
    errors = np.abs(fly(level, genomes).states[end + delay, rockets] - states[rockets, end]).max(axis=1)
    assert np.mean(errors < 1e-6) > 0.7  # the others asked for a little more than full throttle


def test_dashes_end_near_the_start_less_often_than_burns():
    level, rng = in_the_open(0.1, 0).but(flight_time=7), np.random.default_rng(1)
    dashing = to_genes(dashes(rng, Dynamics.of(level), Habits.at_rest(100)))
    burning = burns(rng, 100, level.genes)
    far, near = (np.abs(fly(level, each).last - complex(*level.start)) for each in (dashing, burning))
    assert np.quantile(far, 0.1) > 1.3 * np.quantile(near, 0.1)


@pytest.mark.parametrize("sign", ["crashes", "visits"])
def test_dashes_avoid_the_side_that_the_swarm_has_tried(sign):
    level, rng = in_the_open(0.1, 0).but(flight_time=7), np.random.default_rng(1)
    walled = level.but(obstacles=[wall((5100, 4000), (5100, 6000))])
    last = fly(walled if sign == "crashes" else level, burns(rng, 200, level.genes))
    places = last.states[:8, :, 0]
    visited = places[(places.real > 5100) & (sign == "visits")]
    tails = wary_dashes(rng, Habits.at_rest(200), last.states[0], last, visited)
    crossed = (fly(level, to_genes(tails)).states[:5, :, 0].real > 5100).any(axis=0)
    assert crossed.mean() < 0.2  # of blind dashes, 4 in 10 do


@pytest.mark.parametrize(
    ("level", "route", "suits"),
    [
        (level_with(), True, True),
        (level_with(), False, False),
        (level_with(wall((640, 0), (640, 400), spin=20)), True, False),
        (level_with(gravity=[0, -1000]), True, False),
        (level_with(rocket={"fuel": 3}), True, False),
        (level_with(target={"center": [900, 360], "max_speed": 50}), True, False),
    ],
)
def test_dashes_are_only_for_a_route_that_can_be_trusted_and_rushed(level, route, suits):
    assert suits_dashes(Run(level, PATHFINDER.changed({"route": route})).fitness) == suits


def test_progress_is_brisk_until_the_swarm_is_stuck():
    level, brisk = level_with(wall((900, 0), (900, 720))), []
    train(level, PATHFINDER, seed=1, generations=12, callback=lambda run: brisk.append(briskness(run.niches)))
    assert brisk[0] == 1 and max(brisk[8:]) < 0.5


def test_brisk_progress_favours_the_niches_that_are_well_placed_to_go_on():
    run = train("maze", PATHFINDER, seed=1, generations=2)
    records = run.niches.copy()
    records["distance"], records["gene"] = 20, 5
    slow, brisk = (chances(run.fitness, records, run.level.genes, None, each) for each in (0, 1))
    assert brisk @ records["handicap"] < -1 < slow @ records["handicap"]
    ahead = run.fitness.distance(records["at"] + records["velocity"] / 60) - run.fitness.distance(
        records["at"]
    )
    assert np.corrcoef(ahead.clip(-6, 6), records["handicap"])[0, 1] > 0.5


@pytest.mark.parametrize("kind", ["closed", "wobbling", "channel", "waiting", "well", "headwind"])
def test_pathfinder_wins_a_level_of_each_hard_kind(kind, monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "benchmarks")
    level = importlib.import_module("hard_levels").hard_level(kind, 0)
    assert train(level, PATHFINDER, seed=1, until_arrival=True).champion.arrived


def test_a_weak_rocket_bounces_its_way_up():
    floor, rocket = wall((0, 20), (1280, 20), surface="bounce"), {"thrust": 300, "damping": 0.9}
    ends = {"start": [200, 150], "target": {"center": [1100, 560]}}
    level = level_with(floor, gravity=[0, -600], rocket=rocket, flight_time=15, **ends)
    assert train(level, PATHFINDER, seed=1, until_arrival=True).champion.arrived


@pytest.mark.parametrize(
    "keys",
    [
        {"rocket": {"damping": 0}},
        {"rocket": {"thrust": 0}, "gravity": [50, 0]},
        {"flight_time": 0.25},
        {"flight_time": 0.5, "target": {"center": [133, 360]}},
    ],
)
@pytest.mark.parametrize("population", [2, 40])
def test_extreme_levels_give_legal_genes(keys, population):
    level = level_with(wall((640, 0), (640, 400), spin=20), **keys)
    run = train(level, PATHFINDER.changed({"population": population}), seed=1, generations=20)
    assert np.array_equal(fly(level, run.latest.brood.genomes).steps, run.latest.flights.steps)


def test_niches_are_limited_and_a_run_that_has_dropped_some_resumes_exactly(tmp_path):
    level = level_with(wall((1100, 0), (1100, 720)), flight_time=10)
    counts = []
    run = train(
        level, PATHFINDER, seed=1, generations=15, callback=lambda run: counts.append(len(run.niches))
    )
    assert max(counts) <= MOST_NICHES and min(np.diff(counts)) < 0
    save_run(run, tmp_path / "a.run")
    again = load_run(tmp_path / "a.run")
    for each in (run, again) * 3:
        each.step()
    assert np.array_equal(again.latest.brood.genomes, run.latest.brood.genomes)


def test_after_an_arrival_nothing_is_kept_or_grown_that_could_not_beat_it():
    run = train("wall", PATHFINDER.changed({"refine": False}), seed=1, generations=6)
    flights = run.latest.flights
    to_beat = flights.genes_used[flights.arrived].min()
    assert run.niches["gene"].max() < to_beat
    run.step()
    assert np.nonzero(run.latest.brood.origins == Origin.MUTATED)[1].max() == to_beat - 1


@pytest.mark.parametrize("level", ["maze", "dungeon", "vines", "fumes"])
def test_children_of_old_niches_skip_the_way_there_and_fly_the_same(level, monkeypatch):
    run = train(level, PATHFINDER, seed=1, generations=8)
    flights, whole = run.latest.flights, fly(level, run.latest.brood.genomes)
    assert all(np.array_equal(getattr(flights, name), getattr(whole, name)) for name in RESULTS)
    monkeypatch.setattr(Holders, "head_start", lambda *_: None)
    slow = train(level, PATHFINDER, seed=1, generations=8)
    assert slow.history_table() == run.history_table()
    assert run.tally.steps_integrated < slow.tally.steps_integrated


def test_saved_niches_that_their_holders_no_longer_reach_give_true_flights():
    run = train("maze", PATHFINDER, seed=1, generations=4)
    state = run.optimiser.state()
    state["niche_genomes"][:, :, :2] *= -1
    run.optimiser.restore(run.task, state)
    run.step()
    assert np.array_equal(run.latest.flights.last, fly(run.level, run.latest.brood.genomes).last)
