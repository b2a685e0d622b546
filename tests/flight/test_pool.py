import os
import subprocess
import sys
import threading
import time

import numpy as np
import pytest

from smartrockets import fly, load_level
from smartrockets.flight import Heritage, World, launch
from smartrockets.flight import pool as pools
from smartrockets.flight.flights import RESULTS
from smartrockets.flight.pool import WorkerPool, in_workers_only
from smartrockets.training import launching
from tests.flight.test_goals import BOUNCING, EVERYTHING
from tests.helpers import ROOT, wandering


@pytest.fixture
def pool():
    pool, deadline = WorkerPool(cores=2), time.monotonic() + 60
    with in_workers_only():
        while not pool.workers() and time.monotonic() < deadline:
            time.sleep(0.05)
        assert len(pool.workers()) == 1
        yield pool


@pytest.mark.parametrize("level", [EVERYTHING, BOUNCING])
def test_threads_fly_a_swarm_as_one_would(level, monkeypatch):
    parents, genomes = fly(level, wandering(level, 1000)), wandering(level, 1000, seed=1)
    genomes[:, :6] = parents.genes[:, :6]
    world, alone, both_fly = World.of(level), fly(level, genomes), threading.Barrier(2, timeout=60)
    shared = launch(world, genomes, Heritage(parents, np.arange(1000).repeat(2).reshape(-1, 2)))
    inherited, fly_to, threads = shared.steps.sum(), pools.fly_to, set()

    def watched(*arguments):
        if threading.get_ident() not in threads:
            threads.add(threading.get_ident())
            both_fly.wait()
        return fly_to(*arguments)

    monkeypatch.setattr(pools, "fly_to", watched)
    WorkerPool(cores=2).fly_on(world, shared, parents)
    for name in RESULTS:
        assert np.array_equal(getattr(shared, name), getattr(alone, name)), name
    assert len(threads) == 2 and shared.integrated == alone.steps.sum() - inherited
    began = np.arange(level.genes + 1)[:, None] < alone.genes_used
    assert np.array_equal(shared.states[began], alone.states[began])


def test_a_thread_trains_on_after_the_main_one_has_ended():
    program = """
import threading
from smartrockets import Run
run = Run("wall", seed=1, workers=2)
def later():
    threading.main_thread().join()
    run.step(), run.step()
    print(run.generation)
threading.Thread(target=later).start()
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, cwd=ROOT)
    assert (done.stdout, done.stderr) == ("2\n", "")


def test_a_dead_worker_loses_no_work(pool):
    (worker,) = pool.workers()
    assert pool.map(os.getpid, [(), ()]) == [worker.process.pid] * 2
    worker.process.kill()
    worker.process.wait()
    assert pool.map(os.getpid, [(), ()]) == [os.getpid()] * 2 and pool.cores == 1


def test_pools_share_workers_but_keep_their_own_number_of_cores(pool):
    assert WorkerPool(cores=2).workers() == pool.workers() and WorkerPool(cores=1).workers() == []


def test_a_launch_in_a_worker_is_the_launch_at_home(pool):
    level, began = load_level("first_light").but(budget=900), {}
    pieces = [{"type": "beacon", "center": [450, 640]}]
    away = launching.launch(level, pieces, lambda run: began.setdefault(run.seed, run), workers=2)
    home = launching.launch(level, pieces, workers=1)
    assert away.report() == home.report() and away.won
    for there, here in zip(away.attempts, home.attempts):
        assert there.run is not began[there.run.seed] and there.run.world is here.run.world
        assert (there.steps, there.run.history_table()) == (here.steps, here.run.history_table())
        assert there.run.generation == 9
