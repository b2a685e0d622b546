"""A change that is undone gives the run back."""

import numpy as np
import pytest

from smartrockets import Settings, load_level, train
from smartrockets.game.stars import earned
from smartrockets.training.set_aside import MOST_SET_ASIDE
from tests.helpers import outcome_of, wall

MAZE, PATHFINDER = load_level("maze").but(adjustable=None, max_changes=None), Settings.preset("pathfinder")
LOSSES = {
    "flight time": {"level": MAZE.but(flight_time=2)},
    "a wall": {"level": MAZE.but(obstacles=[wall((600, 0), (600, 720))])},
    "genes": {"settings": PATHFINDER.changed({"genes": 8})},
}


def won():
    return train(MAZE, PATHFINDER, seed=1, until_arrival=True)


@pytest.mark.parametrize(
    "change", [*LOSSES.values(), {"settings": Settings()}, {"level": MAZE.but(flight_time=30)}]
)
def test_a_change_undone_at_once_leaves_no_trace(change):
    run, untouched = won(), won()
    run.change(**change)
    run.change(level=MAZE.but(), settings=PATHFINDER)
    run.step()
    untouched.step()
    assert outcome_of(run) == outcome_of(untouched) and not run.history.marks and earned(run)[0]


def test_a_cut_that_is_replaced_at_once_by_more_time_loses_nothing():
    run = won()
    steps = run.champion.steps
    run.change(level=MAZE.but(flight_time=2))
    run.change(level=MAZE.but(flight_time=40))
    assert run.champion.arrived and run.champion.steps == steps


@pytest.mark.parametrize("loss", LOSSES)
def test_a_change_undone_later_brings_back_the_swarm_and_its_champions(loss):
    run = won()
    before = run.swarm()
    run.change(**LOSSES[loss])
    for _ in range(3):
        run.step()
    assert not run.champion.arrived
    run.change(level=MAZE, settings=PATHFINDER)
    after = run.swarm()
    assert np.array_equal(after.brood.genomes, before.brood.genomes)
    assert np.array_equal(after.champions, before.champions)
    assert np.array_equal(after.optimiser_state["niches"], before.optimiser_state["niches"])


def test_a_swarm_that_has_since_got_better_is_not_replaced():
    run = train(MAZE, PATHFINDER, seed=1, generations=1)
    run.change(level=MAZE.but(flight_time=MAZE.flight_time - 0.25))
    for _ in range(20):
        run.step()
    run.change(level=MAZE)
    assert run.champion.arrived and run.level_changed


def test_many_small_edits_do_not_push_out_the_swarm_with_the_most_work():
    run = won()
    for flight_time in range(1, 9):
        run.change(level=MAZE.but(flight_time=flight_time))
        run.step()
    assert len(run.set_aside) == MOST_SET_ASIDE
    run.change(level=MAZE)
    assert run.champion.arrived and earned(run)[0]
