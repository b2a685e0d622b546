"""Steps a second of the Gymnasium environment, beside LunarLander's, with random actions on one core.

uv run --with box2d --with pygame python benchmarks/gym.py
"""

import time

import gymnasium
from common import header, row

import smartrockets.gym  # noqa: F401

ROCKET = "smartrockets/Rocket-v0"
SECONDS = 2


def rate(env, count):
    env.reset(seed=1)
    env.action_space.seed(1)
    actions = [env.action_space.sample() for _ in range(200)]
    steps, began = 0, time.process_time()
    while time.process_time() - began < SECONDS:
        *_, terminated, truncated, _ = env.step(actions[steps % len(actions)])
        steps += 1
        if count == 1 and (terminated or truncated):
            env.reset()
    return steps * count / (time.process_time() - began)


def measure(label, name, seconds_a_step, **arguments):
    rates = [rate(gymnasium.make(name, **arguments), 1)]
    rates += [rate(gymnasium.make_vec(name, count, **arguments), count) for count in (16, 256)]
    row(label, f"{seconds_a_step:g} s", *(f"{each:,.0f}" for each in rates))


if __name__ == "__main__":
    header("Environment", "A step simulates", "Steps a second: one", "Vector of 16", "Vector of 256")
    for level in ("wall", "maze", "windmills"):
        measure(f"Rocket-v0 on `{level}`", ROCKET, 0.25, level=level)
    measure("LunarLander-v3", "LunarLander-v3", 0.02, continuous=True)
