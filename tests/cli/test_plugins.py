import json
import shlex
from pathlib import Path

import numpy as np
import pytest

from smartrockets import (
    PluginError,
    School,
    Settings,
    compare,
    load_plugin,
    load_run,
    register,
    save_run,
    train,
)
from smartrockets.store.saved_runs import saved_runs
from tests.helpers import ROOT, forget_plugins, outcome_of

MINE = """\
import numpy as np
from smartrockets import register

@register.selection("coin")
def coin(fitness, count, rng):
    print("thinking")
    return rng.integers(len(fitness), size=count)

@register.crossover("mean")
def mean(first, second, rng):
    return (first + second) / 2

@register.mutation("wild")
def wild(genes, rng):
    return genes + rng.normal(0, 9, genes.shape)

@register.fitness("height")
def height(level, flights):
    return flights.end[:, 1]

@register.optimiser("blind")
class Blind:
    def __init__(self, size, population, rng):
        self.shape, self.rng, self.offset = (population, size), rng, rng.normal(size=size) / 9
    def ask(self):
        return self.offset + self.rng.uniform(-1, 1, self.shape)
    def tell(self, fitness):
        self.offset *= 0.9
"""
CHOICES = [
    {"selection": "coin"},
    {"crossover": "mean"},
    {"mutation_kind": "wild"},
    {"fitness": "height"},
    {"optimiser": "blind"},
]
EXAMPLES = {
    "rank_selection": {"selection": "rank"},
    "novelty_search": {"fitness": "novelty", "regrow": True},
    "differential_evolution": {"optimiser": "de"},
}


def example(name):
    return ROOT / "examples" / f"{name}.py"


def flags(choice):
    return " ".join(f"--{name.replace('_', '-')} {value}" for name, value in choice.items())


@pytest.fixture(autouse=True)
def mine(home):
    Path("mine.py").write_text(MINE)


def resumes_exactly(settings):
    run = train("wall", settings, seed=1, generations=1)
    for _ in range(4):
        save_run(run, "a.run")
        run = load_run("a.run")
        run.step()
    return outcome_of(run) == outcome_of(train("wall", settings, seed=1, generations=5))


@pytest.mark.parametrize("controller", ["genes", "pilot"])
@pytest.mark.parametrize("choice", CHOICES, ids=str)
def test_each_kind_of_part_acts_and_resumes_exactly(cli, choice, controller):
    line = f"train wall --plugin mine.py --controller {controller} --population 12 --seed 1"
    line += " --generations 3 --json"
    report, usual = json.loads(cli(f"{line} {flags(choice)}")), json.loads(cli(line))
    assert report["history"] != usual["history"] and choice.items() <= report["settings"].items()
    assert resumes_exactly(Settings(population=12, controller=controller, **choice))


@pytest.mark.parametrize("name", EXAMPLES)
def test_each_example_learns_and_resumes_exactly(name):
    load_plugin(example(name))
    settings = Settings(**EXAMPLES[name])
    assert train("wall", settings, seed=1, generations=60, until_arrival=True).first_arrival
    assert all(resumes_exactly(settings.changed({"population": size})) for size in (2, 30))


def test_a_fitness_chooses_the_champion_until_one_arrives():
    load_plugin("mine.py")
    assert train("wall", Settings(fitness="height"), seed=1, generations=5).champion.end.imag > 700


@pytest.mark.parametrize("choice", CHOICES, ids=str)
def test_without_its_plugin_a_run_opens_and_replays_but_cannot_go_on(cli, choice):
    before = json.loads(
        cli(f"train wall --plugin mine.py {flags(choice)} --generations 4 --save a.run --json")
    )
    forget_plugins()
    assert outcome_of(load_run("a.run")) == outcome_of(before)
    cli("replay a.run --out a.png")
    assert "--plugin" in cli("train --resume a.run", 1)
    save_run(load_run("a.run"), "b.run")
    again, direct = (
        cli(f"train --resume {name} --plugin mine.py --generations 2 --json") for name in ("b.run", "a.run")
    )
    assert outcome_of(json.loads(again)) == outcome_of(json.loads(direct))


@pytest.mark.parametrize(
    ("old", "new", "choice", "message"),
    [
        ("rng.integers(len", "rgn.integers(len", 0, "mine.py, line 7: NameError"),
        ("size=count", "size=3", 0, 'line 4: the selection "coin" returned shape (3,); expected (380,)'),
        ("integers(len(fitness),", "integers(999,", 0, "whole numbers from 0 to 199"),
        ("coin(fitness, count, rng)", "coin(fitness)", 0, 'line 4: the selection "coin" could not be called'),
        ("(first + second) / 2", "None", 1, 'line 9: the crossover "mean" returned None'),
        ("genes + rng", "genes * np.inf + rng", 2, 'line 13: the mutation "wild" returned NaN'),
        ("self.offset *= 0.9", "self.offset = self.offset * np.nan", 4, "line 25: ask() of the optimiser"),
        ("self.offset *= 0.9", "raise SystemExit(3)", 4, "line 28: SystemExit"),
    ],
)
def test_a_fault_names_its_line_and_loses_no_run(cli, old, new, choice, message):
    Path("mine.py").write_text(MINE.replace(old, new))
    errors = cli(f"train wall --plugin mine.py {flags(CHOICES[choice])}", 1)
    (saved,) = saved_runs()
    assert message in errors and str(saved.path) in errors and "Traceback" not in errors


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x = 1\ndef (", "line 2: SyntaxError"),
        (MINE.replace('"coin"', '"roulette"'), "line 4: there is a built-in selection"),
        (MINE.replace('("coin")', ""), "line 4: TypeError: register.selection needs a name"),
    ],
)
def test_a_file_that_does_not_load_is_told_by_its_line(cli, text, message):
    Path("mine.py").write_text(text)
    assert message in cli("train wall --plugin mine.py", 1)


def test_a_fitness_that_fails_on_a_change_leaves_the_run_as_it_was():
    @register.fitness("vandal")
    def vandal(level, flights):
        flights.end[:] = 0
        return np.full(len(flights), np.nan)

    run = train("wall", seed=1, generations=3)
    with pytest.raises(PluginError, match=r"test_plugins\.py, line \d+: .* NaN"):
        run.change(settings=Settings(fitness="vandal"))
    run.step()
    assert outcome_of(run) == outcome_of(train("wall", seed=1, generations=4))


def test_workers_get_the_parts_of_files_and_of_scripts():
    load_plugin("mine.py")
    register.selection("first")(lambda fitness, count, rng: np.zeros(count, int))
    vary = {"selection": ["coin", "first"], "fitness": ["height"]}
    alone, shared = (compare("wall", vary, seeds=2, generations=3, workers=n).table() for n in (1, 2))
    assert alone == shared and alone[0]["best_fitness"] > 300


@pytest.mark.parametrize("choice", [CHOICES[0] | {"optimiser": "genetic"}, CHOICES[3], CHOICES[4]], ids=str)
def test_a_school_uses_plugins(cli, choice, monkeypatch):
    monkeypatch.setattr(School, "test", lambda school: 0)  # the exam at the end takes seconds

    def weights(more):
        cli(f"school --plugin mine.py --population 4 --flights 48 --seed 1 --save a.pilot --force {more}")
        return Path("a.pilot").read_bytes()

    usual = "--optimiser genetic" if "selection" in choice else ""
    assert weights(flags(choice)) != weights(usual)


def test_only_the_flag_runs_code(cli):
    Path("bang.py").write_text("open('ran', 'w')")
    cli("check wall --plugin bang.py", 1)
    assert not Path("ran").exists()
    cli(f"train wall --generations 1 --plugin {shlex.quote(str(Path('bang.py').resolve()))}")
    assert Path("ran").exists()
