"""What every controller, optimiser and fitness must do, in every combination."""

import itertools

import numpy as np
import pytest

from smartrockets import Run, Settings, fly, load_run, save_run, train
from smartrockets.evolution import Scores
from smartrockets.level.reader import parse_level
from smartrockets.level.writer import level_text
from smartrockets.settings import CONTROLLERS, FITNESSES, OPTIMISERS
from tests.helpers import level_with, outcome_of, rect

LEVEL = level_with(rect(640, 360, 30, 200), flight_time=5)
PARTS = [
    dict(zip(("controller", "optimiser", "fitness"), names))
    for names in itertools.product(CONTROLLERS, OPTIMISERS, FITNESSES)
]


@pytest.fixture(params=[*PARTS, {"preset": "pathfinder"}], ids=lambda parts: "-".join(parts.values()))
def settings(request):
    return Settings().changed(request.param | {"population": 24})


def test_one_seed_gives_one_run(settings):
    first, again, other = (outcome_of(train(LEVEL, settings, seed=seed, generations=4)) for seed in (1, 1, 2))
    assert first == again and first["history"] != other["history"]


def test_a_resumed_run_is_the_unbroken_run(settings):
    run = Run(LEVEL, settings, seed=1)
    for _ in range(5):
        run.step()
        save_run(run, "a.run")
        run = load_run("a.run")
    assert outcome_of(run) == outcome_of(train(LEVEL, settings, seed=1, generations=5))


@pytest.mark.parametrize("population", [2, 3, 230])
def test_any_population_works(settings, population):
    run = train(LEVEL, settings.changed({"population": population}), seed=1, generations=4)
    assert run.history.rows["population"].tolist() == [population] * 4 and run.tally.flights == 4 * population


def test_equal_fitness_still_makes_generations(settings, monkeypatch):
    monkeypatch.setitem(FITNESSES.parts, "flat", lambda fitness, flights: Scores.of(np.ones(len(flights))))
    run = train(LEVEL, settings.changed({"fitness": "flat"}), seed=1, generations=30)
    assert np.isfinite(run.latest.brood.genomes).all() and set(run.history.rows["mean_fitness"].round(9)) == {
        1
    }


def test_it_learns_and_its_flights_repeat(settings):
    run = train(LEVEL, settings.changed({"population": 60}), seed=1, generations=1)
    first = np.median(run.latest.scores.fitness)
    for _ in range(11):
        run.step()
    assert np.median(run.latest.scores.fitness) > 3 * first
    assert np.array_equal(fly(LEVEL, run.latest.flights.genes).last, run.latest.flights.last)
    assert fly(LEVEL, run.champion.genes[None]).last[0] == run.champion.end


def test_a_run_can_change_to_it_and_back(settings):
    run = train(LEVEL, Settings(population=30), seed=1, generations=2)
    for each in (settings, Settings(population=30), settings):
        run.change(settings=each)
        run.step()
        assert len(run.latest.flights) == each.population


def test_a_part_that_is_added_later_reaches_the_settings_and_the_level_format(monkeypatch):
    monkeypatch.setitem(FITNESSES.parts, "height", lambda fitness, flights: Scores.of(flights.end[:, 1]))
    level = parse_level(level_text(LEVEL.but(settings={"fitness": "height"})))
    assert train(level, seed=1, generations=5).champion.end.imag > 700
