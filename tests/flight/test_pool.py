import time

import numpy as np
import pytest

from smartrockets import fly, load_level
from smartrockets.flight import World, launch
from smartrockets.flight.flights import RESULTS
from smartrockets.flight.pool import WorkerPool, in_workers_only
from smartrockets.training import launching
from tests.flight.test_goals import BOUNCING, EVERYTHING
from tests.helpers import wandering


@pytest.fixture
def pool():
    pool = WorkerPool(cores=2)
    pool.expect(1600, 1000)
    deadline = time.monotonic() + 60
    while not pool.workers() and time.monotonic() < deadline:
        time.sleep(0.05)
    assert len(pool.workers()) == 1
    return pool


def assert_pool_flies_like_one_process(pool, level, genomes, like, parents=None):
    world, alone = World.of(level), fly(level, genomes)
    shared = launch(world, genomes, like, parents)
    inherited = shared.steps.sum()
    pool.fly_on(world, shared, like)
    for name in RESULTS:
        assert np.array_equal(getattr(shared, name), getattr(alone, name)), name
    assert shared.integrated >= alone.steps.sum() - inherited
    began = np.arange(level.genes + 1)[:, None] < alone.genes_used
    assert np.array_equal(shared.states[began], alone.states[began])


def test_rockets_that_outlast_the_genes_sent_to_a_worker_fly_on(pool):
    level = load_level("labyrinth")
    genomes = wandering(level, 1200)
    short_lived = fly(level, genomes)
    genomes[::3, :, 2] /= 200
    assert short_lived.genes_used.max() < level.genes == fly(level, genomes).genes_used.max()
    assert_pool_flies_like_one_process(pool, level, genomes, short_lived)
    assert pool.cores == 2


@pytest.mark.parametrize("level", [EVERYTHING, BOUNCING])
def test_goals_and_inherited_flights_pass_through_a_worker(pool, level):
    parents = fly(level, wandering(level, 1000))
    genomes = wandering(level, 1000, seed=1)
    genomes[:, :6] = parents.genes[:, :6]
    assert_pool_flies_like_one_process(
        pool, level, genomes, parents, np.arange(1000).repeat(2).reshape(-1, 2)
    )


def test_a_dead_worker_changes_no_flight(pool):
    level = load_level("wall")
    genomes = wandering(level, 1200)
    (worker,) = pool.workers()
    worker.process.kill()
    worker.process.wait()
    assert_pool_flies_like_one_process(pool, level, genomes, fly(level, genomes))
    assert pool.cores == 1


def test_pools_share_workers_but_keep_their_own_number_of_cores(pool):
    other, single = WorkerPool(cores=2), WorkerPool(cores=1)
    other.expect(1600, 1000)
    single.expect(1600, 1000)
    assert other.workers() == pool.workers() and single.workers() == []


def test_a_launch_in_a_worker_is_the_launch_at_home(pool):
    level, began = load_level("first_light").but(budget=900), {}
    pieces = [{"type": "beacon", "center": [450, 640]}]
    with in_workers_only():
        away = launching.launch(level, pieces, lambda run: began.setdefault(run.seed, run), workers=2)
    home = launching.launch(level, pieces, workers=1)
    assert away.report() == home.report() and away.won
    for there, here in zip(away.attempts, home.attempts):
        assert there.run is not began[there.run.seed] and there.run.world is here.run.world
        assert (there.steps, there.run.history_table()) == (here.steps, here.run.history_table())
        assert there.run.generation == 9
