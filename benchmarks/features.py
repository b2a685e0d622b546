"""Each feature through each interface: xvfb-run uv run python benchmarks/features.py [SECTION...]

The usual size is 200 rockets. Ten times as many fly a tenth of the generations.
"""

import tempfile
import time
from functools import partial
from pathlib import Path

from common import command, header, row, run_sections, seconds, train_report
from window import apart, in_turbo, playing

from smartrockets import Settings, exam, load_level, save_level, train
from smartrockets.level import generate

CASES = {
    "Classic, `wall`": ("wall", {}, 500),
    "Checkpoints, `racetrack`": ("racetrack", {}, 500),
    "Keys and a grid, `dungeon`": ("dungeon", {}, 500),
    "Landing, `touchdown`": ("touchdown", {}, 500),
    "Fuel, `fumes`": ("fumes", {}, 500),
    "Swings, `vines`": ("vines", {}, 300),
    "CMA-ES, `wall`": ("wall", {"optimiser": "cma"}, 200),
    "Pilots, `asteroids`": ("asteroids", {"controller": "pilot"}, 30),
}
"""A level, what differs from the classic settings, and how many generations fly."""


def _in_python(name, settings, generations):
    level, began = load_level(name), time.perf_counter()
    train(level, Settings(**settings), seed=1, generations=generations)
    return generations / (time.perf_counter() - began)


def _as_a_command(name, settings, generations):
    flags = [word for key, value in settings.items() for word in (f"--{key}", value)]
    job = partial(
        train_report, name, "--preset", "classic", *flags, "--seed", 1, "--generations", generations
    )
    return generations / seconds(job, 1)


def _in_turbo(name, settings, generations):
    app, session = playing(name, **settings)
    first, began = session.background.run.generation, time.perf_counter()
    in_turbo(app, session, first + generations)
    rate = (session.background.run.generation - first) / (time.perf_counter() - began)
    app.navigator.shut_down()
    return rate


def training():
    """The command's time is that of its whole process."""
    header("Thousand flights a second", "Rockets", "Python", "`train`", "Turbo")
    for title, (name, changes, generations) in CASES.items():
        for scale in (1, 10):
            job = name, changes | {"population": 200 * scale}, generations // scale
            rates = [apart(interface, *job) for interface in (_in_python, _as_a_command, _in_turbo)]
            row(title, f"{200 * scale:,}", *(f"{rate * 0.2 * scale:.1f}" for rate in rates))


def packs():
    header("A pack of", "`list`", "`check`", "`pack`", "`exam ace`", "`exam` in Python")
    kinds = list(generate.KINDS.values())
    for count in (20, 200):
        with tempfile.TemporaryDirectory() as folder:
            levels = [kinds[seed % len(kinds)](seed, 5) for seed in range(count)]
            for index, level in enumerate(levels):
                save_level(level, Path(folder, "pack", f"{index}.json"))
            pack, archive = Path(folder, "pack"), Path(folder, "pack.zip")
            commands = ["list"], ["check"], ["pack", "--out", archive], ["exam", "ace"]
            jobs = [*(partial(command, *words, pack) for words in commands), partial(exam, "ace", levels)]
            row(f"{count} levels", *(f"{seconds(job, 1):.1f} s" for job in jobs))


if __name__ == "__main__":
    run_sections(training, packs)
