"""school, exam, --pilot and pilot files."""

import json
import signal
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest

from smartrockets import School, fly, load_level, load_pilot, load_run, save_pilot
from smartrockets.cli import main
from smartrockets.controllers.pilot.hangar import hangar, keep_pilot, pilots_folder
from smartrockets.errors import InputError
from smartrockets.level import generate
from smartrockets.training import syllabus
from tests.helpers import COMMAND, ENDS


def test_an_exams_genes_repeat_its_flights(cli):
    results = json.loads(cli("exam ace cup wall windmills --json"))["levels"]
    assert [result["level"] for result in results] == ["Cup", "Wall", "Windmills"]
    for result in results:
        flights = fly(load_level(result["level"]), [result["genes"]])
        assert (flights.arrived[0], flights.time[0]) == (result["outcome"] == "arrived", result["time"])


def test_an_exam_takes_a_pack_and_a_flight_time(cli):
    Path("pack").mkdir()
    for name in ("10_b", "2_a"):
        Path(f"pack/{name}.json").write_text(json.dumps(ENDS | {"name": name}))
    results = json.loads(cli("exam ace pack --flight-time 1.1 --json"))["levels"]
    assert [(r["level"], r["outcome"], len(r["genes"])) for r in results] == [
        ("2_a", "timed_out", 5),
        ("10_b", "timed_out", 5),
    ]
    assert "Arrived on 2 of 2" in cli("exam ace pack")


def test_a_class_of_pilots_is_ranked_and_a_copy_of_ace_is_named(cli):
    Path("class").mkdir()
    save_pilot(load_pilot("ace").but(name="=Cy"), "class/cy.pilot")
    save_pilot(School(seed=1).pilot, "class/ann.pilot")
    rows = json.loads(cli("exam class/ann.pilot class/cy.pilot wall --json --workers 1"))["pilots"]
    assert [(row["arrived"], row["resembles"]) for row in rows] == [(1, ["ace"]), (0, [])]
    Path("class/torn.pilot").write_text("{")
    assert "torn.pilot" in cli("exam class wall --out marks.csv --workers 1", status=1)
    assert ",'=Cy,1,1," in Path("marks.csv").read_text()


def test_an_exam_goes_on_past_a_broken_level_and_suggests_more_time(cli, capsys):
    Path("pack").mkdir()
    Path("pack/bad.json").write_text("{")
    assert "none of the levels" in cli("exam ace pack", status=1)
    Path("pack/short.json").write_text(json.dumps(ENDS | {"flight_time": 1}))
    assert main(["exam", "ace", "pack", "--json"]) == 1
    out, err = capsys.readouterr()
    assert len(json.loads(out)["levels"]) == 1 and "bad.json" in err and "--flight-time 60" in err
    assert "--flight-time" not in cli("exam ace pack --flight-time 60", status=1)


def test_a_school_saves_its_pilot_and_replaces_nothing_unasked(cli, monkeypatch):
    monkeypatch.setattr(syllabus, "test_levels", lambda: [load_level("open")])
    line = "school --seed 1 --flights 50 --population 6 --no-sense-trail --save a.pilot"
    report = json.loads(cli(f"{line} --json"))
    pilot = load_pilot("a.pilot")
    assert 0 < report["flights"] == pilot.record.flights <= 50
    assert pilot.name == "a" and "trail" not in pilot.senses
    assert "--force" in cli(line, status=1)
    assert "one generation" in cli("school --flights 5 --save b.pilot", status=1)
    assert "a.pilot" in cli("school --save a.pilot/b.pilot", status=1)
    cli("school --pilot a --flights 0 --save b.pilot")
    assert load_pilot("b.pilot") == pilot.but(name="b")


def test_ctrl_c_saves_a_schools_work():
    command = [
        *COMMAND,
        "school",
        "--pilot",
        "ace",
        "--population",
        "4",
        "--flights",
        "9999999",
        "--save",
        "a.pilot",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as school:
        while not Path("a.pilot").exists() and school.poll() is None:
            time.sleep(0.05)
        school.send_signal(signal.SIGINT)
        out, errors = school.communicate(timeout=60)
    assert school.returncode == 0 and "Stopped after generation" in errors
    flights = load_pilot("a.pilot").record.flights - load_pilot("ace").record.flights
    assert f"({flights:,} flights" in out


def test_a_run_holds_its_own_copy_of_the_pilot_that_it_began_from(cli):
    save_pilot(load_pilot("ace").but(name="Ann"), "ann.pilot")
    assert "pilot Ann" in cli("train cup --pilot ann.pilot --population 4 --generations 1 --save a.run")
    Path("ann.pilot").unlink()
    run = load_run("a.run")
    assert np.array_equal(load_pilot(run.settings.pilot).genome, run.latest.brood.genomes[0])
    assert "leave out --pilot" in cli("train --resume a.run --pilot ace", status=1)
    assert "--controller pilot" in cli("train cup --pilot ace --controller genes", status=1)


def test_the_hangar_finds_pilots_by_name_and_lists_damaged_ones():
    ann = load_pilot("ace").but(name="Ann / Zoë", look={"color": "#ff0000", "hull": "pod"})
    path = keep_pilot(ann)
    assert load_pilot("ann / zoë") == load_pilot(path.stem) == load_pilot(path) == ann
    (pilots_folder() / "broken.pilot").write_text("{")
    assert [(kept.bundled, bool(kept.fault)) for kept in hangar()] == [
        (True, False),
        (False, False),
        (False, True),
    ]
    assert keep_pilot(ann) != path
    for name, message in (("Ann / Zoë", "several"), ("acee", 'did you mean "ace"'), ("broken", "damaged")):
        with pytest.raises(InputError, match=message):
            load_pilot(name)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 99}, "newer Smart Rockets"),
        ({"version": None}, "no version"),
        ({"weights": [1, 2]}, "weights"),
        ({"weights": [float("nan")] * 1000}, "weights"),
        ({"senses": ["smell"]}, "unknown sense"),
        ({"name": "x" * 2_000_000}, "limit of 1 MB"),
    ],
)
def test_a_bad_pilot_file_gets_a_message(cli, change, message):
    save_pilot(load_pilot("ace"), path := Path("a.pilot"))
    path.write_text(json.dumps(json.loads(path.read_text()) | change))
    assert message in cli("exam a.pilot cup", status=1)


def test_new_writes_any_kind_of_generated_level(cli):
    cli("new a.json --caves --seed 4 --difficulty easy")
    assert load_level("a.json").obstacles == generate.KINDS["caves"](4, 2).obstacles
