"""The compiled flight checks nothing itself, so all that reaches it is checked. And it is compiled once."""

import dataclasses
import subprocess

import numpy as np
import platformdirs
import pytest

from smartrockets.flight import World, fly_on, launch, machine_code, retrace
from tests.helpers import level_with, wandering

WORLD = World.of(level_with())


@pytest.fixture
def flights():
    return launch(WORLD, wandering(WORLD.level, 3))


@pytest.mark.parametrize(("rocket", "gene"), [(3, 0), (-1, 0), (0, -1), (0, WORLD.level.genes)])
def test_a_rocket_or_a_gene_that_is_not_there_is_refused(flights, rocket, gene):
    with pytest.raises(IndexError, match="no such rocket"):
        retrace(WORLD, flights, np.array([rocket]), gene)


def test_flights_of_a_level_with_other_goals_are_refused(flights):
    with pytest.raises(IndexError, match="goal"):
        fly_on(World.of(level_with(checkpoints=[{"center": (500, 500)}])), flights)


@pytest.mark.parametrize("unused", [np.zeros(3, np.float32), np.zeros(6)[::2], np.zeros((3, 1))])
def test_an_array_of_another_layout_is_refused(flights, unused):
    with pytest.raises(ValueError, match="1 unbroken dimensions of float64"):
        fly_on(WORLD, dataclasses.replace(flights, unused=unused))


@pytest.fixture
def installed(tmp_path, monkeypatch):
    """A package of one source file, with a cache of its own."""
    (package := tmp_path / "flight").mkdir()
    (package / "kernel.py").write_text("first")
    (tmp_path / "arrays.py").touch()
    monkeypatch.setattr(machine_code, "_HERE", package)
    monkeypatch.setattr(platformdirs, "user_cache_path", lambda *_, **__: tmp_path / "cache")
    return package


def test_the_code_is_kept_until_its_source_changes(installed):
    assert [machine_code._kept(code.encode) for code in "ab"] == [b"a", b"a"]
    (installed / "kernel.py").write_text("second")
    assert machine_code._kept(b"c".lower) == b"c"


def test_it_is_kept_in_the_users_cache_where_the_package_cannot_be_written(installed):
    (installed / "__pycache__").touch()
    assert [machine_code._kept(code.encode) for code in "ab"] == [b"a", b"a"]
    (installed.parent / "cache").rename(installed.parent / "gone")
    (installed.parent / "cache").touch()
    assert [machine_code._kept(code.encode) for code in "cd"] == [b"c", b"d"]


def test_a_compiler_that_fails_is_quoted(monkeypatch):
    start = machine_code.start_python
    monkeypatch.setattr(machine_code, "start_python", lambda *_, **__: start("absent", "f", subprocess.PIPE))
    with pytest.raises(RuntimeError, match="No module named 'absent'"):
        machine_code.compiled()
