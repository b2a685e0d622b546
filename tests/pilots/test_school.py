"""Pilots learn, in a run and in a school, and their flights are ordinary flights."""

from random import Random

import numpy as np
import pytest

from smartrockets import Pilot, School, Settings, exam, fly, load_pilot, load_run, save_run, train
from smartrockets.controllers.pilot.hangar import as_setting
from smartrockets.controllers.pilot.network import flies_backward
from smartrockets.flight import pool
from smartrockets.flight.worker import Worker
from smartrockets.level import generate
from smartrockets.level.generate import twists
from smartrockets.settings import SCHOOL_SETTINGS
from smartrockets.training import syllabus
from smartrockets.training.exam import pass_rate
from tests.helpers import outcome_of

SMALL = SCHOOL_SETTINGS.changed({"population": 8})


def busy_level():
    level = generate.KINDS["rooms"](2, 2).but(edges="bounce", rocket={"fuel": 5}, flight_time=10)
    for twist in (twists.moving_parts, twists.wind, twists.key, twists.checkpoints, twists.landing):
        level = twist(Random(1), level)
    return level


def test_a_pilot_flies_alone_as_in_any_swarm_and_its_genes_repeat_the_flight():
    level = busy_level()
    brood, flights, _ = train(
        level, Settings(controller="pilot", pilot="ace", population=270), generations=1
    ).latest
    again = fly(level, flights.genes)
    for column in ("outcome", "steps", "last", "touched"):
        assert np.array_equal(getattr(again, column), getattr(flights, column))
    for rocket in (0, 7, 255, 269):
        assert np.array_equal(Pilot.of(brood.genomes[rocket]).fly(level).genes[0], flights.genes[rocket])


def test_a_run_of_pilots_learns_a_level():
    run = train("wall", Settings(controller="pilot"), seed=1, generations=30, until_arrival=True)
    assert exam(Pilot.of(run.champion.genome), [run.level])[0].arrived


@pytest.mark.parametrize("optimiser", ["genetic", "es"])
def test_a_run_from_a_pilot_resumes_exactly(optimiser):
    settings = Settings(
        controller="pilot", pilot=as_setting(load_pilot("ace")), optimiser=optimiser, population=9
    )
    run = train("wall", settings, seed=3, generations=2)
    save_run(run, "pilots.run")
    resumed = load_run("pilots.run")
    for each in (run, resumed):
        each.step()
    assert outcome_of(resumed) == outcome_of(run)
    assert run.first_arrival.generation == 1


def test_the_ace_is_skilled_and_an_untrained_pilot_is_not():
    levels = syllabus.test_levels()
    assert pass_rate(exam("ace", levels)) >= 0.8
    assert pass_rate(exam(School(seed=1).pilot, levels[:10], 15)) <= 0.1


def test_a_school_on_given_levels_makes_a_pilot_that_flies_them():
    school = School(["wall", "cup"], seed=1, workers=1)
    early = school.snapshot()
    for _ in range(21):
        school.step()
    assert pass_rate(exam(school.pilot, school.levels)) == 1
    assert pass_rate(exam(early.pilot, school.levels)) == 0
    assert school.pilot.record.flights == school.flights > early.flights == 0


def test_a_school_never_makes_a_pilot_worse_on_given_levels():
    school = School(["wall"], load_pilot("ace"), SMALL.changed({"spread": 10}), seed=1)
    school.step()
    assert exam(school.pilot, ["wall"])[0].arrived


def test_a_new_class_that_takes_to_flying_backward_starts_again():
    school = School(["open"], settings=SMALL, seed=1)
    school.step()
    school.latest.brood.genomes[:] = -load_pilot("ace").genome
    assert flies_backward(school.latest.brood.genomes[0]) and not flies_backward(load_pilot("ace").genome)
    school.step()
    assert school.latest.brood.genomes.mean(axis=0) == pytest.approx(0)


def test_no_result_depends_on_the_workers(monkeypatch):
    worker = Worker()
    worker.started.result()
    monkeypatch.setattr(pool.WorkerPool, "workers", lambda self: [worker] * (self.cores - 1))
    schools = [
        School(["wall", "cup", "needle"], settings=SMALL, seed=5, workers=workers) for workers in (1, 2, 2)
    ]
    for school in schools:
        if school is schools[-1]:
            worker.process.kill()
        school.step()
        school.step()
    worker.stop()
    assert schools[0].pilot == schools[1].pilot == schools[2].pilot


def test_the_kinds_of_level_are_split_once():
    split = syllabus.TRAINING_KINDS + syllabus.TUNING_KINDS + syllabus.HELD_OUT_KINDS
    assert sorted(split) == sorted(generate.KINDS)
    taught = {syllabus.lesson(2**32 + seed).name.split()[0].lower() for seed in range(30)}
    assert taught <= set(syllabus.TRAINING_KINDS)
