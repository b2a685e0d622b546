"""Missions, played through the window's handlers."""

import json

import numpy as np
import pytest

from smartrockets import launch
from smartrockets.editor.document import Document
from smartrockets.game.missions.judging import Judging
from smartrockets.level import load_level
from smartrockets.level.export import export_pack
from smartrockets.level.layouts import with_pieces
from smartrockets.level.library import find_pack
from smartrockets.level.model import Par
from smartrockets.level.pack import Pack
from smartrockets.level.pieces import Beacon, Fan
from smartrockets.level.writer import level_text
from smartrockets.picture.rockets import Ghost
from smartrockets.picture.room import Room, sign_place
from smartrockets.store.saved_runs import saved_runs
from smartrockets.ui.panels.missions.last_launch import trace
from smartrockets.ui.screens.editor import EditorScreen
from smartrockets.ui.screens.mission import MissionScreen
from tests.missions.test_playing import YARD, run_until
from tools.missions import solutions


@pytest.fixture
def yard(player, tmp_path):
    path = tmp_path / "yard.json"
    path.write_text(
        json.dumps(YARD | {"hints": ["A nudge.", "The answer."], "par": {"pieces": 1, "time": 3}})
    )
    player.send("on_file_drop", 0, 0, [str(path)])
    player.settle()
    return path


def layout(player):
    return [(piece.type, *getattr(piece, "center", ())) for piece in player.screen.mission.plan.pieces]


def place(player, name, x, y):
    player.drag(player.find(name), player.at(x, y))


def to_the_verdict(player):
    player.click("Launch")
    player.click("Skip")
    run_until(player.screen.mission, lambda: player.screen.mission.phase != "lift-off")
    player.frame(0)


def test_the_first_mission_teaches_itself_from_a_failure_to_the_next_mission(player):
    player.play("first_light")
    assert player.reads("New: the beacon") and not player.reads("above the mesa's left end")
    place(player, "Beacon", 800, 220)
    assert player.reads("Now launch")
    to_the_verdict(player)
    assert (
        player.reads("lost, 0 of 5 arrived")
        and player.reads("A wall stands between")
        and player.reads("red crosses")
    )
    player.click("Back")
    player.play("first_light")
    assert player.reads("lost, 0 of 5 arrived")
    player.drag(player.at(800, 220), player.at(450, 640))
    to_the_verdict(player)
    assert player.reads("Mission won!") or player.reads("Every star!")
    assert player.reads("of 5 swarms arrived") and player.reads("sets your time")
    assert player.app.services.progress.get("missions/first_light").stars[:2] == (True, True)
    assert player.reads("Optional lesson: “Open”")
    following = player.screen.session.next_level
    player.press("enter")
    assert player.screen.session.document.path == following
    player.play("switchback")
    assert isinstance(player.screen, MissionScreen) and not player.reads("New: the beacon")


def test_pieces_are_placed_moved_turned_reordered_and_removed_by_pointer(player, yard):
    place(player, "Beacon", 300, 500)
    player.click("Beacon")
    player.click(player.at(400, 200))
    player.click("Earlier")
    assert layout(player) == [("beacon", 400, 200), ("beacon", 300, 500)]
    player.click(player.at(400, 200), button=4)
    place(player, "Fan", 700, 500)
    player.click("Beacon")
    player.press("escape")
    player.click(player.at(700, 500))
    player.drag(player.at(790, 500), player.at(700, 650))
    assert player.screen.mission.plan.piece.angle == 90
    player.drag(player.at(700, 500), player.at(900, 360))
    assert player.reads("inside an obstacle")
    player.click("Elitism")
    assert layout(player) == [("beacon", 300, 500), ("fan", 700, 500), ("elitism",)]
    player.drag(player.at(700, 500), player.find("Fan"))
    player.click("Elitism")
    assert layout(player) == [("beacon", 300, 500)]
    player.click("Undo")
    player.click("Undo")
    assert len(layout(player)) == 3


def test_it_can_be_played_by_keys_alone(player, yard):
    player.send("on_mouse_motion", -9, -9, 0, 0)
    player.press("3", "shift+up", "left", "shift+r", "enter", "1", "shift+down", "enter")
    assert layout(player) == [("fan", 635, 410), ("beacon", 640, 310)]
    assert player.screen.mission.plan.pieces[0].angle == 15
    player.press("n", "delete", "1", "escape", "space")
    assert layout(player) == [("beacon", 640, 310)] and player.screen.mission.phase != "planning"
    player.press("escape")
    assert player.screen.mission.phase == "planning"


def test_the_level_keeps_its_size_through_a_launch_whose_marks_are_explained(player):
    player.play("first_light")
    place(player, "Beacon", 800, 220)
    corner = player.at(0, 0), player.at(1280, 720)
    player.click("Launch")
    player.frame(1)
    assert (player.at(0, 0), player.at(1280, 720)) == corner and player.reads("An elite")
    player.click("Stop")
    to_the_verdict(player)
    player.click("Heat map")
    assert player.reads("Leg 2 of 2") and player.reads("The best flight")
    player.click("Heat map")
    assert player.reads("Leg 1 of 2")
    player.click("Heat map")
    assert not player.reads("warmer places")


def test_each_cause_of_a_loss_is_explained(player):
    player.play("sinker")
    place(player, "Fan", 560, 300)
    to_the_verdict(player)
    assert player.reads("too heavy to climb") and player.reads("Your fan, ")
    assert not player.reads("where no fan blows")
    player.drag(player.at(560, 300), player.at(700, 300))  # where they never get to it
    to_the_verdict(player)
    assert player.reads("too heavy to climb") and not player.reads("Your fan, ")


def test_a_piece_in_hand_is_not_left_behind_by_a_launch(player):
    player.play("riptide")
    player.click("Fan")
    player.click("Launch")
    assert player.screen.mission.phase == "planning" and player.reads("still in your hand")
    player.press("escape")
    assert not player.reads("still in your hand")


def test_a_tip_waits_after_a_click_until_the_pointer_has_left(player):
    player.play("sinker")
    player.click("Heat map")
    assert player.ui.tip is None
    for point in (player.at(600, 600), player.find("Heat map")):
        player.send("on_mouse_motion", *player.pixel(point), 0, 0)
        player.frame(0)
    assert player.ui.tip is not None


def test_the_briefing_gives_the_rules_that_the_mission_uses(player):
    player.play("riptide")
    assert player.reads("Fan, worth 1.2 engines") and not player.reads("may miss one")
    player.play("patrol")
    assert player.reads("may miss one") and player.reads("before or after a checkpoint")


def test_a_piece_in_hand_shows_the_landscape_and_why_it_may_not_stand(player, yard):
    assert not player.reads("warmer places")
    player.click("No-go zone")
    player.click(player.at(150, 360))
    assert player.reads("warmer places") and player.reads("covers the start") and layout(player) == []
    player.click(player.at(700, 600))
    assert layout(player) == [("no_go", 700, 600)] and not player.reads("warmer places")


def test_enter_launches_and_a_skip_is_acknowledged(player, yard, monkeypatch):
    monkeypatch.setattr(Judging, "launch", None)  # or so small a launch may be over before the next frame
    player.press("enter")
    assert player.screen.mission.phase == "lift-off"
    player.send("on_key_press", ord("s"), 0)
    player.send("on_draw")
    assert player.reads("Finding out") and player.reads("Swarm 5")


def test_a_piece_is_new_only_until_it_has_been_placed_on_some_mission(player):
    player.play("riptide")
    assert player.reads("New: the fan")
    player.press("escape")
    player.app.services.progress.keep_layout("missions/sluice", (Fan(type="fan", center=(99, 99)),))
    player.play("riptide")
    assert not player.reads("New: the fan")


def test_hints_come_one_at_a_time_on_request(player, yard):
    assert not player.reads("A nudge.")
    player.click("Hint")
    assert player.reads("A nudge.") and not player.reads("The answer.")
    player.click("Back")
    player.play(yard)
    assert player.reads("A nudge.")
    player.click("Hint")
    assert player.reads("The answer.")


def test_the_answer_is_placed_only_after_the_last_hint_and_three_attempts(player):
    player.play("first_light")
    player.press("q", "q", "q", "q")
    assert layout(player) == [] and player.reads("after 3 more plans with pieces")
    for x in (800, 800, 780, 760):  # the same layout again is no new attempt
        assert not player.reads("for one star only")
        player.screen.mission.plan.replace((Beacon(type="beacon", center=(x, 220)),))
        to_the_verdict(player)
    player.click("Place the answer")
    assert layout(player) == [("beacon", 450, 640)]


def test_an_answer_that_was_placed_earns_only_the_first_star(player):
    player.play("mirage")
    mission = player.screen.mission
    mission.place_answer()
    to_the_verdict(player)
    assert mission.last.stars[1] and mission.record.stars == (True, False, False)
    assert player.reads("Won with the answer") and player.reads("A beacon need never be reached")
    nudged = (Beacon(type="beacon", center=(890, 75)),)
    mission.stop()
    mission.plan.replace(nudged)
    to_the_verdict(player)
    assert mission.record.stars == (True, False, False) and mission.record.fewest is None
    player.play("mirage")
    mission = player.screen.mission
    assert not mission.plan.pieces
    mission.plan.replace(nudged)
    to_the_verdict(player)
    assert mission.record.stars[1] and not player.reads("Won with the answer")


def test_a_new_hint_is_brought_into_view(player):
    player.play("last_stop")
    to_the_verdict(player)
    player.press("q", "q", "q")
    _, content = player.ui.scrolls["Briefing"]
    player.ui.scrolls["Briefing"] = content, content
    player.frame(0)
    at_the_end = player.ui.scrolls["Briefing"][0]
    player.press("q")
    player.frame(0)
    assert player.ui.scrolls["Briefing"][0] < at_the_end and player.reads("Place the answer")


def test_a_piece_dropped_just_where_it_may_not_stand_is_eased_in(player):
    player.play("riptide")
    level = player.screen.mission.plan.mission
    place(player, "Fan", level.start[0] + 50, level.start[1])
    [fan] = player.screen.mission.plan.pieces
    assert 60 < abs(fan.place - complex(*level.start)) < 80


def test_a_piece_in_hand_shows_its_angle(player):
    player.play("ski_jump")
    player.press("1", "r")
    assert player.reads("-15°") and player.reads("with its engine off")
    player.click(player.at(470, 30))
    assert player.reads("inside an obstacle") and not player.app.services.notices.waiting


def test_the_last_level_of_a_pack_says_so_and_leads_back_to_it(player, yard, tmp_path):
    export_pack(Pack.of("Class", [find_pack("missions").levels[0], yard], ""), tmp_path / "class.zip")
    player.send("on_file_drop", 0, 0, [str(tmp_path / "class.zip")])
    player.settle()
    assert not player.reads("Next up")
    player.click("yard")
    player.settle()
    place(player, "Beacon", 300, 380)
    to_the_verdict(player)
    player.click("That was the pack's last level")
    assert player.reads("Keep this pack")


def test_layouts_are_remembered_recalled_and_handed_in(player, yard):
    place(player, "Beacon", 300, 380)
    player.press("ctrl+s")
    assert player.reads("Win a launch to save it")
    to_the_verdict(player)
    player.press("ctrl+s")
    player.click("Try other pieces")
    place(player, "Fan", 700, 600)
    player.navigator.shut_down()
    player.app.begin()
    player.play(yard)
    assert len(layout(player)) == 2
    player.click("Fewest")
    assert layout(player) == [("beacon", 300, 380)]
    player.click("Remove all pieces")
    [saved] = saved_runs()
    player.send("on_file_drop", 0, 0, [str(saved.path)])
    assert layout(player) == [("beacon", 300, 380)] and player.screen.session.document.path == yard


def test_a_mission_made_in_the_editor_travels_in_a_pack(player, tmp_path):
    player.edit(Document(Document.blank().level.but(target=YARD["target"], flight_time=3)))
    player.settle()
    player.send("on_mouse_scroll", *player.pixel(1100 + 400j), 0, -13)
    for name, text in (("Beacon", "2"), ("Budget", "300"), ("Hint 1", "Go east.")):
        player.fill(name, text)
    player.click("Play")
    player.settle()
    place(player, "Beacon", 300, 380)
    to_the_verdict(player)
    player.click("Set pars from this launch")
    run_until(player.screen.mission, lambda: player.screen.mission.phase == "won")
    player.frame(0)
    assert player.screen.session.memory.stars == (True, True, True)
    player.click("Try other pieces")
    while offered := [
        name for name in player.ui.controls if name.startswith(("Set the par", "Add it", "Make it"))
    ]:
        player.click(offered[0])
    player.press("e")
    assert isinstance(player.screen, EditorScreen)
    player.press("ctrl+s", "enter", "e")
    assert layout(player) == [("beacon", 300, 380)]
    export_pack(Pack.of("Class", [player.screen.session.document.path], ""), tmp_path / "class.zip")
    [path] = find_pack(tmp_path / "class.zip").levels
    level = load_level(path)
    assert (level.tray.beacon, level.budget, level.hints, level.pieces) == (2, 300, ("Go east.",), ())
    result = launch(level, level.answer)
    assert result.stars == (True, True, True) and level.references[0].flights == result.flights


def test_a_best_flight_is_replayed_with_its_pieces(player):
    player.play("ski_jump")
    mission = player.screen.mission
    mission.plan.replace(mission.plan.mission.answer)
    player.press("space", "s")
    player.until(lambda: mission.phase == "won")
    player.levels()
    player.click("Watch ski_jump")
    assert player.reads("Arrived")


def test_the_flight_clock_is_held_where_it_is_dragged(player):
    player.play("keycard")
    player.click("Time")
    player.frame(0.1)
    assert player.reads(f"{player.screen.mission.plan.mission.flight_time / 2:.1f} s")


def test_a_beacon_must_be_given_its_place_among_the_checkpoints(player):
    player.play("patrol")
    plan = player.screen.mission.plan
    place(player, "Beacon", 600, 360)
    player.press("space")
    assert player.screen.mission.phase == "planning" and player.reads("When should they visit")
    player.click("After checkpoint 1")
    assert plan.pieces[0].after == 1 and "Launch" in player.ui.controls
    player.click("Before checkpoint 1")
    player.press("escape")
    assert plan.pieces[0].after == 0 and player.reads("Before checkpoint 1")
    plan.recall((plan.pieces[0].model_copy(update={"after": None}),))
    assert not player.reads("When should they visit")


def test_no_sign_or_toolbar_hides_a_goal_a_piece_or_another_sign(player):
    for path in find_pack("missions").levels:
        player.play(path)
        plan, tags = player.screen.mission.plan, player.screen.field.tags
        plan.recall(with_pieces(plan.mission, solutions(path.stem)[-1]).pieces)
        plan.select_next()
        player.frame(0)
        room = Room(plan.level)
        for sign in (*tags.signage.winds.values(), *tags.signage.tags):
            assert not room.hidden(np.array([sign.center]), sign.half), (path.stem, sign)
            room.reserve(sign.center, sign.half)
        assert not room.hidden(np.array(tags.signage.doors, complex), 25 + 10j).any(), path.stem
        assert not player.ui.controls["Remove"].overlaps(player.screen.swarm.stage.camera.rect)


def test_a_loss_keeps_its_marks_though_an_earlier_launch_was_watched(player):
    player.play("first_light")
    mission = player.screen.mission
    place(player, "Beacon", 450, 640)
    player.click("Launch")
    player.until(lambda: mission.watching and mission.watching.background.run, 1)
    player.click("Stop")
    player.drag(player.at(450, 640), player.at(800, 220))
    to_the_verdict(player)
    field = player.screen.field
    assert len(field._last_attempt(0)) > len(trace(mission.last.shown.run))


@pytest.mark.parametrize(("par", "near"), [(0.95, True), (0.8, False)])
def test_only_a_win_that_is_just_too_slow_shows_where_the_time_went(player, tmp_path, par, near):
    level = load_level("sluice")
    time = launch(level, level.answer).time
    (path := tmp_path / "hurry.json").write_text(level_text(level.but(par=Par(time=round(time * par, 2)))))
    player.play(path)
    player.screen.mission.plan.recall(level.answer)
    to_the_verdict(player)
    assert player.reads("Slowest here") == player.reads("A bead each second") == near
    assert player.reads("may take another way") != near


def test_the_last_win_of_a_chapter_is_marked(player):
    for name in ("switchback", "first_light"):
        player.play(name)
        mission = player.screen.mission
        mission.plan.replace(mission.plan.mission.answer)
        player.press("space", "s")
        player.until(lambda mission=mission: mission.phase == "won")
        player.frame(0)
        for _ in range(4):
            player.screen.update(1)
            player.frame(0)
        assert player.reads("Chapter complete: Lift-off") == (name == "first_light")


def test_a_thrown_swarm_has_its_coast_drawn(player):
    player.play("sinker")
    player.until(lambda: len(player.screen.field._coast_so_far()), 0)
    assert player.reads("engine off") and not player.reads("The pull on the swarm")


def test_a_beacon_is_dragged_by_a_sign_that_has_moved_aside(player):
    player.play("keycard")
    plan = player.screen.mission.plan
    plan.recall((Beacon(type="beacon", center=plan.mission.keys[0].center),))
    before = plan.pieces[0]
    sign = sign_place(plan.level, before)
    assert abs(sign - before.place) > before.radius
    player.frame(0)
    player.drag(player.at(sign.real, sign.imag), player.at(sign.real + 100, sign.imag))
    assert plan.pieces[0].place == pytest.approx(before.place + 100, abs=2)


def test_tags_keep_off_the_flight_of_the_last_launch(player):
    player.play("ratchet")
    mission = player.screen.mission
    mission.plan.recall(mission.plan.mission.answer)
    to_the_verdict(player)
    player.press("r")
    player.frame(0)
    run, tags = mission.last.shown.run, player.screen.field.tags.signage.tags
    path = Ghost.of(run.champion, run.world).path
    assert any("checkpoint" in tag.note.text for tag in tags)
    for _, center, half in tags:
        assert not ((abs((path - center).real) < half.real) & (abs((path - center).imag) < half.imag)).any()
