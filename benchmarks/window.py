"""The real window and its real loop, at 1280x720: xvfb-run uv run python benchmarks/window.py [SECTION...]

Each measurement has a process of its own. `soak` takes ten minutes, and runs only when it is named.
"""

import gc
import math
import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import numpy as np
import psutil
from common import header, row, run_sections, seconds, train_report

from smartrockets import Settings, load_level, train
from smartrockets.files import write_text
from smartrockets.level import generate, library
from smartrockets.level.layouts import read_pieces, with_pieces
from smartrockets.level.writer import level_text

SOLUTIONS = Path(__file__).parent.parent / "tests" / "solutions"
WIDE_OPEN = "30 s flights"
"""A level so large that no rocket's flight ends early."""


def apart(job, *arguments):
    with tempfile.TemporaryDirectory() as home, ProcessPoolExecutor(1, get_context("spawn")) as pool:
        os.environ["SMARTROCKETS_HOME"] = home
        return pool.submit(job, *arguments).result()


def megabytes():
    """Of this process and its helpers."""
    me = psutil.Process()
    return sum(each.memory_info().rss for each in (me, *me.children())) / 2**20


def opened():
    from smartrockets.ui.app import App

    app = App()
    gc.freeze()  # as the game does when its loop begins
    return app


def playing(name, population, **changes):
    from smartrockets.ui.screens import opening

    app = opened()
    if name == WIDE_OPEN:
        ends = {"start": (5000, 5000), "target": {"center": (9900, 9900)}}
        level = load_level("open").but(size=(10_000, 10_000), flight_time=30, **ends)
        write_text(library.own_folder() / f"{name}.json", level_text(level))
    opening.play(app.navigator, library.find_level(name), Settings(population=population, **changes), seed=1)
    session = app.navigator.screens[-1].session
    loop(app, lambda elapsed: session.background.run is not None and elapsed > 0.5)
    return app, session


def loop(app, done):
    """Run the game's own loop until `done`. Returns each frame's interval, and the time spent drawing it."""
    import pyglet

    began, stamps, costs, dispatch = time.perf_counter(), [], [], app.draw

    def draw(elapsed):
        start = time.perf_counter()
        dispatch(elapsed)
        stamps.append(time.perf_counter())
        costs.append(stamps[-1] - start)
        if done(stamps[-1] - began):
            pyglet.app.exit()

    app.draw = draw
    pyglet.app.run(None)
    del app.draw
    return np.diff(stamps), np.array(costs)


def in_turbo(app, session, generation, most_seconds=math.inf):
    """Until a generation. Turbo stops when a lesson's stars are settled, and is then pressed again."""

    def done(elapsed):
        if not session.controls.fast_forward:
            session.controls.toggle_fast_forward("turbo")
        return session.background.run.generation >= generation or elapsed > most_seconds

    return loop(app, done)


def _watch(name, population, speed, changes):
    app, session = playing(name, population, **changes)
    session.controls.speed, peak = speed, []

    def done(elapsed):
        if len(peak) < 4 * elapsed:
            peak.append(megabytes())
        return elapsed > 20

    gaps, costs = loop(app, done)
    app.navigator.shut_down()
    return (
        f"{1 / gaps.mean():.0f}",
        f"{1000 * costs.mean():.1f} ms",
        f"{1000 * gaps.max():.0f} ms",
        f"{max(peak):.0f} MB",
    )


def frames():
    header("Watching for 20 s, autosaving", "Frames a second", "Drawing, a frame", "Longest frame", "Memory")
    cases = ("wall", 200, 1, {}), ("wall", 1000, 1, {}), ("wall", 10_000, 1, {}), ("wall", 10_000, 16, {})
    for name, population, speed, changes in (
        *cases,
        (WIDE_OPEN, 10_000, 16, {}),
        ("grand_tour", 1000, 1, {}),
    ):
        row(f"{name}, {population:,} rockets, {speed}x", *apart(_watch, name, population, speed, changes))


def _school():
    from smartrockets.game.pilots.schooling import recruit
    from smartrockets.ui.screens.school import SchoolScreen

    app = opened()
    app.navigator.open(SchoolScreen, recruit(app.services.roster))
    background = app.navigator.screens[-1].background
    loop(app, lambda elapsed: background.run is not None and background.run.generation > 4)
    began, first = time.process_time() - time.thread_time(), background.run.generation
    gaps, costs = loop(app, lambda elapsed: elapsed > 20)
    generations = background.run.generation - first
    beside = time.process_time() - time.thread_time() - began
    app.navigator.shut_down()
    frames = f"{1 / gaps.mean():.0f}", f"{1000 * costs.mean():.1f} ms", f"{1000 * gaps.max():.0f} ms"
    return *frames, generations, f"{beside:.1f} s"


def school():
    columns = (
        "Frames a second",
        "Drawing, a frame",
        "Longest frame",
        "Generations",
        "CPU of its other threads",
    )
    header("Watching for 20 s", *columns)
    row("flight school", *apart(_school))


def _mission(name):
    from smartrockets.ui.screens import opening

    app = opened()
    opening.play(app.navigator, library.find_level(name))
    mission = app.navigator.screens[-1].mission
    mission.plan.take("beacon", 0j)

    def drag(elapsed):
        mission.plan.move(complex(640 + 300 * math.cos(elapsed), 360 + 200 * math.sin(elapsed)))
        return elapsed > 5

    dragging, _ = loop(app, drag)
    mission.plan.cancel()
    mission.plan.replace(with_pieces(mission.plan.mission, read_pieces(SOLUTIONS / f"{name}.json")).pieces)
    mission.launch()
    waiting, _ = loop(app, lambda elapsed: elapsed > 0.05 and app.navigator.screens[-1].swarm.run)
    watching, _ = loop(app, lambda elapsed: mission.last)
    app.navigator.shut_down()
    rates = f"{1 / dragging.mean():.0f}", f"{1 / watching.mean():.0f}"
    return *rates, f"{waiting.sum():.2f} s", f"{watching.sum():.0f} s"


def missions():
    header("Mission", "Frames a second, dragging", "Watching", "Launch to lift-off", "To the verdict")
    for name in ("first_light", "inside_job"):
        row(name, *apart(_mission, name))


def _turbo(population, generations):
    app, session = playing("wall", population)
    gaps, _ = in_turbo(app, session, generations)
    flown = session.background.run.generation - 1
    app.navigator.shut_down()
    return flown, gaps.sum() + gaps.mean(), gaps.max()


def turbo():
    header("Turbo on `wall`", "Against `train`", "Longest frame")
    for population, generations in ((200, 3000), (2000, 600), (10_000, 150)):
        flown, took, longest = apart(_turbo, population, generations)
        alone = train_report("wall", "--population", population, "--seed", 1, "--generations", flown)[
            "seconds"
        ]
        row(f"{population:,} rockets", f"{alone / took:.2f}", f"{1000 * longest:.0f} ms")


def launch():
    first_frame = "import os, arcade\narcade.Window.flip = lambda self: os._exit(0)\n"
    empty = first_frame + "arcade.Window(1280, 720, antialiasing=False).run()"
    game = first_frame + "from smartrockets.cli import main\nmain([])"
    with tempfile.TemporaryDirectory() as os.environ["SMARTROCKETS_HOME"]:
        times = [
            seconds(lambda s=s: subprocess.run([sys.executable, "-c", s], check=True)) for s in (empty, game)
        ]
    print(f"\nLaunch to the first frame: {times[1]:.2f} s; an empty arcade window: {times[0]:.2f} s")


def _growth(in_window, generations, duration):
    if in_window:
        app, session = playing("wall", 200)
        in_turbo(app, session, 100)
        before = megabytes()
        in_turbo(app, session, generations, duration)
        run, after = session.background.run, megabytes()
        app.navigator.shut_down()
    else:
        run, before = train(load_level("wall"), seed=1), megabytes()
        while run.generation < generations:
            run.step()
        after = megabytes()
    return f"100 to {run.generation:,}", f"{before:.0f} MB", f"{after - before:+.1f} MB"


def memory():
    header("Memory", "Generations", "At first", "Growth")
    row("`train`", *apart(_growth, False, 5000, math.inf))
    row("turbo", *apart(_growth, True, 5000, math.inf))


def soak():
    row("turbo, ten minutes", *apart(_growth, True, math.inf, 600))


def _browse():
    from smartrockets.ui.screens.levels import LevelsScreen

    for seed in range(200):
        write_text(Path(library.own_folder(), f"{seed}.json"), level_text(generate.asteroids(seed)))
    app = opened()
    began, times = time.process_time(), []
    app.navigator.open(LevelsScreen)
    app.navigator.screens[-1].chosen = len(app.services.catalog.journey.chapters)  # the player's own levels
    screen = app.navigator.screens[-1]
    while screen.unread or not all(each.drawn for each in screen._thumbnails.values()):
        app.on_update(1 / 60)
        app.on_draw()
        app.flip()
        times.append(1000 * (time.process_time() - began))
    assert "Asteroids 0" in app.ui.paint.texts
    return f"{times[0]:.0f} ms of CPU to the first frame, {times[-1]:.0f} ms to the last picture"


def screens():
    header("Screen", "Result")
    row("Level select with 200 levels", apart(_browse))


if __name__ == "__main__":
    run_sections(frames, school, missions, turbo, launch, memory, screens, *[soak] * ("soak" in sys.argv))
