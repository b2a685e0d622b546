"""A mission as the window plays it, with no window."""

import json
import time

import pytest

from smartrockets.game.missions import guidance
from smartrockets.game.missions.authoring import offers
from smartrockets.game.missions.mission import Mission
from smartrockets.game.missions.plan import Plan
from smartrockets.game.progress import Progress
from smartrockets.level import load_level
from smartrockets.level.pieces import PIECES
from smartrockets.level.reader import parse_level

YARD = {
    "start": [100, 360],
    "target": {"center": [500, 360], "radius": 60},
    "flight_time": 3,
    "tray": {"beacon": 2, "fan": 2, "no_go": 1, "elitism": 1},
    "budget": 300,
    "obstacles": [{"type": "rect", "center": [900, 360], "size": [100, 100]}],
}


def yard(**changes):
    return parse_level(json.dumps(YARD | changes))


def placed(plan, kind, place):
    plan.take(kind, place)
    return plan.put_down()


def run_until(mission, done, seconds=0.0):
    """Returns how much time passed in the game. None passes while a thread is awaited."""
    passed, deadline = 0, time.monotonic() + 60
    while not done():
        assert time.monotonic() < deadline
        waiting = mission.watching.background.busy if mission.watching else not mission.judging.launch
        if mission.opening and not waiting:
            mission.update(60)
        mission.update(0 if waiting else seconds)
        passed += 0 if waiting else seconds
        time.sleep(0.002 if waiting else 0)
    return passed


@pytest.fixture
def progress(home):
    return Progress(pytest.fail)


def test_a_piece_that_may_not_stand_is_refused_with_the_reason():
    plan = Plan(yard())
    assert placed(plan, "fan", 900 + 360j) == "The fan is inside an obstacle; move it into the open."
    assert (plan.pieces, plan.selected, plan.can_undo) == ((), None, False)
    assert placed(plan, "fan", 300 + 600j) == placed(plan, "fan", 700 + 600j) == ""
    plan.selected = 0
    plan.move(690 + 600j)
    assert "Too near another piece" in plan.put_down()
    assert [piece.center for piece in plan.pieces] == [(300, 600), (700, 600)]
    plan.take("fan", 300 + 100j)
    assert plan.draft is None and plan.left("fan") == 0


def test_a_drag_is_one_step_of_undo():
    plan = Plan(yard())
    placed(plan, "beacon", 300 + 500j)
    for x in range(300, 400, 10):
        plan.move(x + 500j)
    plan.put_down()
    plan.undo()
    assert plan.pieces[0].center == (300, 500)
    plan.redo()
    assert plan.pieces[0].center == (390, 500) and not plan.can_redo


def test_the_other_beacons_give_way_to_a_pin():
    plan = Plan(yard(checkpoints=[{"center": [300, 600]}, {"center": [500, 600]}]))
    for place in (200 + 500j, 600 + 500j):
        placed(plan, "beacon", place)
    pins = []
    for plan.selected in (0, 0, 1, 0, 1):
        plan.pin_next()
        assert plan.put_down() == ""
        pins.append([piece.after for piece in plan.pieces])
    assert pins == [[0, None], [1, None], [0, 0], [1, 1], [1, 2]]


def test_an_edit_of_the_mission_keeps_the_pieces_that_still_fit(progress):
    mission = Mission(progress, yard(), "old")
    placed(mission.plan, "fan", 300 + 600j)
    placed(mission.plan, "beacon", 300 + 500j)
    mission.follow(yard(tray={"beacon": 1}), "new")
    mission.close()
    assert [piece.type for piece in progress.layout("new")] == ["beacon"]


def test_a_layout_left_alone_is_judged_ahead_and_earns_nothing_until_launched(progress):
    mission = Mission(progress, yard(), "yard")
    mission.update(1)
    run_until(mission, lambda: mission.judging.launch)
    assert mission.judging.launch.won and mission.record is None and mission.last is None
    mission.launch()
    mission.update(0)
    assert mission.phase == "watching"
    mission.stop()
    assert mission.record is None and mission.last is None


def test_rockets_fly_while_the_verdict_is_awaited_and_a_skip_waits_for_it(progress):
    mission = Mission(progress, yard(budget=100_000), "yard")
    mission.launch()
    run_until(mission, lambda: mission.opening)
    mission.skip()
    mission.update(0.1)
    assert (mission.phase, mission.opening.generation, mission.opening_clock) == ("lift-off", 1, 6)
    mission.close()


def test_a_saved_launch_that_is_only_looked_at_leaves_the_players_layout(progress):
    mission = Mission(progress, yard(), "yard")
    placed(mission.plan, "beacon", 300 + 500j)
    mission.close()
    mission.look_at(())
    mission.close()
    assert len(progress.layout("yard")) == 1


def test_a_stale_verdict_is_never_used(progress):
    mission = Mission(progress, yard(), "yard")
    mission.update(1)
    placed(mission.plan, "no_go", 500 + 600j)
    mission.launch()
    run_until(mission, lambda: mission.watching)
    assert mission.watching.launch.pieces == 1
    mission.close()


def test_a_win_that_was_seen_is_kept_though_the_launch_is_stopped(progress):
    mission = Mission(progress, yard(), "yard")
    mission.launch()
    run_until(mission, lambda: mission.watching and mission.watching.best_time, 0.1)
    mission.stop()
    assert mission.phase == "planning" and mission.record.stars[0]


def test_the_run_on_show_is_the_verdicts_and_takes_20_to_60_seconds(progress):
    mission = Mission(progress, load_level("first_light"), "first")
    placed(mission.plan, "beacon", 450 + 640j)
    mission.launch()
    run_until(mission, lambda: mission.watching)
    watching = mission.watching
    assert watching.best_time is None and watching.flights_left == mission.plan.mission.budget
    assert 20 <= run_until(mission, lambda: mission.phase == "won", 0.05) <= 60
    assert watching.flights_left == 0
    assert watching.best_time == mission.last.shown.time == mission.record.time


def test_pars_taken_from_a_launch_are_met_by_it(progress):
    mission = Mission(progress, level := yard(), "yard")
    for _ in range(2):
        mission.launch()
        run_until(mission, lambda: mission.watching)
        mission.skip()
        while edits := offers(level, mission.last):
            level = next(iter(edits.values()))
        mission.follow(level, "edited")
    assert mission.last.stars == (True, True, True) and len(level.references) == 1


def test_every_piece_is_explained():
    assert set(guidance.EXPLANATIONS) == set(PIECES)


def test_a_swarm_that_is_stuck_for_good_is_not_watched_for_long(progress):
    mission = Mission(progress, load_level("first_light"), "first")
    mission.launch()
    run_until(mission, lambda: mission.watching)
    assert 15 <= run_until(mission, lambda: mission.last, 0.1) <= 27
