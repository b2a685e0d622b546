import json
from pathlib import Path

import numpy as np
import pytest

from smartrockets import Settings, load_level, train
from smartrockets.game.progress import Record
from smartrockets.level.sources import bundled_key
from smartrockets.picture import marks as m
from smartrockets.picture import theme
from smartrockets.ui.draw.layers import Trails
from smartrockets.ui.placement import only_sky_under_bars
from smartrockets.ui.rect import Rect
from smartrockets.ui.screens.onward import onward
from tests.ui.test_play import press_and_settle

WINDOW = Rect(0, 0, 1280, 720)


def _wall(*points, **motion):
    return {"obstacles": [{"type": "wall", "points": points, **motion}]}


@pytest.mark.parametrize(
    ("change", "fills"),
    [
        ({}, True),
        ({"size": (1400, 720)}, False),
        ({"start": (100, 20)}, False),
        ({"start": (100, 700)}, False),
        (_wall((600, 200), (600, 500)), True),
        (_wall((600, 0), (600, 500)), True),
        (_wall((600, 30), (600, 500)), False),
        (_wall((600, 200), (600, 650)), False),
        (_wall((500, 0), (700, 0)), False),
        (_wall((600, 200), (600, 500), slide={"by": (0, 200)}), False),
        (_wall((400, 200), (800, 200), spin=30), False),
    ],
)
def test_a_level_fills_the_window_only_where_the_bars_would_hide_nothing(change, fills):
    assert only_sky_under_bars(load_level("open").but(**change), (1280, 720), (56, 56)) == fills


def test_the_level_makes_room_for_the_coach(player):
    player.play("slalom", seed=1)
    camera = player.screen.swarm.stage.camera
    assert player.find("Put away").imag > camera.level_rect.bottom + 24
    player.click("Put away")
    player.frame(0)
    assert camera.level_rect == WINDOW


def test_the_level_makes_room_for_the_breeding_card(player):
    player.play("wall", seed=7)
    press_and_settle(player, "j")
    player.frame(0)
    assert player.find("Carry on").imag > player.screen.swarm.stage.camera.level_rect.bottom


def test_waiting_for_an_arrival_stops_once_the_swarm_is_stuck(player):
    player.play("wall", settings=Settings(population=2, genes=1, mutation=0), seed=1)
    player.press("u")
    player.until(lambda: not player.screen.controls.fast_forward, 0)
    assert player.reads("100 generations brought them no closer")


def test_the_drawer_opens_and_shuts_on_one_key_and_the_level_makes_room(player):
    player.play("wall", seed=7)
    player.click("Put away")
    player.frame(0)
    camera = player.screen.swarm.stage.camera
    assert camera.level_rect == WINDOW
    for shut in ("s", "escape"):
        player.press("s")
        assert camera.level_rect.right < player.ui.controls["Elitism"].x
        player.press(shut)
        assert camera.level_rect == WINDOW and "Elitism" not in player.ui.controls


def test_the_quick_switches_turn_a_rate_off_and_back_to_what_it_was(player):
    player.play("wall", settings=Settings(mutation=0.07), seed=7)
    player.click("Quick mutation")
    assert player.screen.session.settings.mutation == 0
    player.click("Quick mutation")
    assert player.screen.session.settings.mutation == 0.07


def test_a_calm_message_folds_away_and_comes_back_on_request(player):
    Path("a.json").write_text(
        json.dumps({"start": [90, 90], "target": {"center": [900, 500]}, "description": "Hi!"})
    )
    player.play("a.json")
    assert player.reads("Hi!")
    player.ui.time += 60
    assert not player.reads("Hi!")
    player.press("k")
    assert player.reads("Hi!")


def test_a_message_that_has_been_seen_folds_when_the_player_acts_but_not_for_a_pause(player):
    player.play("wall", seed=7)
    player.ui.time += 4
    player.press("space")
    assert player.reads("No rocket can see the wall")
    player.click("Tab: Charts")
    assert not player.reads("No rocket can see the wall")
    player.click("Coach")
    player.press("c")
    assert player.reads("No rocket can see the wall")


def test_a_stall_folds_once_read_and_a_lost_star_is_explained_once(player):
    player.play("backtrack", seed=1)
    press_and_settle(player, *["shift+n"] * 4)
    assert player.reads("Stalled")
    player.ui.time += 60
    assert not player.reads("Stalled")
    player.play("open", settings=Settings(population=2000), seed=1)
    press_and_settle(player, "shift+n")
    player.await_result()
    player.press("k")
    assert player.reads("Try other settings") and player.reads().count("Two stars are lost") == 1


def test_the_first_win_has_the_stage_and_its_arrivals_stay_counted(player):
    player.play("open", seed=1)
    press_and_settle(player, "u")
    won = player.run.generation
    player.until(lambda: player.run.generation > won, 0.25)
    assert not player.screen.breeding.showing and not player.reads("Arrived 0")


@pytest.mark.parametrize("control", ["Quick mutation", "?"])
def test_nothing_runs_behind_a_dialog_or_the_help(player, control):
    player.play("surgeon")
    player.press("t")
    player.click(control)
    player.settle()
    background = player.screen.session.background
    before = background.run.generation, background.clock
    player.frame(0.25)
    assert not player.screen.fast_forwarding and (background.run.generation, background.clock) == before


def test_enter_keeps_the_player_in_the_lesson(player):
    player.play("surgeon")
    player.click("Quick mutation")
    assert player.reads("without changing mutation")
    player.press("enter")
    assert player.navigator.dialog is None and player.screen.session.settings.mutation == 0


def test_level_select_shows_each_description_whole(player):
    player.levels()
    for index, chapter in enumerate(player.app.services.catalog.journey.chapters):
        player.screen.chosen = index
        shown = player.reads()
        assert all(load_level(path).description in shown for path in chapter.levels[:6])


def test_a_result_shows_the_earlier_best_and_leads_to_another_try(player):
    player.play("open", seed=1)
    press_and_settle(player, "shift+n")
    best = player.run.champion.time
    player.await_result()
    assert player.reads("Record") and not player.reads("Your best")
    press_and_settle(player, "r", "shift+n", "shift+n", "shift+n")
    player.await_result()
    assert player.run.champion.time < best and player.reads("Your best") and player.reads(f"{best:.2f} s")
    player.click("Try other settings")
    player.settle()
    assert player.screen.frame.page == "Settings" and "Launch" in player.ui.controls


def test_play_leads_a_newcomer_into_the_first_mission_and_back_to_the_path(player):
    player.title()
    player.click("Play")
    assert player.reads("First Light") and "Launch" in player.ui.controls
    press_and_settle(player, "escape")
    assert player.reads("Next up: First Light") and "The end" not in player.ui.controls


def test_a_lesson_shows_few_controls_and_keeps_every_key(player):
    player.app.services.preferences.set("all_controls", False)
    player.play("wall", seed=1)
    player.until(lambda: "Coach" in player.ui.controls, 0)  # its tab comes a frame after its first words
    few, keys = set(player.ui.controls), set(player.ui.keys)
    assert {"Quick elitism", "Quick mutation", "Turbo", "Tab: Settings", "See them breed"} <= few
    assert not {"New seed", "Tab: Families", "Edit level"} & few
    press_and_settle(player, "n", "y")
    assert player.run.generation == 2 and "Tab: Families" in player.ui.controls
    player.press("s")
    assert "Population value" in player.ui.controls and "Regrow" not in player.ui.controls
    player.press("s")
    player.click("All controls")
    assert {"Turbo", "Tab: Settings", "Edit level"} <= set(player.ui.controls) and set(player.ui.keys) == keys
    player.play("open", seed=1)
    player.click("Tab: More")
    player.click("Fewer controls")
    assert "Edit level" not in player.ui.controls


def test_a_run_that_left_its_lesson_can_go_back_for_its_stars(player):
    player.play("wall", seed=1)
    session, within = player.screen.session, player.run.settings
    press_and_settle(player, "n")
    session.choose(within.changed({"route": True}))
    press_and_settle(player, "n", "n")
    session.choose(within)
    assert player.reads("bred outside it")
    player.click("Back to generation 2")
    player.settle()
    press_and_settle(player, "shift+n")
    unbroken = train("wall", seed=1, generations=12)
    assert (player.run.latest.brood.genomes == unbroken.latest.brood.genomes).all()
    assert session.memory.stars[0]


def test_gravity_is_named_where_there_is_any(player):
    player.play("lander", seed=1)
    assert "Gravity" in player.ui.paint.texts
    player.play("wall", seed=1)
    assert "Gravity" not in player.ui.paint.texts


def test_winning_the_last_level_opens_the_ending(player):
    services = player.app.services
    last = services.catalog.journey.missions[-1]
    record = Record(stars=(True, False, False), flights=1234, time=5, genome=[(1, 0, 1)])
    services.progress.document.update(lambda records: records.levels.update({bundled_key(last): record}))
    player.levels()
    player.click("The end")
    assert player.reads("Generation 1")
    player.screen.update(9)
    assert player.reads("1 stars earned 0 levels with every star") and player.reads(load_level(last).name)
    player.click("Keep playing")
    player.play(last)
    ways = onward(player.navigator, player.screen.session, pytest.fail)
    assert ways.main.label == "Next mission: First Light"
    ways.lesson.act()
    player.click("Keep playing")
    assert not hasattr(player.screen, "session")


def test_trails_follow_the_camera_and_fade_to_nothing(player):
    paint, trails, rect = player.ui.paint, Trails(), Rect(0, 0, 200, 100)

    def opacity(transform, fresh=m.NOTHING):
        paint.begin((1280, 720), on=True)
        layer = trails.add(paint, rect, transform, fresh)
        return np.frombuffer(layer.read(components=4), np.uint8).reshape(100, 200, 4)[::-1, :, 3]

    assert opacity((1, -1, 0, 100), m.discs(30 + 20j, theme.TEXT, 3))[80, 30] == 255
    zoomed = opacity((2, -2, 10, 100))
    assert zoomed[60, 70] == 255 and not zoomed[80, 30]
    trails.fade(0.5)
    assert 120 < opacity((2, -2, 10, 100))[60, 70] < 130
    for _ in range(50):
        trails.fade(0.91)
        last = opacity((2, -2, 10, 100))
    assert not last.any()


def test_a_win_takes_the_place_of_the_settings_once_they_are_not_in_use(player):
    player.play("open", seed=1, settings=Settings(population=50, selection="best"))
    player.press("s")
    player.send("on_mouse_motion", *player.pixel(1100 + 400j), 0, 0)
    press_and_settle(player, "shift+n", "shift+n", "shift+n")
    player.until(lambda: not player.screen.swarm.celebrating, 0.25)
    player.frame()
    assert player.screen.frame.page == "Settings"
    player.send("on_mouse_motion", *player.pixel(400 + 300j), 0, 0)
    player.frame()
    assert player.screen.frame.page == "Result"
    player.press("s", "k")
    assert player.screen.frame.page == "Settings"
    assert player.reads("This lesson is won") and not player.reads("Give me a hint")


def test_stars_for_an_arrival_that_was_not_waited_for_are_announced(player):
    player.play("open", seed=1)
    press_and_settle(player, "u")
    assert not any(player.screen.session.memory.stars)
    player.press("escape")
    assert player.reads("counts as won")
