"""Coming back to things, and being told the truth about them."""

import itertools
import json
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from smartrockets import Settings
from smartrockets.demos.board import WALLS, Board
from smartrockets.demos.dots import DotsRun
from smartrockets.editor import drafts
from smartrockets.editor.document import Document
from smartrockets.store.saved_runs import saved_runs
from tests.helpers import ENDS
from tests.ui.test_editor import draw_a_circle
from tests.ui.test_play import press_and_settle


def start_the_game_again(player):
    player.navigator.shut_down()
    player.app.begin()
    player.title()


def write_lesson(seed):
    lesson = {"settings": {"seed": seed, "population": 20}, "adjustable": ["mutation"]}
    Path("a.json").write_text(json.dumps(ENDS | lesson))


def gold_stars(player):
    """How many of the three in the header are filled."""
    picture = player.picture()
    gold = [
        red > 200 and green > 180 and blue < 150
        for red, green, blue in (picture.getpixel((x, 28)) for x in range(300))
    ]
    return sum(now and not before for before, now in itertools.pairwise(gold))


def test_a_continued_run_shows_its_results_at_once(player):
    player.play("open", seed=1)
    press_and_settle(player, "shift+n", "escape")
    player.click("Continue")
    player.settle()
    assert player.screen.session.background.clock == 0
    assert player.reads("Arrived!")
    player.press("c")
    assert player.reads(f"generation {player.run.first_arrival.generation} ")
    assert not player.reads("after the first generation")


def test_entering_a_level_again_shows_its_stars_and_offers_its_last_run(player):
    player.play("open", seed=1)
    assert gold_stars(player) == 0 and "Continue" not in player.ui.controls
    press_and_settle(player, "shift+n")
    won = gold_stars(player)
    player.play("wall")
    assert "Continue" not in player.ui.controls
    player.play("open", settings=Settings(population=2), seed=3)
    press_and_settle(player, "n")  # a short visit, which must not hide the run
    player.play("open", seed=2)
    assert gold_stars(player) == won > 0 and player.reads("Continue your last run")
    player.press("c")
    player.click("Continue")
    player.settle()
    assert (player.run.seed, player.run.generation) == (1, 11) and "Continue" not in player.ui.controls


def test_remembered_settings_that_cost_the_stars_are_pointed_out(player):
    player.play("freeze")
    own = player.run.settings
    player.screen.session.choose(own.changed({"mutation": 0.05, "route": True}))
    player.play("freeze")
    assert player.reads("This run earns no stars") and player.reads("allows: route fitness.")
    player.click("Back to the lesson")
    player.settle()
    assert player.run.settings == own.changed({"mutation": 0.05}) and not player.reads("run earns no stars")
    player.play("freeze")
    assert not player.reads("run earns no stars")


def test_each_wrong_entry_gets_its_own_message_and_a_right_one_none(player):
    player.play("maze")
    player.app.services.notices.warn("The disk is full")
    player.fill("Population value", "abc")
    assert player.reads("'abc'") and player.reads("The disk is full")
    player.fill("Population value", "999999")
    assert player.reads("'999999'") and not player.reads("'abc'")
    player.fill("Population value", "50")
    assert not player.reads("expected") and player.reads("The disk is full")


def test_leaving_a_lessons_seed_is_asked_about_and_can_be_taken_back(player):
    write_lesson(seed=5)
    player.play("a.json")
    press_and_settle(player, "r", "shift+r")
    assert player.reads("flown on seed 5") and player.run.seed == 5
    player.click("New seed anyway")
    press_and_settle(player, "shift+r")
    assert player.run.seed != 5 and player.navigator.dialog is None


def test_a_new_seed_in_the_file_restarts_the_run_and_keeps_the_old_one(player):
    write_lesson(seed=5)
    player.play("a.json")
    press_and_settle(player, "shift+n", "space")
    write_lesson(seed=60)
    player.until(lambda: player.reads("new seed, 60"), 0.2)
    player.settle()
    assert (player.run.seed, player.run.generation) == (60, 1)
    assert (5, 11) in [(saved.summary.seed, saved.summary.generations) for saved in saved_runs()]


def test_the_dots_board_outlasts_the_game_presets_and_ready_made_walls(player):
    def board_after(*clicks):
        for control in clicks:
            player.click(control)
            player.settle()
        return player.screen.background.run.board

    player.title()
    board_after("Evolve dots")
    at = player.screen.panel.camera.to_screen
    for start, end in ((5.5 + 40.5j, 20.5 + 60.5j), (50 + 20j, 50 + 70j)):
        player.drag(at(start), at(end))
        player.settle()
    drawn = board_after()
    assert drawn.walls and drawn.goal == (20, 60)
    start_the_game_again(player)
    assert board_after("Evolve dots") == drawn == board_after("Restart")
    assert board_after("Tab: Settings", "Improved", "Reset") == drawn
    assert board_after("Walls: cup").walls == WALLS["cup"]
    start_the_game_again(player)
    assert board_after("Evolve dots").walls == WALLS["cup"] and not board_after("Walls: none").walls
    assert board_after("Walls: drawn") == drawn
    player.demo(DotsRun(board=Board(goal=(10, 70))))  # as `dots --goal` does
    player.settle()
    assert board_after() == Board(goal=(10, 70))


def test_the_phrase_outlasts_the_game(player):
    player.title()
    player.click("Evolve a phrase")
    player.fill("Phrase", "Mine")
    start_the_game_again(player)
    player.click("Evolve a phrase")
    assert player.screen.phrase == "Mine"


@pytest.fixture
def command_q(player, monkeypatch):
    """Starts the game as on macOS. Calling it asks what Cocoa asks before it ends a program: 1 is yes."""
    from smartrockets.ui.system.macos import MacOS

    methods = {}
    delegate = SimpleNamespace(method=lambda encoding: lambda f: methods.update({f.__name__: f}))
    cocoa = SimpleNamespace(_AppDelegate_Implementation=SimpleNamespace(_AppDelegate=delegate))
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "pyglet.app.cocoa", cocoa)
        patch.setattr(player.app, "system", MacOS(player.app))
        for name in ("arcade.run", "signal.signal", "gc.freeze"):
            patch.setattr(name, lambda *arguments: None)
        player.app.play()
    return lambda: methods["applicationShouldTerminate_"](None, None)


def test_quitting_on_macos_saves_the_run_first(player, command_q):
    player.play("wall", settings=Settings(population=20), seed=7)
    press_and_settle(player, "shift+n")
    assert command_q() == 1
    assert [saved.summary.generations for saved in saved_runs()] == [11]


def test_quitting_on_macos_asks_about_unsaved_edits(player, command_q):
    player.play("wall")
    player.press("e")
    draw_a_circle(player, 300, 600)
    assert command_q() == 0 and player.reads("Save your changes?")


def test_a_second_editor_is_not_offered_the_first_ones_draft(player):
    theirs = Document.blank()
    theirs.commit(theirs.level.but(name="Theirs"))
    drafts.keep(theirs)
    player.title()
    player.click("Level editor")
    assert player.navigator.dialog is None
