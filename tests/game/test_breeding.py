"""What the window says about evolution is true of the run."""

from types import SimpleNamespace

import numpy as np
import pytest

from smartrockets import Settings, train
from smartrockets.evolution import Origin
from smartrockets.flight import GENE_STEPS
from smartrockets.game.breeding.birth import birth
from smartrockets.game.breeding.frontier import branch_points, shared_steps
from smartrockets.game.breeding.verdict import decided, verdict
from smartrockets.game.medals import medal_news
from smartrockets.game.progress import HandFlight, Progress
from smartrockets.training.records import FirstArrival
from tests.helpers import level_with

PATHFINDER = Settings.preset("pathfinder")


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"selection": "best", "crossover": "one_point"},
        {"crossover": "none"},
        {"preset": "pathfinder"},
        {"niches": True},
    ],
)
def test_a_birth_is_that_of_a_real_child_and_its_real_parents(changes):
    run = train("maze", Settings().changed(changes | {"population": 40}), seed=1, generations=1)
    for _ in range(6):
        before = run.snapshot()
        run.step()
        shown = birth(before, run)
        assert (run.latest.brood.genomes == shown.child).all(axis=(1, 2)).any()
        for origin, parent in enumerate(shown.parents):
            assert np.array_equal(shown.child[shown.origins == origin], parent[shown.origins == origin])
        assert set(shown.origins) <= {*range(len(shown.parents)), Origin.MUTATED}
        assert shown.wheel.shares.sum() == pytest.approx(1) and shown.wheel.shares[shown.wheel.chosen].all()
        if not changes:
            assert np.array_equal(shown.wheel.shares, before.latest.scores.chances)
            assert np.array_equal(before.latest.brood.genomes[shown.wheel.chosen], shown.parents)


def test_no_birth_is_shown_across_a_gap_or_a_new_scoring():
    run = train("wall", Settings(population=20), seed=1, generations=1)
    first = run.snapshot()
    run.change(settings=run.settings.changed({"genes": 12}))
    run.step()
    second = run.snapshot()
    run.step()
    run.step()
    assert birth(first, second) is None and birth(second, run) is None


def test_only_pathfinder_is_hurried_and_its_frontier_lies_on_its_niches():
    run = train("labyrinth", PATHFINDER, seed=1, generations=5)
    niches = run.niches["at"]
    run.step()
    assert GENE_STEPS < shared_steps(run) < np.median(run.latest.flights.steps)
    assert np.isin(branch_points(run)[0], niches).mean() > 0.5
    assert shared_steps(train("freeze", seed=1, generations=30)) == 0


def result(flights, time=0, generation=30):
    arrival = flights and FirstArrival(flights // 100, flights)
    return SimpleNamespace(first_arrival=arrival, champion=SimpleNamespace(time=time), generation=generation)


@pytest.mark.parametrize(
    ("runs", "over", "winner", "words"),
    [
        ((result(None), result(500, 4)), False, 1, "only it arrived"),
        ((result(None, generation=100), result(None)), True, None, "neither"),
        (
            (result(500, 4), result(2000, 5)),
            True,
            0,
            "and flies faster. Left: 500 flights, 4.00 s. Right: 2,000",
        ),
        ((result(2100, 4), result(500, 5)), False, None, "Right arrived sooner"),
        ((result(500, 4), result(500, 4.02)), True, None, "draw"),
    ],
)
def test_the_verdict(runs, over, winner, words):
    side, *said = verdict(runs)
    assert decided(runs) == over and side == winner and words in " ".join(said)


@pytest.mark.parametrize(
    ("time", "record", "news"),
    [
        (7, None, "A bronze medal! Silver is 6.00 s."),
        (6, 7, "A silver medal! Gold is 4.00 s."),
        (3, 4, "A new record!"),
        (5, 4, "Your record stands at 4.00 s."),
    ],
)
def test_medals(time, record, news):
    assert medal_news(level_with(par={"time": 4}), time, record) == news


def test_only_the_fastest_flight_by_hand_is_kept():
    for time in (5, 4, 6):
        Progress(pytest.fail).note_by_hand("wall", HandFlight(time=time, genome=[(1, 0, 1)]))
    assert Progress(pytest.fail).by_hand("wall").time == 4 and Progress(pytest.fail).get("wall") is None
