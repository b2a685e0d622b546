import json
from pathlib import Path

import numpy as np
import pytest

from smartrockets import load_level
from smartrockets.editor.document import Document
from smartrockets.game.progress import Progress
from tests.helpers import ENDS


@pytest.fixture
def editor(player):
    player.title()
    player.click("Level editor")
    player.settle()
    return player


def draw_a_circle(player, x=640, y=360):
    player.press("3")
    player.drag(player.at(x, y), player.at(x + 50, y))


def test_a_level_is_built_saved_reloaded_and_won(editor):
    at = editor.at
    editor.fill("Name", "Gauntlet")
    for tool, start, end in (
        ("Rectangle", (400, 200), (440, 500)),
        ("Wind", (700, 40), (800, 140)),
        ("Attractor", (900, 600), (980, 600)),
    ):
        editor.click(f"Tool: {tool}")
        editor.drag(at(*start), at(*end))
    draw_a_circle(editor)
    editor.fill("Radius", "42.5")
    editor.click("Slide")
    editor.click("Surface: bounce")
    editor.press("4")
    for corner in ((200, 600), (300, 600), (250, 680), (200, 600)):
        editor.click(at(*corner))
    editor.press("5")
    for corner in ((1000, 100), (1000, 300), (1100, 300)):
        editor.click(at(*corner))
    editor.press("enter")
    editor.drag(at(1180, 360), at(1150, 500))
    editor.press("t")
    editor.screen.tester.wait()
    assert editor.reads("Pathfinder solved it in generation")
    editor.press("ctrl+s", "escape", "escape")

    level = load_level("gauntlet")
    assert [thing.type for thing in (*level.obstacles, *level.fields)] == [
        "rect",
        "circle",
        "polygon",
        "wall",
        "wind",
        "attractor",
    ]
    assert (level.obstacles[0].size, level.obstacles[1].radius, level.obstacles[1].surface) == (
        (40, 300),
        42.5,
        "bounce",
    )
    assert level.obstacles[1].moves and level.target.center == (1150, 500)
    editor.click("Levels")
    editor.send("on_mouse_scroll", *editor.pixel(100 + 400j), 0, -40)
    editor.open_chapter("Your levels")
    editor.click("gauntlet")
    editor.press("s")
    editor.click("Pathfinder")
    editor.press("s", "u")
    editor.until(lambda: editor.reads("Arrived!"), 0.25)
    assert editor.run.champion.arrived and Progress(pytest.fail).get(
        editor.screen.session.memory.progress_key
    )


def test_one_key_goes_to_the_editor_and_back_with_the_swarm(player):
    player.play("open", seed=1)
    player.press("shift+n")
    player.settle()
    genomes = player.run.latest.brood.genomes
    player.press("e")
    draw_a_circle(player)
    player.press("e")
    player.settle()
    assert len(player.run.level.obstacles) == 1 and np.array_equal(player.run.latest.brood.genomes, genomes)
    player.await_result()
    assert player.reads("No stars")
    player.press("escape")
    assert player.reads("Save your changes?")


def test_problems_show_as_they_arise_and_undo_clears_them(editor):
    draw_a_circle(editor, 100, 380)
    assert editor.reads("Circle · obstacle 0: the rocket")
    editor.press("ctrl+z", "5")
    editor.drag(editor.at(640, 1), editor.at(640, 719))
    editor.screen.tester.wait()
    assert editor.reads("walled off")
    editor.press("ctrl+z")
    assert not editor.reads("walled off")
    editor.press("ctrl+y", "n", "n", "n", "ctrl+d", "shift+left", "delete")
    assert len(editor.screen.bench.level.obstacles) == 1


def test_typing_fires_no_hotkey_and_a_click_elsewhere_keeps_the_text(editor):
    editor.click("Name")
    editor.type("get 3 m")
    editor.click(editor.at(640, 100))
    bench = editor.screen.bench
    assert (bench.level.name, bench.tool, bench.snap, editor.app.services.preferences.choices.sound) == (
        "get 3 m",
        "select",
        False,
        True,
    )


@pytest.mark.parametrize(
    ("answer", "files", "stays"), [("Save", 1, False), ("Discard", 0, False), ("Cancel", 0, True)]
)
def test_closing_with_unsaved_work_asks_first(editor, home, answer, files, stays):
    draw_a_circle(editor)
    editor.screen.bench.commit(editor.screen.bench.level.but(name="Named"))
    editor.send("on_close")
    assert not editor.navigator.quitting
    editor.send("on_mouse_press", *(where := editor.pixel(editor.find(answer))), 1, 0)
    editor.send("on_mouse_release", *where, 1, 0)
    assert (
        len(list(home.glob("levels/*.json"))),
        editor.navigator.quitting,
        len(list(home.glob("drafts/*.json"))),
    ) == (
        files,
        not stays,
        stays,
    )


def test_another_level_is_opened_once_the_edits_are_dealt_with(editor):
    draw_a_circle(editor)
    assert editor.reads("Circle · obstacle 0") and editor.reads("Generation")
    editor.click("Open")
    editor.click("Open levels/wall")
    editor.click("Discard")
    assert editor.screen.bench.level == load_level("wall")


def test_the_mission_section_is_one_click_away(editor):
    assert not editor.reads("Budget")
    editor.click("Go to: Mission")
    assert editor.reads("Budget")


def test_work_survives_a_crash(editor):
    draw_a_circle(editor)
    editor.navigator.shut_down()
    editor.title()
    editor.click("Level editor: unsaved work")
    editor.click("Recover")
    assert editor.screen.bench.level.obstacles[0].radius == 50 and editor.screen.session.document.dirty


def test_a_files_comments_are_not_lost_unasked(player):
    Path("a.json").write_text(text := "// my notes\n" + json.dumps(ENDS))
    player.edit(Document.open(Path("a.json")))
    player.settle()
    draw_a_circle(player)
    player.press("ctrl+s")
    assert player.reads("has comments")
    player.press("enter")
    assert Path("a.json").read_text() == text and len(load_level("a-copy.json").obstacles) == 1


def test_continue_returns_to_the_file_that_the_level_was_saved_in(editor, home):
    draw_a_circle(editor)
    editor.press("ctrl+s", "enter", "e", "n")  # a run of one generation is not worth saving
    editor.settle()
    editor.press("escape", "escape")
    editor.settle()
    editor.click("Continue")
    editor.settle()
    assert editor.screen.session.document.path == (home / "levels/my-level.json").resolve()


def test_the_first_save_asks_for_a_name(editor, home):
    draw_a_circle(editor)
    editor.press("ctrl+s")
    assert editor.reads("Name your level") and not list(home.glob("levels/*.json"))
    editor.type("Moon Walk")
    editor.press("enter")
    assert load_level("moon-walk").name == "Moon Walk"
    editor.press("ctrl+s")
    assert editor.navigator.dialog is None


def test_ctrl_s_saves_what_is_being_typed(editor):
    editor.click("Name")
    editor.type("Typed")
    editor.press("ctrl+s")
    assert load_level("typed").name == "Typed"


def test_undo_while_drawing_takes_back_one_point(editor):
    draw_a_circle(editor)
    editor.press("5")
    for corner in ((300, 100), (400, 100), (500, 200)):
        editor.click(editor.at(*corner))
    editor.press("ctrl+z", "enter")
    assert [len(obstacle.outline().points) for obstacle in editor.screen.bench.level.obstacles] == [1, 2]


def test_an_outside_change_waits_for_unsaved_edits_to_be_undone(player):
    Path("a.json").write_text(json.dumps(ENDS))
    player.edit(document := Document.open(Path("a.json")))
    player.settle()
    draw_a_circle(player)
    Path("a.json").write_text(json.dumps(ENDS | {"flight_time": 11}))
    for _ in range(4):
        player.frame(0.2)
    assert len(document.level.obstacles) == 1
    player.press("ctrl+z")
    assert document.level.flight_time == 11


def test_a_crashed_edit_is_offered_on_the_way_from_play(player):
    player.play("wall")
    player.press("e")
    draw_a_circle(player, 300, 600)
    player.navigator.shut_down()
    player.play("wall")
    player.press("e")
    assert player.reads("Recover unsaved work?")


def test_messages_name_things_as_the_editor_does(editor):
    editor.fill("Flight time", "-1")
    assert editor.reads("Flight time: found") and not editor.reads("flight_time")
    editor.fill("Flight time", "1")
    editor.until(lambda: editor.reads("Flight time: the target"))
    assert not editor.reads("flight_time")
