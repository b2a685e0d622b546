import csv
import json
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from PIL import Image

from smartrockets import Settings, fly, load_level, load_run, train
from smartrockets.cli import main, training
from smartrockets.store.runfile import read_summary
from smartrockets.store.saved_runs import saved_runs
from smartrockets.training import compare
from smartrockets.training.statistics import quartiles
from tests.helpers import COMMAND, ENDS, outcome_of, process, wall


def level_file(file="a.json", **keys):
    Path(file).write_text(json.dumps(ENDS | keys))


def test_train_json_is_the_apis_run(cli):
    report = json.loads(cli("train wall --seed 7 --generations 20 --mutation 3% --json"))
    assert outcome_of(report) == outcome_of(
        train(load_level("wall"), Settings(mutation=0.03), seed=7, generations=20)
    )
    assert (report["level"], report["flights"], len(report["history"])) == ("Wall", 4000, 20)
    assert report["rocket_steps"] > report["steps_integrated"] > 0 and report["seconds"] > 0
    flights = fly(load_level("wall"), [report["champion"]["genes"]])
    assert (flights.time[0], flights.end[0].tolist()) == (
        report["champion"]["time"],
        report["champion"]["end"],
    )


def test_settings_come_from_the_level_or_the_preset_and_then_the_flags(cli):
    level_file(settings={"mutation": 0, "population": 30, "seed": 4})

    def used(flags):
        report = json.loads(cli(f"train a.json --generations 1 --json {flags}"))
        return report["settings"]["mutation"], report["settings"]["population"], report["seed"]

    assert used("") == (0, 30, 4)
    assert used("--population 9 --seed 0") == (0, 9, 0)
    assert used("--population 9 --preset wild") == (0.1, 9, 4)


def test_train_stops_at_an_arrival_and_advises_on_a_stall(cli):
    report = json.loads(cli("train wall --seed 7 --until-arrival --json"))
    assert report["generations"] == report["first_arrival"]["generation"]
    assert (
        "leads into a wall" in (text := cli("train backtrack --seed 1 --generations 40"))
        and "--route" in text
    )


def test_resume_needs_no_level_file_and_overwrites_only_itself(cli):
    level_file()
    cli("train a.json --seed 3 --generations 4 --save a.run")
    whole = json.loads(cli("train a.json --seed 3 --generations 9 --json --save b.run"))
    assert "--force" in cli("train wall --save a.json", 1)
    Path("a.json").unlink()
    assert "--force" in cli("train --resume a.run --save b.run", 1)
    assert outcome_of(
        json.loads(cli("train --resume a.run --generations 5 --save ./a.run --json"))
    ) == outcome_of(whole)
    assert load_run("a.run").generation == 9
    assert read_summary(Path("b.run")).source == "a.json"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl-C to one process")
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupt_saves_and_reports(number):
    arguments = ["train", "wall", "--generations", "999999", "--json", "--save", "a.run"]
    with subprocess.Popen([*COMMAND, *arguments], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        while not Path("a.run").exists() and child.poll() is None:
            time.sleep(0.02)
        child.send_signal(number)
        out, err = child.communicate(timeout=60)
    assert child.returncode == 0 and b"Traceback" not in err
    assert json.loads(out)["generations"] == load_run("a.run").generation


def test_check_goes_through_every_level_and_only_fails_what_cannot_be_won(cli):
    level_file("idle.json", keys=[{"name": "red", "center": [300, 300]}])
    level_file("shut.json", obstacles=[wall((640, 0), (640, 720))])
    level_file("far.json", flight_time=1)
    assert cli("check idle.json far.json wall").count("ok") == 3
    errors = cli("check nowhere shut.json idle.json", 1)
    assert "no such" in errors and "walled off" in errors and "warning" in errors
    assert "none" in cli("train shut.json --generations 2")


@pytest.mark.parametrize(
    "line",
    [
        "train",
        "train wall --mutation 5",
        "train wall --population 20001",
        "train wall --seed -1",
        "train wall --preset x",
        "train wall --generations 0",
        "train --resume missing.run",
        "train .",
        "train wall --save .",
        "replay missing.run",
        "render wall --out a.jpg",
        "compare wall --vary elitism",
        "compare wall --vary elitism=0,5",
        "compare wall --vary x=1",
        "text '' --headless",
        "dots --headless --goal 70,40",
        "new a.json --seed 1",
        "new a.json --maze --difficulty 11",
        "fly",
    ],
)
def test_a_mistake_gets_a_message(cli, line):
    assert "Traceback" not in cli(line, 1)


def test_names_stay_text_in_any_console():
    level_file(name="[/b]\x1b[2J 日本 :smile:")
    result = process("train", "a.json", "--generations", 1, env={"PYTHONIOENCODING": "ascii"})
    assert (
        result.returncode == 0
        and "[/b]" in result.stdout
        and ":smile:" in result.stdout
        and "\x1b" not in result.stdout
    )


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can be without a display")
@pytest.mark.parametrize("display", ["", ":4321"])
def test_with_no_display_the_window_points_to_train(display):
    result = process("play", "wall", env={"DISPLAY": display})
    assert (
        result.returncode == 1 and "smartrockets train" in result.stderr and "Traceback" not in result.stderr
    )


def test_windowless_commands_do_not_import_arcade():
    script = (
        "import sys, smartrockets.cli as c; c.main('render wall --out a.png'.split()); print(*sys.modules)"
    )
    modules = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout.split()
    assert "PIL" in modules and not {"arcade", "pyglet"} & set(modules)


def test_new_writes_levels_and_refuses_to_overwrite(cli):
    cli("new a.json")
    assert json.loads(Path("a.json").read_text())["$schema"] == "./smartrockets.schema"
    assert "--force" in cli("new a.json --maze", 1)
    cli("new a.json --maze --seed 4 --difficulty hard --force")
    assert json.loads(cli("train a.json --until-arrival --seed 1 --json"))["first_arrival"]


def test_compare_gives_the_same_rows_on_any_number_of_workers(cli):
    line = "compare wall --vary elitism=0,5% --vary preset=classic,pathfinder"
    line += " --seeds 3 --generations 4 --population 60"
    table = cli(f"{line} --workers 1 --out a.csv")
    cli(f"{line} --workers 2 --out b.csv")
    assert Path("a.csv").read_bytes() == Path("b.csv").read_bytes()
    rows = list(csv.DictReader(Path("a.csv").read_text().splitlines()))
    run = train(load_level("wall"), Settings(elitism=0, population=60), seed=2, generations=4)
    assert len(rows) == 12 and float(rows[1]["best_fitness"]) == run.history.rows["best_fitness"].max()
    assert "0/3" in table and ">4" in table and "3/3" in table


def test_compare_draws_curves_whatever_the_level_is_called(cli):
    level_file(name="$\\frac$")
    cli("compare a.json --vary mutation=0,2% --seeds 2 --generations 3 --workers 1 --out a.png")
    assert Image.open("a.png").width > 800


def test_unsolved_runs_count_in_the_median():
    assert quartiles([3, 5, float("inf"), float("inf"), float("inf")]) == [5, float("inf"), float("inf")]


def test_the_demos_report_as_json(cli):
    text, dots = (
        json.loads(cli("text Héllo --headless --seed 1 --json")),
        json.loads(cli("dots --headless --seed 1 --json")),
    )
    assert (text["solved"], text["best"]) == (True, "Héllo")
    assert (dots["generations"], dots["solved"]) == (60, True) and dots["best"] >= 60
    assert json.loads(cli("dots --headless --generations 1 --seed 1 --json"))["best"] is None


def test_a_resumed_run_is_saved_unasked_and_its_file_is_left_alone(capsys):
    main(["train", "wall", "--generations", "3", "--save", "a.run"])
    before = Path("a.run").read_bytes()
    main(["train", "--resume", "a.run", "--generations", "2"])
    (saved,) = saved_runs()
    assert str(saved.path) in capsys.readouterr().err and not saved.automatic
    assert saved.summary.generations == 5 and Path("a.run").read_bytes() == before


def test_only_a_run_that_took_a_while_is_saved_unasked(cli, monkeypatch):
    monkeypatch.setattr(training, "_WORTH_KEEPING", 1e6)
    cli("train wall --generations 2")
    assert not saved_runs()
    monkeypatch.setattr(training, "_WORTH_KEEPING", 0)
    cli("train wall --generations 3")
    assert [saved.summary.generations for saved in saved_runs()] == [3]


def test_a_shorter_genome_saved_in_place_can_be_undone(cli):
    won = json.loads(cli("train wall --seed 7 --until-arrival --save a.run --json"))["champion"]
    cli("train --resume a.run --genes 4 --generations 2 --save a.run")
    again = json.loads(cli("train --resume a.run --genes 0 --generations 1 --json"))["champion"]
    assert again["outcome"] == "arrived" and again["time"] <= won["time"]


def test_train_says_when_a_run_breaks_its_lesson(cli):
    level_file(settings={"seed": 4}, adjustable=["mutation"])
    assert "stars" not in cli("train a.json --generations 1 --mutation 0")
    assert "elitism is not part of this lesson" in cli("train a.json --generations 1 --elitism 0")
    assert "seed 4" in cli("train a.json --generations 1 --seed 5").splitlines()[-1]


def test_compare_writes_every_output_and_checks_them_first(cli, monkeypatch):
    line = "compare wall --vary optimiser=genetic,cma --seeds 2 --generations 2 --workers 1"
    cli(f"{line} --out a.csv --out a.png")
    assert Path("a.csv").read_text().count("cma") == 2 and Path("a.png").exists()
    monkeypatch.setattr(compare, "_trial", pytest.fail)
    assert "a.csv" in cli(f"{line} --out a.csv/b.csv", 1)


def test_an_interrupted_compare_keeps_the_runs_that_were_done(cli, monkeypatch):
    real = compare._trial

    def trial(level, settings, generations, seed):
        if seed == 3:
            raise KeyboardInterrupt
        return real(level, settings, generations, seed)

    monkeypatch.setattr(compare, "_trial", trial)
    table = cli("compare wall --vary elitism=0,5% --generations 2 --workers 1 --out a.csv")
    assert "seeds 1 to 2" in table and len(Path("a.csv").read_text().splitlines()) == 5


@pytest.mark.parametrize(
    ("flags", "why"),
    [
        ("--vary tournament_size=2,20", "selection set to tournament"),
        ("--vary mutation=0,5% --optimiser cma", "CMA-ES"),
        ("--vary x_weight=1,4 --route", "route"),
        ("--vary sharpness=1,40 --vary selection=best,tournament", "roulette"),
    ],
)
def test_compare_refuses_a_setting_that_no_run_uses(cli, flags, why):
    assert why in cli(f"compare wall {flags}", 1)


def test_compare_takes_a_setting_that_some_runs_use(cli):
    flags = "--vary tournament_size=2,20 --vary selection=roulette,tournament"
    assert cli(f"compare wall {flags} --seeds 1 --generations 1 --workers 1").count("0/1") == 4


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("train --resume a.run --populaton 30", "unrecognized arguments: --populaton"),
        ("train wall --resume a.run", "either a LEVEL or --resume"),
        ("play", "either a LEVEL or --resume"),
    ],
)
def test_a_mistake_beside_resume_is_named(line, message, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(line.split())
    assert message in capsys.readouterr().err
