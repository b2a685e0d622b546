"""The download, as a player gets it. Run `tools/bundle.py` first, and then `pytest tests/download.py`."""

import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest
from PIL import Image, ImageGrab

from smartrockets import load_run, train
from smartrockets.picture import theme
from smartrockets.picture.raster import ink
from smartrockets.store.engine import engine
from tests.helpers import ROOT

PLUGIN = """
import os, statistics
import numpy as np
from numpy.polynomial import Polynomial
from smartrockets import register

@register.selection("coin")
def coin(fitness, count, rng):
    open(f"process-{os.getpid()}", "w").close()
    return np.sort(rng.integers(len(fitness), size=count))
"""
SOUNDS = """
import smartrockets.ui, arcade
from pyglet import media
from smartrockets.files import bundled
print(min(media.load(str(path), streaming=False).duration for path in bundled("assets").glob("sounds/*.wav")))
"""
EVERY_MODULE = """
import importlib, pathlib, smartrockets
package = pathlib.Path(smartrockets.__file__).parent
for path in package.rglob("*.py"):
    parts = path.relative_to(package.parent).with_suffix("").parts
    if not {"gym", "ui", "compiler", "__init__", "__main__"} & set(parts):
        importlib.import_module(".".join(parts))
print(len(list(package.rglob("*.py"))))
"""
WORKER = """
from smartrockets.flight.worker import Worker
print(Worker().started.result())
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    archive = max((ROOT / "dist").glob("smartrockets-*"), key=lambda path: path.stat().st_mtime)
    place = tmp_path_factory.mktemp("download") / "Zoë's games"
    shutil.unpack_archive(archive, place, **({} if archive.suffix == ".zip" else {"filter": "tar"}))
    return place / "smartrockets"


@pytest.fixture
def start(folder):
    """With an empty environment, but for the data folder and what Windows cannot start a program without."""
    kept = {
        name: os.environ[name]
        for name in ("SMARTROCKETS_HOME", "SYSTEMROOT", "USERPROFILE", "TEMP")
        if name in os.environ
    }
    kept["MPLCONFIGDIR"] = kept["SMARTROCKETS_HOME"]
    started = []

    def start(*arguments, **variables):
        command = [shutil.which("smartrockets", path=folder), *arguments]
        pipe = subprocess.PIPE
        started.append(subprocess.Popen(command, env=kept | variables, stdout=pipe, stderr=pipe, text=True))
        return started[-1]

    yield start
    for process in started:
        if process.poll() is None:
            process.kill()


def output_of(process):
    output, errors = process.communicate(timeout=200)
    assert process.returncode == 0 and "Traceback" not in errors, errors
    return output


def printed_by(start, code):
    """The first word that some code prints, as a plug-in inside the download."""
    Path("probe.py").write_text(code)
    game = start("train", "wall", "--generations", "1", "--plugin", "probe.py")
    _, errors = game.communicate(timeout=200)
    assert game.returncode == 0, errors
    return errors.split()[0]


def test_it_has_the_notices_and_none_of_the_systems_graphics_libraries(folder):
    notices = (folder / "NOTICES.txt").read_text("utf-8")
    assert all(
        name in notices for name in ("Paul Vincent Craven", "Victor Blomqvist", "GEOS", "OPEN FONT LICENSE")
    )
    assert not [
        path for name in ("libstdc++", "libgcc_s", "libGL", "libX11") for path in folder.rglob(f"{name}.so*")
    ]


def test_every_part_of_the_game_is_there(start):
    assert int(printed_by(start, EVERY_MODULE)) == len(list((ROOT / "smartrockets").rglob("*.py")))


def test_it_grows_the_same_run_as_the_source_and_makes_a_gif_of_it(start):
    arithmetic = {name: value for name, value in os.environ.items() if name.startswith(("OPENBLAS_", "NPY_"))}
    flags = "--preset pathfinder --seed 1 --generations 3 --save a.run"
    output_of(start("train", "maze", *flags.split(), **arithmetic))
    run, expected = load_run("a.run"), train("maze", {"preset": "pathfinder"}, seed=1, generations=3)
    assert run.engine == engine() and (run.champion.genome == expected.champion.genome).all()
    output_of(start("replay", "a.run", "--out", "a.gif"))
    with Image.open("a.gif") as gif:
        assert gif.n_frames > 1


def test_it_can_start_a_worker(start):
    """The game would fly on without one and say nothing, so one is asked for outright."""
    assert int(printed_by(start, WORKER)) > 0


@pytest.mark.skipif(os.cpu_count() < 2, reason="one core has no workers")
def test_compare_runs_a_plugin_in_its_workers_and_draws_a_chart(start):
    Path("coin.py").write_text(PLUGIN)
    flags = "--plugin coin.py --vary selection=coin,roulette --seeds 4 --generations 3 --out a.png --json"
    game = start("compare", "wall", *flags.split())
    assert [row["runs"] for row in json.loads(output_of(game))["rows"]] == [4, 4]
    assert {path.name for path in Path().glob("process-*")} - {f"process-{game.pid}"}
    assert Image.open("a.png").width > 500


def test_a_players_own_dash_c_runs_no_code(start):
    assert start("-c", "print(1)").wait(60) == 2


@pytest.mark.skipif(sys.platform != "linux", reason="only here is there a virtual screen")
def test_the_title_screen_opens_and_the_sounds_load(start, home):
    from pyvirtualdisplay import Display

    def has_title():
        colors = ImageGrab.grab(xdisplay=screen.new_display_var).getcolors(1 << 24)
        return any(color == ink(theme.ACCENT)[:3] and count > 3000 for count, color in colors)

    Path("sounds.py").write_text(SOUNDS)
    with Display(size=(1280, 800), manage_global_env=False, extra_args=["-noreset"]) as screen:
        game = start("--plugin", "sounds.py", DISPLAY=screen.new_display_var)
        deadline = time.monotonic() + 60
        while not has_title():
            assert time.monotonic() < deadline and game.poll() is None, game.poll() and game.communicate()
            time.sleep(0.1)
        game.terminate()
        _, errors = game.communicate(timeout=60)
    assert game.returncode == 0 and float(errors.split()[0]) > 0, errors
