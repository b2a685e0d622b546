import io
import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from smartrockets import Settings, load_level, load_run, save_run, train
from smartrockets.game.stars import earned, why_no_stars
from smartrockets.store.runfile import find_level_file, runs_folder
from smartrockets.store.versioned import StoreError
from tests.helpers import ENDS, ROOT, level_with, outcome_of

SAMPLE = ROOT / "tests/fixtures/format-1/sample.run"
SETTINGS = [
    *Settings.presets().values(),
    Settings(niches=True),
    Settings(refine=True, selection="tournament"),
]


def rewritten(path, member, change, source=SAMPLE):
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == member else old.read(name))
    return path


def npy(array):
    np.save(buffer := io.BytesIO(), array)
    return buffer.getvalue()


@pytest.mark.parametrize("chosen", SETTINGS)
@pytest.mark.parametrize("name", ["wall", "windmills"])
def test_a_resumed_run_is_the_unbroken_run(tmp_path, chosen, name):
    level, chosen = load_level(name), chosen.changed({"population": min(chosen.population, 1500) // 4})
    run = train(level, chosen, seed=5, generations=1)
    for _ in range(4):
        save_run(run, "a.run")
        run = load_run("a.run")
        for _ in range(4):
            run.step()
    unbroken = train(level, chosen, seed=5, generations=17)
    assert outcome_of(run) == outcome_of(unbroken)
    assert [c.generation for c in run.champions] == [c.generation for c in unbroken.champions]


def test_changes_are_saved_and_resume_exactly():
    run = train(load_level("wall"), seed=5, generations=4)
    run.change(level=load_level("cup"), settings=Settings(population=50, genes=44, niches=True, route=True))
    save_run(run, "a.run")
    twin = load_run("a.run")
    for _ in range(5):
        run.step()
        twin.step()
    assert outcome_of(twin) == outcome_of(run)
    assert (twin.history.marks, twin.changes, twin.level_changed) == (
        run.history.marks,
        run.changes,
        run.level_changed,
    )


def test_the_sample_of_format_1_opens_whole():
    run = load_run(SAMPLE)
    assert (run.level.name, run.seed, run.generation, run.settings.population) == ("Wall", 7, 12, 12)
    assert run.settings.niches and run.history.marks == ((7, "elitism 20%"),) and run.champion.arrived
    run.step()
    assert run.tally.flights == 13 * 12


@pytest.mark.parametrize(
    ("member", "change", "message"),
    [
        ("summary.json", lambda old: old.replace(b'"version":1', b'"version":99'), "newer"),
        ("run.json", lambda old: b" " * (65 * 2**20), "limit"),
        ("run.json", lambda old: old.replace(b"PCG64", b"MT"), "damaged"),
        ("genomes.npy", lambda old: npy(np.array([print], object)), "damaged"),
        (
            "genomes.npy",
            lambda old: old.replace(b"(12, 32, 3), }     ", b"(9999999, 32, 3), }"),
            "not as long",
        ),
        ("genomes.npy", lambda old: npy(np.full((12, 32, 3), np.nan)), "finite"),
        ("history.npy", lambda old: npy(np.zeros(12)), "history"),
        ("pathfinder/niches.npy", lambda old: npy(np.zeros(3)), "niches"),
    ],
)
def test_a_wrong_file_gets_a_message(tmp_path, member, change, message):
    with pytest.raises(StoreError, match=message):
        load_run(rewritten(tmp_path / "a.run", member, change))


@settings(max_examples=150)
@given(st.floats(0, 1, exclude_max=True), st.binary(max_size=3))
def test_any_truncation_or_damage_loads_whole_or_is_explained(tmp_path, share, junk):
    data = SAMPLE.read_bytes()
    at = int(share * len(data))
    (path := tmp_path / "a.run").write_bytes(data[:at] + junk + data[at + len(junk) :] if junk else data[:at])
    try:
        assert outcome_of(load_run(path)) == outcome_of(load_run(SAMPLE))
    except StoreError as error:
        assert "a.run" in str(error)


@settings(max_examples=120)
@given(st.data())
def test_any_wrong_value_in_the_document_loads_or_is_explained(tmp_path, data):
    def change(old):
        document = json.loads(old)
        value = data.draw(
            st.sampled_from([None, -1, 0, 10**6, 10**30, "x", [], [[1, "x"]], [[1, {}]], {}, [3, 1]])
        )
        return json.dumps(document | {data.draw(st.sampled_from(sorted(document))): value})

    try:
        run = load_run(rewritten(tmp_path / "a.run", "run.json", change))
    except StoreError as error:
        assert "a.run" in str(error)
    else:
        run.step()
        assert json.dumps(run.report())


def test_a_kill_during_a_save_leaves_the_last_good_file():
    script = """
import os, numpy, smartrockets as s
run = s.train(s.load_level("wall"), generations=2)
s.save_run(run, "a.run")
run.step()
write = numpy.lib.format.write_array
numpy.lib.format.write_array = lambda *a, **k: (write(*a, **k), os._exit(9))
s.save_run(run, "a.run")
"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == 9
    run = load_run("a.run")
    assert run.generation == 2 and list(Path().glob(".*.partial"))
    save_run(run, "b.run")
    assert sys.platform == "win32" or not list(Path().glob(".*.partial"))


def test_a_full_disk_leaves_the_last_good_file_and_no_litter(tmp_path, monkeypatch):
    run = train(load_level("wall"), generations=2)
    save_run(run, "a.run")
    run.step()

    def full(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match=r"No space.*a\.run"):
        save_run(run, "a.run")
    assert load_run("a.run").generation == 2 and not list(tmp_path.glob(".*"))


def test_only_the_players_own_runs_earn_stars(tmp_path, monkeypatch):
    save_run(train(level_with(), seed=1, until_arrival=True), "a.run")
    assert earned(load_run("a.run"))[0]
    monkeypatch.setenv("SMARTROCKETS_HOME", str(tmp_path / "another"))
    save_run(train(level_with(), generations=1), "own.run")
    save_run(load_run("a.run"), "copy.run")
    assert [why_no_stars(load_run(name)) for name in ("a.run", "copy.run")] == [
        "it was begun by another player"
    ] * 2
    runs_folder().mkdir()
    assert load_run(SAMPLE).foreign and not load_run(shutil.copy(SAMPLE, runs_folder())).foreign


@pytest.mark.parametrize("claim", [None, [1, 200], [2, 400], "cheaper", "later", [99, 19_800]])
def test_a_first_arrival_that_the_history_denies_is_refused(tmp_path, claim):
    save_run(run := train("wall", seed=7, generations=20), "a.run")
    generation, flights = run.first_arrival
    lies = {"cheaper": [generation, flights - 1], "later": [generation + 1, flights + 200]}
    claim = lies[claim] if isinstance(claim, str) else claim
    path = rewritten(
        tmp_path / "b.run",
        "run.json",
        lambda old: json.dumps(json.loads(old) | {"first_arrival": claim}),
        "a.run",
    )
    with pytest.raises(StoreError, match="contradicts its history"):
        load_run(path)


@pytest.mark.parametrize("seed", range(4))
def test_a_run_resumes_exactly_after_any_changes(seed):
    rng = np.random.default_rng(seed)
    levels = [level_with(target={"center": [x, 360]}, flight_time=t) for x in (170, 900) for t in (1, 4)]
    run = train(levels[3], Settings(population=20), seed=seed, generations=1)
    save_run(run, "a.run")
    for _ in range(25):
        twin = load_run("a.run")
        changes = {
            "genes": rng.choice([0, 0, 6]),
            "optimiser": rng.choice(["genetic", "cma"]),
            "niches": rng.integers(2),
        }
        level, generations = levels[rng.integers(4)], rng.integers(1, 4)
        for each in (run, twin):
            each.change(level=level, settings=each.settings.changed(changes))
            for _ in range(generations):
                each.step()
        assert outcome_of(twin) == outcome_of(run)
        save_run(twin, "a.run")


@pytest.mark.parametrize("folder", ["", "ann/far/away", "ann/caf\udce9"])
def test_a_run_finds_its_level_without_telling_where_that_is(tmp_path, monkeypatch, folder):
    (level := tmp_path / folder / "mine.json").parent.mkdir(parents=True, exist_ok=True)
    level.write_text(json.dumps(ENDS))
    save_run(train(level, generations=1), path := runs_folder() / "auto" / "a.run", level_file=level)
    with zipfile.ZipFile(path) as archive:
        text = archive.read("summary.json").decode() + archive.read("run.json").decode()
    assert find_level_file(path) == level and tmp_path.name not in text and "ann/" not in text
