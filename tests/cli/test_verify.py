import csv
import json
import shutil
import zipfile
from pathlib import Path

import numpy as np
import pytest

from smartrockets import load_run, register, save_level, save_run, train, verify
from tests.helpers import ROOT, forget_plugins, level_with, rect

LESSON = level_with(
    name="=Lesson",
    par={"flights": 1500, "time": 7},
    settings={"population": 60},
    adjustable=["mutation"],
    moves=1,
)


def handed_in(name="a.run", level=LESSON, seed=1, generations=25, **changes):
    run = train(level, level.opening_settings.changed(changes), seed=seed, generations=generations)
    save_run(run, name)
    return run


def edit(member, change, name="a.run"):
    with zipfile.ZipFile(name) as old:
        members = {each: old.read(each) for each in old.namelist()}
    members[member] = json.dumps((values := json.loads(members[member])) | change(values))
    with zipfile.ZipFile(name, "w") as new:
        for each, data in members.items():
            new.writestr(each, data)


def verdict(level=LESSON):
    return verify("a.run", level, workers=1)[0]["verdict"]


def test_a_run_with_changes_moves_and_resumes_is_genuine(tmp_path, monkeypatch):
    run = handed_in(generations=3)
    run.change(settings=run.settings.changed({"genes": 9}))
    save_run(run, "a.run")
    run = load_run("a.run")
    run.change(settings=run.settings.changed({"genes": 0, "optimiser": "cma"}))
    run.step()
    run.change(settings=run.settings.changed({"preset": "pathfinder"}))
    run.step()
    run.cull(range(20))
    run.step()
    save_run(run, "a.run")
    monkeypatch.setenv("SMARTROCKETS_HOME", str(tmp_path / "teacher"))
    before = Path("a.run").read_bytes()
    (row,) = verify("a.run", LESSON, workers=1)
    assert row["verdict"] == "genuine" and row["stars"] == 0 and len(row["rules_broken"]) > 3
    assert Path("a.run").read_bytes() == before and not (tmp_path / "teacher").exists()


@pytest.mark.parametrize(
    ("member", "change"),
    [
        ("summary.json", lambda old: {"seed": 2}),
        ("summary.json", lambda old: {"best_time": 1.0}),
        ("summary.json", lambda old: {"generations": 3}),
        ("run.json", lambda old: {"first_arrival": [1, 60]}),
        ("run.json", lambda old: {"flights": old["flights"] + 1}),
        ("run.json", lambda old: {"first_settings": old["first_settings"] | {"elitism": 0.2}}),
    ],
)
def test_a_run_that_contradicts_itself_is_altered(member, change):
    handed_in()
    edit(member, change)
    assert verdict() == "altered"


def test_a_hidden_helping_hand_is_found():
    run = handed_in(generations=2)
    run.adopt(np.tile([1.0, 0, 1], (32, 1)))
    save_run(run, "a.run")
    assert verdict() == "genuine"
    edit("run.json", lambda old: {"changes": []})
    assert verdict() == "altered"


def test_only_a_level_that_flies_differently_is_another_level():
    handed_in(level=LESSON.but(name="Mine", adjustable=None, par={"flights": 10**6}), elitism=0.3)
    (row,) = verify("a.run", LESSON, workers=1)
    assert (row["verdict"], row["rules_broken"]) == ("genuine", ["elitism is not part of this lesson"])
    (row,) = verify("a.run", LESSON.but(name="Mine", obstacles=[rect(640, 20, 5, 5)]), workers=1)
    assert row["verdict"] == "altered" and row["reason"].endswith("differs in: obstacles")


def test_what_cannot_be_told_is_unknown():
    handed_in()
    edit("summary.json", lambda old: {"seed": 2})
    edit("run.json", lambda old: {"engine": "another processor"})
    assert verdict() == "unknown"
    edit("summary.json", lambda old: {"version": 99})
    assert verdict() == "unknown"
    Path("a.run").write_bytes(Path("a.run").read_bytes()[:900])
    assert verdict() == "unknown"
    handed_in()
    assert verify("a.run", most_flights=100)[0]["verdict"] == "unknown"


def test_a_plugins_run_is_genuine_with_it_and_unknown_without():
    register.selection("coin")(lambda fitness, count, rng: rng.integers(len(fitness), size=count))
    handed_in(selection="coin")
    assert verdict() == "genuine"
    forget_plugins()
    assert verdict() == "unknown"


def test_a_generation_that_was_interrupted_is_no_alteration(monkeypatch):
    def interrupt(*arguments):
        raise KeyboardInterrupt

    run = handed_in(generations=2)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(run.controller, "fly", interrupt)
        run.step()
    run.step()
    save_run(run, "a.run")
    assert verdict() == "unknown"


def test_a_pathfinder_run_of_the_first_release_is_unknown_and_not_altered():
    assert verify(ROOT / "tests/fixtures/format-1/sample.run")[0]["verdict"] == "unknown"


def test_a_class_is_ranked_with_its_copies_and_its_names_stay_text(cli):
    Path("class").mkdir()
    Path("pack").mkdir()
    save_level(LESSON, "pack/one.json")
    save_level(level_with(flight_time=3), "pack/two.json")
    good, _ = handed_in("class/zoe.run"), handed_in("class/ann.run", seed=2, generations=1)
    good.step()
    save_run(good, "class/bob.run", name="@SUM(A1)")
    handed_in("class/cat.run", LESSON.but(flight_time=20))
    shutil.copy("class/ann.run", "=dan.run")
    rows = json.loads(cli("verify class =dan.run --level pack --out marks.csv --json"))["runs"]
    assert rows[0]["reason"] is None
    assert [(Path(row["run"]).stem, row["verdict"]) for row in rows] == [
        *((name, "genuine") for name in ("ann", "bob")),
        ("cat", "altered"),
        *((name, "genuine") for name in ("zoe", "=dan")),
    ]
    assert [[Path(each).stem for each in row["duplicates"]] for row in rows] == [
        ["=dan"],
        ["zoe"],
        [],
        ["bob"],
        ["ann"],
    ]
    table = list(csv.DictReader(Path("marks.csv").read_text("utf-8").splitlines()))
    assert [Path(row["run"]).stem for row in table] == ["bob", "zoe", "ann", "'=dan", "cat"]
    assert (table[0]["name"], table[0]["level"], table[0]["stars"]) == ("'@SUM(A1)", "'=Lesson", "3")
    assert "another level" in cli("verify class/cat.run --level pack")


def test_a_missions_result_is_launched_again(cli):
    solution = ROOT / "tests/solutions/first_light.json"
    result = json.loads(cli(f"launch missions/{solution.stem} --pieces '{solution}' --save a.run --json"))
    (row,) = verify("a.run", "missions", workers=1)
    assert (row["verdict"], row["stars"], row["time"]) == ("genuine", sum(result["stars"]), result["time"])


def test_launches_are_copies_by_their_history_and_not_for_having_no_pieces():
    mission = level_with(tray={"no_go": 1}, budget=100, flight_time=1)
    for name, x, seed in (("a", 900, 1), ("b", 950, 1), ("c", None, 2), ("d", None, 3)):
        pieces = [{"type": "no_go", "center": (x, 100)}] if x else []
        handed_in(f"{name}.run", mission.but(pieces=pieces), seed, generations=1)
    rows = verify([f"{name}.run" for name in "abcd"], mission, workers=1)
    assert [row["duplicates"] for row in rows] == [["b.run"], ["a.run"], [], []]
    assert rows[2]["reason"] == "a launch with its 0 pieces is lost"


def test_totals_add_up_each_students_stars(cli):
    for student in ("ann", "bob"):
        Path("class", student).mkdir(parents=True)
    save_level(LESSON, "lesson.json")
    handed_in("class/ann/1.run")
    handed_in("class/bob/1.run", seed=2, generations=1)
    shutil.copy("class/ann/1.run", "class/ann/2.run")
    cli("verify class --level lesson.json --totals totals.csv --workers 1")
    assert Path("totals.csv").read_text().split()[1:] == [
        f"{Path('class/ann')},2,1,3,0,0",
        f"{Path('class/bob')},1,0,0,0,0",
    ]
    assert "mark pilots with exam" in cli("verify ann.pilot", 1)


def test_steering_by_hand_earns_no_stars_unless_the_level_gives_moves():
    run = handed_in(level=(level := level_with(par={"flights": 1500})), generations=1, population=2)
    for gene in range(16):
        run.bend(0, gene, (1, 0))
    save_run(run, "a.run")
    (row,) = verify("a.run", level)
    assert run.champion.arrived and (row["verdict"], row["stars"], len(row["changes"])) == ("genuine", 0, 16)


def test_a_row_says_what_changed_when_and_what_the_whole_run_cost():
    run = handed_in(generations=3)
    run.change(settings=run.settings.changed({"mutation": 0.03}))
    run.step()
    run.cull([0])
    save_run(run, "a.run")
    (row,) = verify("a.run", LESSON, workers=1)
    assert row["changes"] == ["after generation 3: mutation 3%", "after generation 4: rockets culled"]
    assert row["total_flights"] == run.tally.flights >= 240


def test_a_shared_seed_alone_is_no_copy_and_an_unknown_run_gets_no_stars():
    handed_in(generations=25, mutation=0.03)
    handed_in("b.run", generations=1)
    edit("summary.json", lambda old: {"seed": 2})
    edit("run.json", lambda old: {"engine": "forged"})
    forged, early = verify(["a.run", "b.run"], LESSON, workers=1)
    assert forged["stars"] is None and forged["stars_claimed"] and not early["duplicates"]


def test_an_interrupt_keeps_the_marks_so_far():
    def interrupt():
        raise KeyboardInterrupt

    handed_in(generations=1)
    assert [row["verdict"] for row in verify(["a.run"] * 2, workers=1, progress=interrupt)] == [
        "genuine",
        "unknown",
    ]
