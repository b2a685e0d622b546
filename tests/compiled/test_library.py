"""Machine code is compiled once, is given only what it can safely use, and does what its Python says."""

import copy
import dataclasses
import shutil
import subprocess
import sys
import threading
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import platformdirs
import pytest

from smartrockets import Settings, train
from smartrockets.compiled import library, marks
from smartrockets.flight import World, fly_on, launch, retrace
from smartrockets.optimisers.pathfinder.litter import Litter, grow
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
    """A game of one source file in each of three packages, with a cache of its own."""
    for package in ("flight", "level", "ui"):
        (tmp_path / "game" / package).mkdir(parents=True)
        (tmp_path / "game" / package / "source.py").write_text("first")
    (tmp_path / "game" / "arrays.py").touch()
    monkeypatch.setattr(library, "_ROOT", tmp_path / "game")
    monkeypatch.setattr(platformdirs, "user_cache_path", lambda *_, **__: tmp_path / "cache")
    return tmp_path / "game"


def kept(codes):
    return b"".join(library._kept(library.FLIGHT, code.encode) for code in codes)


@pytest.mark.parametrize(("changed", "code"), [("flight", b"c"), ("level", b"c"), ("ui", b"a")])
def test_the_code_is_kept_until_its_source_changes(installed, changed, code):
    assert kept("ab") == b"aa"
    (installed / changed / "source.py").write_text("second")
    assert kept("c") == code


def test_it_is_kept_in_the_users_cache_where_the_package_cannot_be_written(installed):
    (installed / "__pycache__").touch()
    assert kept("ab") == b"aa"
    (installed.parent / "cache").rename(installed.parent / "gone")
    (installed.parent / "cache").touch()
    assert kept("cd") == b"cd"


def test_a_compiler_that_fails_is_quoted(monkeypatch):
    start = library.start_python
    monkeypatch.setattr(library, "start_python", lambda *_, **__: start("absent", "f", subprocess.PIPE))
    with pytest.raises(RuntimeError, match="No module named 'absent'"):
        library.llvm_module(library.FLIGHT)


@pytest.mark.skipif(sys.platform != "linux" or not shutil.which("nm"), reason="it reads the code with nm")
@pytest.mark.parametrize("part", library.PARTS, ids=lambda part: part.name)
def test_the_code_needs_only_the_listed_functions_of_the_system(part):
    """Windows is given no others, and none of numba's or Python's is there when the code runs."""
    library.load(part)
    Path("code.o").write_bytes(library._kept(part, pytest.fail))
    needed = subprocess.check_output(
        ["nm", "--undefined-only", "--format=just-symbols", "code.o"], text=True
    ).split()
    assert needed and set(needed) <= {*library.C_FUNCTIONS, "sincos"}  # on Windows, LLVM calls sin and cos


def test_waiting_for_code_does_not_count_in_a_runs_time(monkeypatch):
    for thread in library.start_loading().values():
        thread.join()  # so that no other thread moves the clock
    now, loaded = [0], library._loaded

    def slowly(part):
        now[0] += 100
        return loaded(part)

    monkeypatch.setattr(library, "time", SimpleNamespace(perf_counter=lambda: now[0]))
    monkeypatch.setattr(library, "_this_thread", threading.local())
    monkeypatch.setattr(library, "_loaded", slowly)
    library.function.cache_clear()
    run = train(level_with(), Settings.preset("pathfinder"), generations=2, workers=1)
    assert now[0] >= 200 and run.tally.seconds == 0


def test_pathfinder_checks_its_indices():
    litter = Litter.blank(2, 5)
    with pytest.raises(IndexError, match="grow was given arrays that do not fit"):
        grow(litter, np.array([2]), np.array([0]), np.ones((1, 3), complex))


def test_pathfinders_machine_code_does_what_its_python_says(monkeypatch):
    """So it also draws the random numbers that numpy would."""
    called = set()

    def both(entry):
        def call(*values):
            plain = copy.deepcopy(values)
            expected = entry.__wrapped__(*map(with_attributes, plain))
            result = entry(*values)
            assert result == (expected or 0)
            for ours, theirs in zip(numbers_in(values), numbers_in(plain), strict=True):
                assert np.allclose(ours, theirs, rtol=1e-12, atol=1e-9, equal_nan=True), entry.__name__
            called.add(entry.__wrapped__)
            return result

        return call

    for name, module in list(sys.modules.items()):
        if name.startswith("smartrockets.optimisers.pathfinder."):
            for key, value in list(vars(module).items()):
                if getattr(value, "__wrapped__", None) in marks.ENTRIES:
                    monkeypatch.setattr(module, key, both(value))
    settings = Settings.preset("pathfinder").changed({"population": 30})
    for keys, generations in (({}, 16), ({"gravity": [0, -1000]}, 3)):
        train(level_with(flight_time=4, **keys), settings, seed=1, generations=generations)
    assert called == {each for each in marks.ENTRIES if library.part_of(each) is library.PATHFINDER}


def with_attributes(value):
    return value.view(np.recarray) if isinstance(value, np.ndarray) and value.dtype.names else value


def numbers_in(value):
    if isinstance(value, tuple):
        return [numbers for each in value for numbers in numbers_in(each)]
    if isinstance(value, np.random.Generator):
        return [copy.deepcopy(value).random()]
    if isinstance(value, np.ndarray) and value.dtype.names:
        return [value[name] for name in value.dtype.names]
    return [value]
