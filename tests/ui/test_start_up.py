"""What a player is told, and what is kept, when the window does not open or the game fails."""

import os
import subprocess
import sys
import threading
import time
from argparse import Namespace
from pathlib import Path

import pytest

from smartrockets import Run, load_run
from smartrockets.cli import main, windows
from smartrockets.editor import drafts
from smartrockets.errors import InputError
from smartrockets.store.saved_runs import saved_runs
from smartrockets.ui.navigator import Screen
from tests.helpers import ROOT

FAILING_GAME = """
import sys, threading
from smartrockets.cli import main
from smartrockets.ui.screens.session import SessionScreen

def fail(*_):
    raise LookupError("a fault")

def update(screen, seconds, usual=SessionScreen.update):
    usual(screen, seconds)
    background, document = screen.session.background, screen.session.document
    if background.run and background.run.generation < 3 and not background.busy:
        background.advance()
    elif background.run and background.run.generation >= 3 and not document.dirty:
        document.commit(document.level.but(hint="Unsaved"))
        {fault}

SessionScreen.update = update
sys.exit(main(["play", "wall", "--population", "10"]))
"""
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="it needs X11 and Mesa")


def failing(error):
    def fail(*arguments, **options):
        raise error

    return fail


def python(*arguments, **variables):
    environment = os.environ | {"PYTHONPATH": str(ROOT)} | variables
    return subprocess.run(
        [sys.executable, *arguments], env=environment, capture_output=True, text=True, timeout=120
    )


def test_a_driver_that_fails_is_reported_with_a_remedy(window, monkeypatch):
    monkeypatch.setattr("arcade.Window.__init__", failing(RuntimeError("no context")))
    with pytest.raises(InputError, match=r"needs OpenGL 3\.3, so install .*\n.*no context"):
        windows.title(Namespace())


def test_a_fault_of_the_game_is_not_blamed_on_the_display(window, monkeypatch):
    monkeypatch.setattr("smartrockets.ui.app.this_system", failing(NameError("typo")))
    with pytest.raises(NameError):
        windows.title(Namespace())


@linux_only
def test_a_player_who_double_clicks_with_old_opengl_gets_a_box(window, tmp_path):
    box = tmp_path / "zenity"
    box.write_text('#!/bin/sh\necho "$@" > partial && mv partial shown\n')
    box.chmod(0o755)
    path = f"{tmp_path}:{os.environ['PATH']}"
    result = python("-m", "smartrockets", MESA_GL_VERSION_OVERRIDE="2.1", PATH=path)
    assert result.returncode == 1 and "Traceback" not in result.stderr
    assert "the game needs OpenGL 3.3" in result.stderr
    deadline = time.monotonic() + 30
    while not Path("shown").exists() and time.monotonic() < deadline:
        time.sleep(0.01)
    assert "The game needs OpenGL 3.3" in Path("shown").read_text()


@pytest.mark.parametrize("fault", ["fail()", "threading.Thread(target=fail).start()"])
def test_an_unexpected_error_keeps_the_run_and_the_edits_and_names_its_log(window, home, fault):
    result = python("-c", FAILING_GAME.format(fault=fault))
    [log], [saved], [draft] = (home / "logs").iterdir(), saved_runs(), drafts.left_behind()
    assert result.returncode == 1 and "Traceback" not in result.stderr
    assert str(log) in result.stderr and "are kept" in result.stderr
    assert "in fail" in log.read_text() and "LookupError: a fault" in log.read_text()
    assert load_run(saved.path).generation >= 3 and draft.level.hint == "Unsaved"


def test_an_error_in_a_job_or_on_the_thread_of_a_run_reaches_the_window(player):
    player.play("wall")
    for start in (player.app.services.jobs.start, player.screen.session.background.read):
        start(failing(LookupError("a fault")))
        with pytest.raises(LookupError):
            player.until(lambda: False, 0)


def test_a_screen_that_fails_to_close_does_not_cost_the_run_below_it(player, monkeypatch):
    player.play("wall", seed=1)
    player.screen.session.background.advance(2)
    player.settle()
    player.navigator.screens.append(Screen(player.navigator))
    monkeypatch.setattr(player.screen, "close", failing(LookupError("a fault")))
    with pytest.raises(LookupError):
        player.navigator.shut_down()
    assert saved_runs()


@pytest.mark.parametrize("leave", ["shut_down", "quit"])
def test_turbo_stops_though_its_screen_fails_to_close(player, monkeypatch, leave):
    player.play("wall")
    player.press("t")
    player.settle()  # the first stops by itself, once the stars are settled
    player.press("t")
    session = player.screen.session
    monkeypatch.setattr(player.screen, "close", failing(LookupError("a fault")))
    with pytest.raises(LookupError):
        getattr(player.navigator, leave)()
    stopped = threading.Event()
    session.background.read(lambda run: stopped.set())  # it waits its turn behind turbo
    try:
        assert stopped.wait(10)
    finally:
        session.close()


def test_training_saves_its_run_after_an_unexpected_error(monkeypatch, capsys, home):
    step = Run.step
    monkeypatch.setattr(Run, "step", lambda run: step(run) if run.generation < 2 else 1 / 0)
    assert main(["train", "wall"]) == 1
    [log], [saved] = (home / "logs").iterdir(), saved_runs()
    assert saved.summary.generations == 2 and str(log) in capsys.readouterr().err


def test_the_title_does_not_wait_for_the_other_screens(window):
    code = "import sys, smartrockets.ui.app; print(*(name for name in sys.modules if '.ui.screens.' in name))"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert {name.rpartition(".")[2] for name in loaded.split()} == {"title"}


@pytest.mark.parametrize("closed", [False, True])
def test_the_window_answers_while_the_first_start_compiles(player, monkeypatch, closed):
    done, shown = threading.Event(), []

    def flip():
        shown.append(None)
        if len(shown) == 3:
            player.send("on_close") if closed else done.set()

    monkeypatch.setattr(player.app, "flip", flip)
    monkeypatch.setattr(player.app, "close", done.set)
    (job := threading.Thread(target=done.wait, args=[60])).start()
    assert player.app.wait_for(job, "Compiling") != closed
    assert len(shown) >= 3 and done.is_set()
