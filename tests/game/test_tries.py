import pytest

from smartrockets import Settings, load_level, train
from smartrockets.game.tries import PATIENCE, comparison, needs_another_try, rows_to_compare, why_turbo_stops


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


def test_tries_are_compared_only_where_that_is_fair():
    run, short = train("open", seed=1, generations=10), train("open", {"elitism": 0}, seed=1, generations=1)
    assert not comparison(run, run) and not comparison(run, short)
    assert comparison(run, train("open", seed=2, generations=10)).startswith("You changed: the seed.")
    sharper = train("open", {"sharpness": 40}, seed=1, generations=1)
    as_now = rows_to_compare(sharper, run.settings)["best_fitness"]
    assert as_now == pytest.approx(run.history.rows["best_fitness"][:1])
