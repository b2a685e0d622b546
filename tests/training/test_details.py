"""Promises of the manual that a whole run would still seem to keep if they were broken."""

from dataclasses import replace

import numpy as np
import pytest
from cmaes import CMA

from smartrockets import Run, Settings, fly, train
from smartrockets.game.stars import why_no_stars
from smartrockets.training.champions import MOST_CHAMPIONS, challenged
from tests.helpers import level_with, steady


def test_a_classic_seed_gives_the_run_that_it_gave_in_the_first_release():
    rows = train("wall", seed=7, generations=12).history.rows
    assert rows["solved"].tolist() == [0, 0, 0, 0, 0, 0, 0, 1, 2, 8, 25, 44]
    assert rows["mean_fitness"][-1] == pytest.approx(0.468728387)


def test_the_history_has_the_fastest_arrival():
    run = train(level_with(), seed=1, generations=10)
    flights = run.latest.flights
    assert (
        run.history.rows["best_cost"][-1]
        == flights.time[flights.arrived].min()
        < flights.time[flights.arrived].max()
    )


def test_an_arrivals_slice_is_the_sixth_power_of_its_speed():
    level = level_with()
    flights = fly(level, np.concatenate([steady(level, 1, 0), steady(level, 1, 0, 0.5)]))
    fast, slow = Run(level).fitness.scores(flights).chances
    assert fast / slow == pytest.approx((flights.exact_steps[1] / flights.exact_steps[0]) ** 6)


def test_the_line_of_champions_is_bounded_and_a_tie_changes_nothing():
    first = train("maze", seed=1, generations=1).champion
    line = (first,)
    assert challenged(line, replace(first, generation=2)) is line
    for gain in range(1, 300):
        line = challenged(line, replace(first, rank=first.rank + gain))
    assert len(line) <= MOST_CHAMPIONS and line[0] is first and line[-1].rank == first.rank + 299


def test_a_newcomer_takes_the_place_of_the_worst():
    run = train(level := level_with(), seed=1, generations=1)
    worst = run.latest.scores.order[-1]
    run.adopt(steady(level, 1, 0)[0])
    assert np.flatnonzero(run.latest.flights.arrived).tolist() == [worst]


def test_cma_takes_over_from_the_best_rocket():
    run = train(level_with(), seed=1, generations=10)
    best = run.controller.to_vectors(run.champion.genome[None])[0]
    run.change(settings=Settings(optimiser="cma"))
    run.step()
    mean = run.controller.to_vectors(run.latest.brood.genomes).mean(axis=0)
    assert np.corrcoef(best, mean)[0, 1] > 0.98


def test_cma_is_told_of_the_best_and_the_worst_of_a_large_population(monkeypatch):
    told = []
    monkeypatch.setattr(CMA, "tell", lambda strategy, solutions: told.extend(cost for _, cost in solutions))
    costs = np.sort(
        -train("wall", Settings(optimiser="cma", population=600), generations=1).latest.scores.rank
    )
    assert told == [*costs[:100], *costs[-100:]]


def test_niches_count_the_children_tried():
    run = train("maze", Settings.preset("pathfinder"), seed=1, generations=1)
    run.optimiser.ask(run.task, run.latest)
    assert run.optimiser.state()["niches"]["tries"].sum() == 190


def test_a_setting_costs_stars_only_once_it_has_flown():
    run = train(level_with(adjustable=["mutation"]), seed=1, generations=1)
    run.change(settings=Settings(elitism=0))
    assert not why_no_stars(run)
    run.step()
    assert "elitism" in why_no_stars(run)
