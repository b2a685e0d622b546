import json
from pathlib import Path
from statistics import median

import numpy as np
import pytest

import smartrockets
from smartrockets import Run, launch, load_run, train
from smartrockets.cli import main
from smartrockets.game.progress import Progress
from smartrockets.game.stars import NO_STARS, earned, goals
from smartrockets.level.writer import level_text
from smartrockets.training.hindrances import Best, hindrance, missing_key
from smartrockets.training.launching import Launch, generations_of
from tests.helpers import outcome_of, wall
from tests.missions.making import CUP, beacon, mission, piece

LEVEL = mission(CUP, wall([950, 520], [950, 600]), par={"pieces": 1, "time": 4.45}, budget=1200)
FEW = [beacon(450, 640)]
FAST = [*FEW, piece("fan", 200, 320, angle=58), piece("fan", 480, 620)]

FAR_WALL = wall([1100, 0], [1100, 720])
BLOCK = {"type": "rect", "center": [600, 400], "size": [300, 300]}
DOOR = wall([500, 0], [500, 720], door="red")
SMALL_KEY = {"name": "red", "center": [330, 330], "radius": 4}
PISTON = wall([500, 0], [500, 720], slide={"by": [40, 0]})
FALLING = {"start": [660, 680], "gravity": [0, -400], "rocket": {"thrust": 0}}
HEADWIND = {"type": "wind", "center": [600, 360], "size": [500, 720], "force": [-1600, 0]}
REPELLER = {"type": "attractor", "center": [1160, 200], "radius": 900, "strength": -4000}


@pytest.fixture(scope="module")
def few():
    return launch(LEVEL, FEW)


@pytest.fixture(scope="module")
def fast():
    return launch(LEVEL, FAST)


@pytest.fixture(scope="module")
def lost():
    return launch(LEVEL)


def test_a_launch_is_the_median_of_five_seeds(few):
    runs = [attempt.run for attempt in few.attempts]
    assert [(run.seed, run.tally.flights) for run in runs] == [(seed, 1200) for seed in range(1, 6)]
    assert few.flights == median(attempt.flights for attempt in few.attempts)
    assert few.time == median(attempt.time for attempt in few.attempts) == few.shown.time
    assert isinstance(few, smartrockets.Launch) and few.stuck is None


def test_stars_pull_toward_different_layouts(few, fast, lost):
    assert (few.stars, fast.stars, lost.stars) == ((True, True, False), (True, False, True), NO_STARS)
    assert goals(LEVEL) == ["Win", "Win with 1 piece", "Fly it in 4.45 s"]
    assert earned(fast.shown.run) == NO_STARS


@pytest.mark.parametrize("winners", range(6))
def test_the_shown_seed_is_true_to_the_verdict(fast, lost, winners):
    mixed = Launch(fast.level, lost.attempts[winners:] + fast.attempts[:winners])
    assert mixed.won == mixed.shown.run.champion.arrived == (winners >= 3)
    assert (mixed.flights is None) == (mixed.time is None) == (winners < 3)


def test_the_shown_seed_is_an_ordinary_run(fast):
    run = Run(fast.level, seed=fast.shown.run.seed)
    for _ in range(generations_of(fast.level)):
        run.step()
    assert outcome_of(run) == outcome_of(fast.shown.run)


def test_a_lost_launch_tells_of_a_door_that_let_them_into_a_trap():
    door = wall([1000, 0], [1000, 720], door="red")
    level = mission(door, FAR_WALL, keys=[{"name": "red", "center": [150, 200], "radius": 20}])
    assert "flew through its door" in launch(level).stuck.reason


def test_a_lost_launch_shows_the_trap(lost):
    assert abs(lost.stuck.place - (930 + 200j)) < 30
    assert len(lost.stuck.places) == 100 and "A wall stands between them and the target" in lost.stuck.reason


@pytest.mark.parametrize(
    ("keys", "layout", "reason"),
    [
        ({"flight_time": 1}, [beacon(900, 600)], "flight time ran out on the way to beacon 1"),
        ({}, [piece("no_go", 1160, 200)], "no-go zone held them back"),
        ({"rocket": {"fuel": 0.5}}, [], "fuel ran out"),
        ({"target": {"center": [300, 200], "max_speed": 0.01}}, [], "too fast to land"),
        ({}, [], "A wall stands between them and the target"),
        ({"obstacles": [BLOCK, FAR_WALL]}, [beacon(600, 400)], "beacon 1: it is inside a wall"),
        ({"fields": [HEADWIND]}, [], "A wind, 1.8 times as strong as an engine, kept"),
        ({"fields": [HEADWIND | {"force": [1600, 0]}]}, [], "A wall"),
        ({"fields": [HEADWIND]}, [piece("fan", 200, 680)], "No fan blows there"),
        ({"fields": [HEADWIND]}, [piece("fan", 330, 200)], "leaves too much of it"),
        ({"fields": [HEADWIND | {"force": [-4000, 0]}]}, [], "No fan of yours can cancel it"),
        ({"checkpoints": [{"center": [1150, 500]}]}, [beacon(300, 600, after=1)], "comes after checkpoint 1"),
        ({"fields": [REPELLER]}, [], "A pull, "),
        ({"gravity": [0, -1000]}, [], "far to the left of the target, and crashed. They are too heavy"),
        (FALLING, [piece("bumper", 600, 250)], "end of a bumper"),
        ({"settings": {"tournament_size": 1, "elitism": 0}}, [], "not passed on"),
        ({"settings": {"mutation": 0}}, [], "Nothing mutates"),
        (
            {"obstacles": [DOOR], "keys": [{"name": "red", "center": [900, 600]}]},
            [],
            "They need the red",
        ),
        (
            {"obstacles": [DOOR], "keys": [SMALL_KEY], "rocket": {"thrust": 250}, "budget": 300},
            [piece("fan", 240, 200)],
            "Your fan sent them past the red key",
        ),
        (
            {"obstacles": [DOOR, FAR_WALL], "keys": [{"name": "red", "center": [150, 200], "radius": 20}]},
            [],
            "A wall",
        ),
        ({"rocket": {"thrust": 100, "damping": 0.02}, "budget": 300}, [], "can only crawl"),
        (
            {"obstacles": [FAR_WALL], "checkpoints": [{"center": [220, 200], "radius": 70}], "budget": 400},
            [beacon(900, 650, after=0)],
            "touched checkpoint 1 early",
        ),
        ({"obstacles": [FAR_WALL]}, [piece("fan", 1060, 100, angle=90)], "A wall"),
        ({"obstacles": [PISTON]}, [], "A moving part"),
        ({"gravity": [0, -1000]}, [beacon(120, 270)], "below beacon 1"),
        (
            {"settings": {"mutation": 1e-9, "regrow": False, "refine": False, "population": 4}},
            [],
            "No new flight",
        ),
        (
            {"budget": 300, "obstacles": [CUP]},
            [beacon(450, 640), beacon(99, 640), beacon(900, 640)],
            "last rockets",
        ),
    ],
)
def test_a_lost_launch_says_why(keys, layout, reason):
    level = mission(FAR_WALL, budget=1200).but(**keys)
    assert reason in launch(level, layout).stuck.reason


def test_a_stalled_training_points_to_launch(capsys):
    main(["train", "first_light", "--seed", "1", "--generations", "40"])
    text = capsys.readouterr().out
    assert "Stalled" in text and "smartrockets launch" in text and "--route" not in text


def test_progress_keeps_the_best_of_each_kind_and_the_last_layout(few, fast, lost):
    progress = Progress(pytest.fail)
    progress.note_launch("a", lost)
    assert progress.get("a") is None
    for result in (few, fast, lost):
        progress.note_launch("a", result)
    progress.keep_layout("a", few.level.pieces)

    progress = Progress(pytest.fail)
    record = progress.get("a")
    assert (record.stars, record.time) == ((True, True, True), fast.time)
    assert (record.fewest, record.fastest) == (few.level.pieces, fast.level.pieces)
    assert (progress.layout("a"), progress.layout("b")) == (few.level.pieces, ())


def test_the_command_prints_the_verdict_and_saves_what_can_be_judged_again(few, capsys):
    Path("cup.json").write_text(level_text(LEVEL))
    Path("mine.json").write_text(json.dumps(FEW))
    assert not main(["launch", "cup.json", "--pieces", "mine.json", "--json", "--save", "ann.run"])
    assert json.loads(capsys.readouterr().out) == {
        "won": True,
        "stars": [True, True, False],
        "pieces": 1,
        "flights": few.flights,
        "time": few.time,
    }
    saved = load_run("ann.run")
    assert (saved.level, saved.champion.time) == (few.level, few.time)
    assert not main(["launch", "cup.json", "--pieces", "ann.run"])
    assert "[*] Win with 1 piece\n[ ] Fly it in 4.45 s" in capsys.readouterr().out
    assert not main(["launch", "cup.json", "--json"])
    assert capsys.readouterr().out.endswith('"pieces": 0, "flights": null, "time": null}\n')


def test_the_command_refuses_too_many_pieces_and_a_level_with_no_tray(capsys):
    Path("mine.json").write_text(json.dumps(FEW * 3))
    assert main(["launch", "first_light", "--pieces", "mine.json"]) and main(["launch", "wall"])
    out, errors = capsys.readouterr()
    assert not out and "mine.json: pieces[2]: one beacon too many" in errors and "not a mission" in errors


def test_what_stopped_a_swarm_does_not_hang_on_the_rounding_of_its_crash():
    stuck, run = launch("last_stop").stuck, train("last_stop", generations=1)
    for place in stuck.place + 1e-9 * 1j ** np.arange(4):
        best = Best(place, stuck.heading_for, 5, 100, 0, False, np.array([place]), place, True)
        assert missing_key(run.world, best) is None and hindrance(run, best) == stuck.cause


def test_a_swarm_that_is_stuck_beside_a_shut_door_is_told_of_it():
    cause = launch("last_stop").stuck.cause
    assert cause.label == "Door shut" and "the blue door beside them is shut" in cause.reason
