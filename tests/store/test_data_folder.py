import os
import time
from pathlib import Path

import pytest

from smartrockets import Settings, files, load_level, load_run, save_run, train
from smartrockets.game.progress import Progress
from smartrockets.game.services import Services
from smartrockets.level.sources import progress_key
from smartrockets.store import saved_runs, versioned
from smartrockets.store.autosave import Autosave
from smartrockets.store.preferences import Preferences
from smartrockets.store.runfile import runs_folder
from tests.helpers import level_with


def won(par, generations=10):
    return train(level_with(par=par), seed=1, generations=generations)


def test_two_open_games_keep_each_others_stars():
    first, second = Progress(pytest.fail), Progress(pytest.fail)
    first.note("a", won({"flights": 10**6}, 20))
    second.note("a", won({"time": 8}))
    second.note("b", won({}))
    later = Progress(pytest.fail)
    assert (later.get("a").stars, later.get("b").stars) == ((True, True, True), (True, False, False))
    assert later.get("a").time == won({}, 20).champion.time


@pytest.mark.parametrize(
    "content", [b"", b'{"version": 1, "lev', b'{"version": 2}', b'{"version": 1, "levels": 3, "sound": 3}']
)
def test_a_damaged_or_newer_file_is_reported_and_left_alone(home, content):
    home.mkdir()
    for name in ("progress.json", "preferences.json"):
        (home / name).write_bytes(content)
    said = []
    Progress(said.append).note("a", won({}))
    Preferences(said.append).set("sound", False)
    assert len(said) == 2 and "progress.json" in said[0] and "preferences.json" in said[1]
    assert (home / "progress.json").read_bytes() == (home / "preferences.json").read_bytes() == content
    assert Progress(said.append).get("a") and not Preferences(said.append).choices.sound


def test_what_cannot_be_written_is_reported_and_written_later(home):
    home.write_text("a file where the folder should be")
    progress = Progress((said := []).append)
    progress.note("a", won({}))
    assert "Could not save your progress" in said[0] and progress.get("a")
    home.unlink()
    progress.note("b", won({}))
    assert Progress(pytest.fail).get("a")


def test_stars_follow_a_levels_content_but_not_its_words():
    level = level_with()
    assert (
        progress_key(level, None)
        == progress_key(level.but(hint="Go"), None)
        != progress_key(level.but(flight_time=9), None)
    )


def saved_seeds():
    return sorted(saved.summary.seed for saved in saved_runs.saved_runs())


def test_each_level_keeps_its_two_latest_runs_and_its_longest():
    for seed, generations in enumerate((2, 9, 2, 3, 2)):
        Autosave()(train("maze", seed=seed, generations=generations))
    Autosave()(train("cup", seed=9, generations=2))
    assert saved_seeds() == [1, 3, 4, 9]


def test_a_win_outlasts_longer_failures_and_later_runs_and_empty_runs_are_not_saved():
    Autosave()(train("maze", seed=0, generations=40))
    Autosave()(train("maze", Settings.preset("pathfinder"), seed=1, until_arrival=True))
    for seed, generations in ((2, 2), (3, 2), (4, 2), (5, 1), (6, 1)):
        Autosave()(train("maze", seed=seed, generations=generations))
    assert saved_seeds() == [0, 1, 3, 4]


def test_a_change_that_loses_the_win_does_not_overwrite_it():
    run, autosave = train("wall", seed=7, until_arrival=True), Autosave()
    autosave(run)
    run.change(level=run.level.but(flight_time=2))
    autosave(run)
    assert sorted(load_run(saved.path).champion.arrived for saved in saved_runs.saved_runs()) == [False, True]


def test_what_carries_on_from_a_file_is_never_pruned_and_leaves_the_file_alone(tmp_path):
    save_run(train("maze", seed=0, generations=2), path := tmp_path / "a.run")
    before, run = path.read_bytes(), load_run(path)
    autosave = Autosave(path)
    autosave(run)
    assert saved_seeds() == []
    run.step()
    autosave(run)
    for seed in range(1, 5):
        Autosave()(train("maze", seed=seed, generations=4))
    assert load_run(autosave.path).generation == 3 and path.read_bytes() == before


def test_stars_won_on_a_full_disk_are_written_once_there_is_room(home, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(versioned, "RETRY_SECONDS", 0.01)
    progress, run = Progress((said := []).append), won({})
    with monkeypatch.context() as disk:
        disk.setattr(os, "fsync", full)
        progress.note("a", run)
    deadline = time.monotonic() + 30
    while not (home / "progress.json").exists() and time.monotonic() < deadline:
        time.sleep(0.01)
    assert "No space" in said[0] and Progress(pytest.fail).get("a")


@pytest.mark.parametrize(("method", "refusals"), [("open", 2), ("open", 9), ("replace", 2)])
def test_a_file_that_is_held_for_a_while_is_waited_for(home, monkeypatch, method, refusals):
    Progress(pytest.fail).note("a", run := won({}))
    real, left = getattr(Path, method), iter(range(refusals))

    def held(path, *arguments):
        if any("progress.json" in str(each) for each in (path, *arguments)) and next(left, None) is not None:
            raise PermissionError(13, "Permission denied")
        return real(path, *arguments)

    monkeypatch.setattr(Path, method, held)
    monkeypatch.setattr(files.time, "sleep", lambda seconds: None)
    Progress(pytest.fail if refusals == 2 else print).note("b", run)
    assert [path.name for path in home.glob("*.json")] == ["progress.json"]
    assert all(map(Progress(pytest.fail).get, "ab"))


def test_stars_won_while_the_file_was_damaged_join_it_once_it_is_mended(home):
    Progress(pytest.fail).note("a", run := won({}))
    good = (home / "progress.json").read_bytes()
    (home / "progress.json").write_text("oops")
    Progress(print).note("b", run)
    (home / "progress.json").write_bytes(good)
    assert all(map(Progress(pytest.fail).get, "ab"))


def test_opening_the_game_clears_what_a_kill_left_anywhere_in_its_folder(home):
    (leftover := home / "runs" / "auto" / f".{'a' * 12}.partial").parent.mkdir(parents=True)
    leftover.touch()
    os.utime(leftover, (0, 0))
    Services()
    assert not leftover.exists()


def test_only_leftovers_are_removed(tmp_path):
    live, old, users = (
        tmp_path / f".{name}.partial" for name in (f"{'a' * 12}-{os.getpid()}", "b" * 12, "notes")
    )
    for path in (live, old, users):
        path.touch()
    os.utime(old, (0, 0))
    os.utime(users, (0, 0))
    files.write_text(tmp_path / "a.txt", "")
    assert set(tmp_path.glob(".*")) == {live, users}


def test_a_damaged_autosave_is_listed_and_never_removed():
    run = train(load_level("wall"), generations=2)
    (first := Autosave())(run)
    first.path.write_bytes(b"oops")
    for _ in range(4):
        Autosave()(run)
    assert first.path.read_bytes() == b"oops"
    assert ["damaged" in saved.fault for saved in saved_runs.saved_runs() if not saved.summary] == [True]


@pytest.mark.parametrize("name", ["../../up", "a/b\\c", "CON", "\x1b[31m\0", "日本語" * 200, "", "[b]x[/b]"])
def test_any_name_stays_inside_the_runs_folder(name):
    run = train(load_level("wall"), generations=1)
    paths = [saved_runs.save_named(run, name, None) for _ in range(2)]
    assert paths[0] != paths[1] and {path.parent for path in paths} == {runs_folder()}
    assert [saved.summary.name for saved in saved_runs.saved_runs()] == [name, name]
