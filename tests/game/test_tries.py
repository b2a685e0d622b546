import pytest

from smartrockets import Settings, load_level, train
from smartrockets.game.result import Result
from smartrockets.game.tries import (
    PATIENCE,
    comparison,
    needs_another_try,
    rows_to_compare,
    summary,
    why_turbo_stops,
)


def test_turbo_gives_up_on_a_star_only_once_no_deadline_is_left():
    level, hopeless = load_level("wall"), Settings(population=2, mutation=0, elitism=0.5)
    start = train(level, hopeless, seed=1, generations=1)
    run = train(level, hopeless, seed=1, generations=PATIENCE + 1)
    assert not why_turbo_stops(start, run)
    run.level = level.but(par={"flights": 10, "time": 5, "within": 20})
    assert why_turbo_stops(start, run) == "after 101 generations none has arrived"
    assert needs_another_try(run, (True, False, False)) and not needs_another_try(run, (False, False, False))
    run.level = run.level.but(hints=(), adjustable=None)
    assert not why_turbo_stops(start, run)


def test_turbo_leaves_a_breeder_the_flights_for_the_second_star():
    start = train("surgeon", generations=1)
    run = train("surgeon", callback=lambda run: bool(why_turbo_stops(start, run)))
    assert "your move" in why_turbo_stops(start, run) and run.tally.flights < run.level.par.flights
    assert not why_turbo_stops(run, run)


def test_a_lesson_about_fuel_is_told_in_fuel():
    run = train("fumes", seed=1, until_arrival=True)
    assert [each.name for each in Result.of_run(run, None).measures] == ["Fuel", "Flights"]
    assert summary(run).endswith(f"{run.champion.fuel_used:.2f} s of fuel")


def test_tries_are_compared_only_where_that_is_fair():
    run, short = train("open", seed=1, generations=10), train("open", {"elitism": 0}, seed=1, generations=1)
    assert not comparison(run, run) and not comparison(run, short)
    assert comparison(run, train("open", seed=2, generations=10)).startswith("You changed: the seed.")
    sharper = train("open", {"sharpness": 40}, seed=1, generations=1)
    as_now = rows_to_compare(sharper, run.settings)["best_fitness"]
    assert as_now == pytest.approx(run.history.rows["best_fitness"][:1])
