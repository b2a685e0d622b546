import warnings
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import smartrockets.gym  # noqa: F401
from smartrockets import fly, load_level, load_pilot
from smartrockets.controllers.pilot.network import Networks
from smartrockets.controllers.pilot.sight import RAYS
from smartrockets.gym.episodes import SENSED
from smartrockets.store.flightfile import load_flight
from smartrockets.store.versioned import StoreError

ID = "smartrockets/Rocket-v0"
LEVELS = ["wall", "windmills", "dungeon", "fumes"]


@pytest.mark.parametrize("level", LEVELS)
def test_it_passes_gymnasiums_own_checks(level):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(gymnasium.make(ID, level=level, render_mode="rgb_array").unwrapped)


def test_a_pilot_flies_it_from_the_observations_and_fly_repeats_that():
    env, networks = (
        gymnasium.make(ID, level="wall", render_mode="rgb_array"),
        Networks(load_pilot("ace").genome[None]),
    )
    observation, _ = env.reset()
    before, total, over = env.render(), 0, False
    while not over:
        sensed = observation[:-1].reshape(len(SENSED), 1, RAYS)
        thrust = networks.decide(np.array([0]), np.concatenate([np.ones_like(sensed[:1]), sensed])).thrust[0]
        observation, reward, terminated, truncated, info = env.step([thrust.real, thrust.imag])
        total, over = total + reward, terminated or truncated
    assert info["arrived"] and total == pytest.approx(2) and not np.array_equal(before, env.render())
    env.unwrapped.save_flight("a.flight", "Mine")
    name, level, genes = load_flight(Path("a.flight"))
    assert (name, level) == ("Mine", load_level("wall")) and fly(level, genes[None]).time[0] == info["time"]
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step([0, 0])


@pytest.mark.parametrize("level", LEVELS)
def test_the_native_vector_environment_equals_separate_ones(level):
    native, separate = (
        gymnasium.make_vec(ID, 4, mode, level=level, flight_time=3) for mode in ("vector_entry_point", "sync")
    )
    assert np.array_equal(native.reset()[0], separate.reset()[0])
    actions = np.random.default_rng(1).uniform(-1, 1, (10, 4, 2)).repeat(4, axis=0)
    actions[:, 0] = 0
    endings = set()
    for action in actions:
        together, apart = native.step(action), separate.step(action)
        for mine, theirs in zip(together[:4], apart[:4]):
            assert np.allclose(mine, theirs, atol=1e-5)
        endings |= {(bool(a), bool(b)) for a, b in zip(*together[2:4])}
    assert (True, False) in endings or (False, True) in endings


@pytest.mark.parametrize(("text", "message"), [("{", "damaged"), ('{"version": 2}', "newer")])
def test_a_wrong_flight_file_gets_a_message(text, message):
    Path("a.flight").write_text(text)
    with pytest.raises(StoreError, match=message):
        load_flight(Path("a.flight"))
