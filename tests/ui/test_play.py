import json
import os
import shutil
from pathlib import Path

import numpy as np
import pytest

from smartrockets import Settings, load_level, load_run, save_level, save_run, train
from smartrockets.game.progress import Progress
from smartrockets.picture import theme
from smartrockets.picture.raster import ink
from smartrockets.store.saved_runs import saved_runs
from tests.helpers import ENDS, circle, outcome_of


def press_and_settle(player, *chords):
    for chord in chords:
        player.press(chord)
        player.settle()


def test_from_the_title_to_a_level_by_mouse(player):
    player.title()
    player.click("Levels")
    player.click("Lesson beside switchback")
    player.settle()
    assert player.run.level.name == "Wall" and player.reads("Rockets 200")
    player.frame(0.25)
    assert player.picture().getpixel(
        (round(player.at(640, 360).real), round(player.at(640, 360).imag))
    ) == pytest.approx(ink(theme.SCENERY["space"].rock)[:3], abs=20)


def test_the_same_by_keyboard_alone(player):
    player.title()
    player.press("tab", "tab", "enter")
    player.tab_to("Lesson beside first_light")
    player.press("enter")
    player.settle()
    player.tab_to("Quick elitism")
    press_and_settle(player, "enter", "n")
    assert (player.run.level.name, player.run.settings.elitism) == ("Open", 0)


def test_elitism_and_mutation_change_at_the_next_generation_and_are_remembered(player):
    player.play("wall")
    player.click("Launch")
    player.click("Tab: Settings")
    player.fill("Elitism value", "12")
    player.click("Elitism")
    player.click("Mutation")
    assert player.run.settings == Settings() and player.reads("was 5%")
    press_and_settle(player, "n")
    assert (player.run.generation, player.run.latest.brood.elites) == (2, 0)
    assert player.run.history.marks == ((2, "elitism 0%, mutation 0%"),)
    player.click("Elitism")
    player.play("wall")
    assert player.run.settings == Settings(elitism=0.12, mutation=0)
    player.play("cup")
    assert player.run.settings == Settings()
    player.play("wall", settings=Settings(), seed=7)
    assert player.run.settings == Settings()


def test_sliders_presets_reset_and_wrong_numbers(player):
    player.play("grand_tour")
    player.drag(knob := player.find("Population slider"), knob - 500)
    assert player.screen.session.settings.population == 2
    player.fill("Population value", "lots")
    assert player.reads("expected a whole number")
    player.click("Pathfinder")
    assert player.screen.session.settings == Settings.preset("pathfinder")
    player.click("Refinement")
    assert not player.screen.session.settings.refine
    player.click("Reset")
    assert player.screen.session.settings == Settings()


def test_settings_chosen_on_the_title_screen_hold_in_play(player):
    player.title()
    player.click("Settings")
    player.click("Next level")
    player.click("Next level")
    player.click("Mutation")
    player.click("Play this level")
    player.settle()
    assert (player.run.level.name, player.run.settings.mutation) == ("Wall", 0)


def test_pause_step_speed_and_restart(player):
    player.play("wall", seed=7)
    background, first = player.screen.session.background, outcome_of(player.run)
    player.press("space")
    player.frame(0.2)
    player.press("period", "period")
    assert background.clock == 2
    player.press("space", "plus", "plus")
    player.frame(0.1)
    assert background.clock == pytest.approx(26)
    press_and_settle(player, "shift+n")
    assert player.run.generation == 11
    press_and_settle(player, "r")
    assert outcome_of(player.run) == first
    press_and_settle(player, "shift+r")
    assert outcome_of(player.run) != first


def test_watching_and_turbo_give_the_run_that_train_gives(player):
    save_level(load_level("wall").but(par={}), "endless.json")
    player.play("endless.json", seed=7)
    player.press(*["plus"] * 4)
    player.until(lambda: player.run.generation == 3, 0.25)
    press_and_settle(player, "u")
    assert player.run.generation == player.run.first_arrival.generation
    player.click("Turbo")
    player.until(lambda: player.run.generation > 25)
    player.click("Turbo")
    player.settle()
    assert not player.screen.fast_forwarding
    assert outcome_of(player.run) == outcome_of(
        train(load_level("wall"), seed=7, generations=player.run.generation)
    )


def test_an_arrival_earns_a_star_and_offers_the_next_level(player):
    player.play("open", settings=Settings(population=50, selection="best"), seed=1)
    press_and_settle(player, "t")
    player.await_result()
    assert player.reads("Arrived!") and Progress(pytest.fail).get("campaign/open").stars[0]
    best = player.run.champion.time
    assert player.reads("Next mission: First Light")
    player.click("Or another lesson: “Deep Freeze”")
    player.settle()
    assert player.run.level.name == "Deep Freeze"
    player.levels()
    assert player.reads(f"{best:.2f} s")
    player.click("Watch open")
    assert player.reads(f"Arrived {best:.2f} s")


def test_one_change_too_many_offers_a_swap_and_a_restart_gives_it_every_flight(player):
    player.play("slalom", seed=1)
    player.click("Open settings")
    assert not player.reads("Open settings")
    player.click("Route fitness")
    player.click("Regrow")
    assert player.reads("Swap one change") and not player.reads("Which will")
    player.click("Undo route fitness")
    player.click("Restart with these settings")
    player.settle()
    assert player.run.first_settings.differences(player.run.level.opening_settings) == {"regrow": True}


def test_leaving_the_lesson_is_asked_about_and_earns_no_stars(player):
    player.play("wall", seed=1)
    player.press("s")
    player.click("Pathfinder")
    assert player.reads("no stars") and not player.screen.session.settings.regrow
    player.click("Change it anyway")
    press_and_settle(player, "u", "shift+n")
    assert player.run.champion.arrived and Progress(pytest.fail).get("campaign/wall") is None


def test_a_lesson_gives_its_answer_only_on_request_and_after_a_nudge(player):
    player.play("backtrack", seed=1)
    assert player.reads("presses against the far wall") and player.reads("is one flight")
    press_and_settle(player, *["shift+n"] * 4)
    assert player.reads("Stalled") and not player.reads("route") and not player.reads("Press H")
    player.click("Give me a hint")
    assert player.reads("Press H") and not player.reads("route")
    player.click("Another hint")
    player.click("Show the answer")
    assert player.reads("Switch on route fitness")


def test_a_lost_star_is_explained_and_a_restart_keeps_the_settings(player):
    player.play("short_fuse", seed=1)
    press_and_settle(player, "shift+n")
    assert player.reads("The second star is lost")
    player.screen.session.choose(player.run.settings.changed({"genes": 36}))
    player.click("Restart for stars")
    player.settle()
    assert (player.run.generation, player.run.settings.genes) == (1, 36) and not player.reads("is lost")


def test_a_stall_is_explained_and_mended_in_one_click(player, tmp_path):
    save_level(load_level("backtrack").but(hints=()), path := tmp_path / "trap.json")
    player.play(path, seed=1)
    press_and_settle(player, *["shift+n"] * 4)
    assert player.reads("leads into a wall")
    player.click("Turn on route fitness")
    press_and_settle(player, "n")
    assert player.run.settings.route and player.run.generation == 42


def test_clicking_a_crashed_rocket_inspects_it(player):
    player.play("wall", seed=7)
    player.press("space")
    player.screen.session.background.clock, flights = 479, player.run.latest.flights
    rocket = int(np.flatnonzero(flights.crashed)[0])
    player.frame(0)
    player.click(player.at(*flights.end[rocket]))
    assert player.reads(f"Rocket {rocket + 1} of generation 1") and player.reads(
        f"crashed after {flights.time[rocket]:.2f} s"
    )


@pytest.mark.parametrize("chord", ["h", "g", "b", "o", "l", "z", "f1"])
def test_each_view_key_changes_the_picture(player, chord):
    player.play("wall", seed=7)
    press_and_settle(player, "shift+n", "space")
    player.app.services.preferences.set("reduced_motion", True)
    stage = (12, 56, 936, 576)
    before = player.picture().crop(stage)
    assert player.picture().crop(stage) == before
    player.press(chord)
    assert player.picture().crop(stage) != before


def test_racing_the_champion_and_joining_the_population(player):
    from arcade import key

    player.play("open", seed=1)
    player.press("f")
    player.send("on_key_press", key.RIGHT, 0)
    player.until(lambda: player.screen.over, 0.25)
    player.send("on_key_release", key.RIGHT, 0)
    assert player.reads("You arrived")
    steps = player.screen.flight.steps
    player.click("Add to the population")
    player.settle()
    assert player.run.champion.steps == steps and Progress(pytest.fail).get("campaign/open") is None
    player.until(lambda: player.reads("No stars"), 0.25)
    assert player.reads("Restart for stars") and not player.reads("Open settings")


def test_scrubbing_through_the_champions(player):
    player.play("wall", seed=7)
    press_and_settle(player, "shift+n")
    count = len(player.run.champions)
    player.press("w")
    assert player.reads(f"Champion {count} of {count}")
    player.drag(knob := player.find("Champion"), knob - 600)
    assert player.reads(f"Champion 1 of {count}, from generation 1")


def test_side_by_side_runs_one_seed_with_and_without_elitism(player):
    player.play("wall", seed=7)
    press_and_settle(player, "d", "shift+n")
    for run, elitism in zip(player.screen.background.run.runs, (0.05, 0)):
        assert outcome_of(run) == outcome_of(
            train(load_level("wall"), Settings(elitism=elitism), seed=7, generations=11)
        )


def test_leaving_saves_and_continue_resumes(player):
    player.title()
    player.play("wall", seed=7)
    press_and_settle(player, "shift+n", "escape")
    player.click("Continue")
    press_and_settle(player, "shift+n", "escape")
    saved, resumed = saved_runs()
    assert resumed.summary.generations == 11
    assert outcome_of(load_run(saved.path)) == outcome_of(train(load_level("wall"), seed=7, generations=21))


def test_a_paused_run_is_saved_within_seconds(player):
    player.play("wall", seed=7)
    press_and_settle(player, "n", "space")
    for _ in range(14):
        player.frame(0.25)
    player.settle()
    assert [saved.summary.seed for saved in saved_runs()] == [7]


def test_named_runs_are_saved_listed_loaded_and_deleted(player):
    player.title()
    player.play("wall", seed=7)
    player.press("ctrl+s")
    player.type("My test/run")
    press_and_settle(player, "enter", "escape")
    player.click("Saved runs")
    assert player.reads("My test/run")
    player.click("Continue 0")
    player.settle()
    assert (player.run.seed, player.run.generation) == (7, 1)
    press_and_settle(player, "escape")
    player.click("Delete 0")
    player.click("Delete")
    assert not player.reads("My test/run") and all(saved.automatic for saved in saved_runs())


def test_exports(player, home):
    player.play("wall", settings=Settings(population=10), seed=7)
    player.press("v")
    for label in ("Film (GIF)", "Paths (PNG)", "History (CSV)"):
        player.click(label)
    player.settle()
    assert sorted(path.suffix for path in (home / "exports").iterdir()) == [".csv", ".gif", ".png"]
    assert next((home / "exports").glob("*.csv")).read_text().startswith("generation,best_fitness")


def test_a_saved_file_reloads_and_a_broken_one_loses_nothing(player):
    Path("a.json").write_text(json.dumps(ENDS))
    player.play("a.json", seed=1)
    press_and_settle(player, "shift+n", "space")

    def save_by_renaming(text):
        Path("a.tmp").write_text(text)
        os.replace("a.tmp", "a.json")  # noqa: PTH105
        for _ in range(4):
            player.frame(0.2)
        player.settle()

    save_by_renaming('{\n"start": oops')
    assert player.reads("a.json: line 2") and player.run.generation == 11
    save_by_renaming(json.dumps(ENDS | {"obstacles": [circle(640, 360, 200)]}))
    assert not player.reads("line 2") and len(player.run.level.obstacles) == 1 and player.run.generation == 11


def test_dropped_files_open_or_say_why_not(player):
    player.title()
    Path("bad.json").write_text("{")
    player.send("on_file_drop", 0, 0, ["bad.json"])
    assert player.reads("bad.json: line 1")
    save_run(train(load_level("cup"), seed=3, generations=2), "a.run")
    Path("good.json").write_text(json.dumps(ENDS))
    for name, level in (("a.run", "Cup"), ("good.json", "good")):
        player.send("on_file_drop", 0, 0, [name])
        player.settle()
        assert player.run.level.name == level


def test_broken_files_and_odd_names_do_not_take_down_level_select(player, home):
    (home / "levels/folder.json").mkdir(parents=True)
    (home / "levels/broken.json").write_text("{]")
    (home / "levels/odd.json").write_text(json.dumps(ENDS | {"name": "{b}<i>\0\n日本語 " * 40}))
    player.levels()
    player.open_chapter("Your levels")
    assert player.reads("not valid JSON") and player.reads("cannot be read") and player.reads("{b}<i>")
    player.click("odd")
    player.settle()
    assert player.run.generation == 1


def test_a_data_folder_that_cannot_be_written_is_reported_and_play_goes_on(player, home):
    shutil.rmtree(home)
    home.write_text("a file where the folder should be")
    player.play("open", seed=1)
    press_and_settle(player, "shift+n", "r", "shift+n")
    assert player.run.champion.arrived
    assert {"Could not save the run", "Could not save your progress, and will try again"} <= {
        notice.text.split(":")[0] for notice in player.app.services.notices.waiting
    }


def test_continue_offers_a_level_file_that_has_changed(player):
    Path("a.json").write_text(json.dumps(ENDS))
    player.title()
    player.play("a.json")
    press_and_settle(player, "shift+n", "escape")
    Path("a.json").write_text(json.dumps(ENDS | {"flight_time": 11}))
    player.click("Continue")
    player.click("Use the new level")
    player.settle()
    assert (player.run.generation, player.run.level.flight_time) == (11, 11)


def test_an_awaited_arrival_is_announced_when_it_is_seen(player):
    player.play("open", seed=1)
    press_and_settle(player, "u")
    assert player.run.champion.arrived and not player.reads("Arrived!")
    player.until(lambda: player.screen.swarm.counts()[1], 0.25)
    assert player.reads("First arrival!") and not player.reads("Arrived!")
    player.await_result()
    assert player.reads("Arrived!") and not player.reads("First arrival!")


def test_cutting_the_champion_short_is_asked_about(player):
    player.play("maze", settings=Settings.preset("pathfinder"), seed=1)
    press_and_settle(player, "u", "s")
    player.fill("Genes value", "4")
    assert player.reads("Cut the champion short?") and player.screen.session.settings.genes == 0
