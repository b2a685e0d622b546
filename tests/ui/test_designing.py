"""The editor's tools and panels, worked through the window."""

import json
import threading

import pytest

from smartrockets import load_level, train
from smartrockets.editor.document import Document
from smartrockets.editor.things import Ref
from smartrockets.game.stars import earned
from smartrockets.level import library
from tests.helpers import circle, level_with
from tests.ui import designs


@pytest.fixture
def editor(player):
    player.edit(Document.blank())
    player.settle()
    return player


def test_a_dungeon_and_a_cave_are_drawn_learned_exported_and_opened_elsewhere(
    player, home, monkeypatch, tmp_path
):
    for design in (designs.dungeon, designs.cave):
        player.edit(Document.blank())
        player.settle()
        player.fill("Name", design.__name__)
        design(player)
        player.click("Save")
    designs.clicks(player, "Share", "Export a pack…", "dungeon earlier")
    player.fill("Pack name", "Below")
    player.click("Export")
    assert player.reads("below.zip")

    monkeypatch.setenv("SMARTROCKETS_HOME", str(tmp_path / "fresh"))
    dungeon, cave = map(load_level, library.find_pack(home / "exports/below.zip").levels)
    assert [each.door for each in dungeon.obstacles] == ["", "red", "blue"]
    assert (cave.gravity, cave.target.max_speed, cave.theme) == ((0, -200), 60, "cave")
    for level in (dungeon, cave):
        assert train(level, seed=1, until_arrival=True).champion.arrived


def test_things_cross_the_system_clipboard_into_another_level(editor):
    editor.click("Tool: Circle")
    designs.stroke(editor, (640, 360), (690, 360))
    editor.click("Cut")
    assert json.loads(editor.ui.clipboard.paste())["obstacles"][0]["radius"] == 50
    editor.press("ctrl+s", "enter")
    editor.play("open")
    editor.press("e")
    editor.send("on_mouse_motion", *editor.pixel(editor.at(300, 500)), 0, 0)
    editor.press("ctrl+v", "ctrl+shift+v")
    assert [each.center for each in editor.screen.bench.level.obstacles] == [(300, 500), (640, 360)]


def test_a_shared_line_is_pasted_only_with_consent_over_other_work(editor):
    editor.click("Tool: Circle")
    designs.stroke(editor, (640, 360), (690, 360))
    bench = editor.screen.bench
    shared = bench.level
    designs.clicks(editor, "Share", "Copy as a line", "Delete", "Theme: ice", "Paste")
    assert not bench.level.obstacles
    editor.click("Replace this level")
    assert bench.level == shared


def test_the_list_selects_renames_and_reorders_among_thousands(player):
    rocks = [circle(300 + index % 100 * 8, 500 + index // 100 * 4, 1) for index in range(5000)]
    player.edit(Document(level_with(*rocks, checkpoints=[{"center": [x, 99]} for x in (300, 500, 700)])))
    player.click("Tab: Objects")
    bench, top = player.screen.bench, player.find("Tab: Objects") + 32j

    def row(index):
        return top + 28j * index + 8j

    player.drag(row(4), row(2) - 8j)
    assert [each.center[0] for each in bench.level.checkpoints] == [700, 300, 500]
    bench.select([Ref("obstacles", 4999)])
    player.click("Rename")
    player.type("Last rock")
    player.press("enter")
    assert bench.level.obstacles[-1].name == "Last rock" and player.reads("Last rock")
    assert len(player.ui.paint.texts) < 100


def test_the_time_slider_holds_the_moving_parts_where_they_can_be_picked(player):
    player.edit(Document(level_with(circle(640, 100, 30, slide={"by": [0, 500], "period": 8}))))
    player.settle()
    designs.slide(player, "Time", 0.5)
    player.frame(0.25)
    assert player.reads("4.00 s")
    player.click(player.at(640, 600))
    assert player.screen.bench.selection == [Ref("obstacles", 0)]


def test_a_sliders_drag_is_shown_at_once_and_is_one_step(editor):
    editor.press("5")
    designs.stroke(editor, (600, 100), (600, 400))
    bench, knob = editor.screen.bench, editor.find("Thickness slider")
    editor.send("on_mouse_press", *editor.pixel(knob), 1, 0)
    editor.frame(0)
    assert (bench.level.obstacles[0].thickness, bench.document.level.obstacles[0].thickness) == (30, 12)
    editor.send("on_mouse_release", *editor.pixel(knob + 300), 1, 0)
    assert bench.document.level.obstacles[0].thickness == 60
    editor.click("Undo")
    assert bench.level.obstacles[0].thickness == 12


def test_the_pars_from_a_test_earn_every_star(editor):
    designs.clicks(editor, "Preset: pathfinder", "Tab: Test", "Test with: The level's settings")
    editor.screen.tester.wait()
    findings = editor.screen.tester.findings
    editor.click("Set the pars")
    level = editor.screen.bench.level
    assert editor.screen.tester.findings is findings and level.par.fuel is None
    assert earned(train(level, seed=2, generations=findings.wins[1].generation + 25)) == (True, True, True)
    assert level.par.time < 1.1 * max(win.time for win in findings.wins)


def test_pars_come_only_from_the_settings_that_the_level_opens_with(editor):
    editor.click("Test")
    editor.frame(0)
    editor.screen.tester.wait()
    findings = editor.screen.tester.findings
    assert findings.wins and findings.pars is None and editor.reads("Pars must fit")
    designs.clicks(editor, "Make Pathfinder its settings", "Set the pars")
    level = editor.screen.bench.level
    assert level.par.flights and all(
        earned(train(level, seed=1, generations=findings.wins[0].generation + 25))
    )


def test_a_level_that_is_short_of_time_offers_more(editor):
    editor.fill("Flight time", "2")
    editor.screen.tester.wait()
    editor.click("Allow 4 s")
    assert editor.screen.bench.level.flight_time == 4


def test_a_new_key_can_be_played_before_the_swarm_has_caught_up(editor):
    go_on = threading.Event()
    editor.screen.session.background.read(lambda run: go_on.wait(10))
    editor.click("Tool: Key")
    designs.stroke(editor, (300, 500))
    editor.click("Play")
    go_on.set()
    editor.settle()
    assert editor.reads("Rockets with a key")
