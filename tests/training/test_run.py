import itertools

import numpy as np
import pytest

from smartrockets import Run, Settings, fly, load_level, train
from smartrockets.controllers.player import PlayerFlight
from smartrockets.fitness import Fitness
from smartrockets.flight import Outcome, World
from smartrockets.game.advice import advise
from smartrockets.game.stars import earned, why_no_stars
from smartrockets.training.replay import highlights
from tests.helpers import circle, level_with, outcome_of, rect, steady, wall, wandering


@pytest.mark.parametrize("reward_speed", [True, False])
def test_fitness_follows_its_formula(reward_speed):
    level = load_level("open")
    flights = fly(
        level, np.concatenate([steady(level, 1, 0, 0.6), steady(level, 1, 0), wandering(level, 20)])
    )
    scores = Fitness(World(level), Settings(x_weight=3, sharpness=7, reward_speed=reward_speed)).scores(
        flights
    )
    dx, dy = (flights.end[2:] - [1180, 360]).T
    assert scores.fitness == pytest.approx([1, 1, *np.exp(-7 * np.hypot(3 * dx, dy) / (3 * 1080))])
    assert scores.order[:2].tolist() == [1, 0]
    assert (scores.chances[1] > scores.chances[0]) == reward_speed
    assert scores.chances[0] > scores.chances[2:].max()
    assert scores.chances[2:] / scores.chances[2] == pytest.approx(scores.fitness[2:] / scores.fitness[2])


@pytest.mark.parametrize("name", ["open", "wall", "cup", "needle", "asteroids"])
def test_the_defaults_solve_the_plain_levels(name):
    assert (
        sum(bool(train(load_level(name), seed=seed, until_arrival=True).first_arrival) for seed in range(5))
        >= 4
    )


@pytest.mark.parametrize("preset", ["classic", "pathfinder"])
def test_one_seed_gives_one_run_and_its_champion_repeats(preset):
    level = load_level("wall")
    first, again, other = (
        train(level, Settings.preset(preset), seed=seed, generations=15) for seed in (3, 3, 4)
    )
    assert outcome_of(first) == outcome_of(again)
    assert first.report()["history"] != other.report()["history"]
    flights = fly(level, first.latest.brood.genomes)
    assert np.array_equal(flights.last, first.latest.flights.last) and np.array_equal(
        flights.steps, first.latest.flights.steps
    )
    assert fly(level, first.champion.genome[None]).last[0] == first.champion.end
    assert first.tally.flights == 3000 and first.first_arrival.flights == 200 * first.first_arrival.generation


def test_the_champion_outlives_a_generation_that_forgets_it():
    run = train(load_level("cup"), Settings(elitism=0, mutation=1), seed=1, generations=12)
    best = run.history.rows["best_fitness"]
    assert run.champion.generation == best.argmax() + 1 < 12


@pytest.mark.parametrize("preset", ["classic", "pathfinder"])
def test_extreme_settings_and_levels_never_break_a_run(preset):
    levels = (
        level_with(flight_time=0.1),
        level_with(gravity=[0, -100_000], rocket={"thrust": 0}),  # every rocket crashes in the same step
        level_with(target={"center": [130.001, 360]}),
        level_with(size=[13, 13], start=[6.5, 6.5]),
    )
    for level, population, elitism, mutation in itertools.product(levels, (2, 3, 101), (0, 1), (0, 1)):
        changes = {
            "preset": preset,
            "population": population,
            "elitism": elitism,
            "mutation": mutation,
            "sharpness": 1000,
        }
        with np.errstate(over="raise", invalid="raise", divide="raise"):
            run = train(level, Settings().changed(changes), seed=1, generations=3)
        assert len(run.latest.flights) == population
        assert ((run.history.rows["mean_fitness"] >= 0) & (run.history.rows["best_fitness"] <= 1)).all()


@pytest.mark.parametrize("preset", ["classic", "pathfinder"])
@pytest.mark.parametrize("flight_time", [3, 8, 12])
def test_a_run_outlives_a_change_of_level(preset, flight_time):
    run = train(level_with(), Settings.preset(preset), seed=1, generations=12)
    genomes = run.latest.brood.genomes
    assert earned(run)[0]
    run.change(level=(walled := run.level.but(obstacles=[rect(640, 360, 30, 720)], flight_time=flight_time)))
    assert np.array_equal(run.latest.brood.genomes[:, :12], genomes[:, :12])
    assert not run.champion.arrived and run.champion.end == fly(walled, run.champion.genome[None]).last[0]
    run.step()
    assert np.array_equal(run.latest.flights.last, fly(walled, run.latest.brood.genomes).last)
    assert run.history.marks == ((13, "level changed"),) and why_no_stars(run)


def test_any_setting_can_change_between_any_generations():
    run, rng = Run(level_with(rect(640, 360, 30, 360)), seed=1), np.random.default_rng(1)
    values = {"population": (2, 37, 120), "genes": (0, 5, 50), "elitism": (0, 0.1, 1), "x_weight": (1, 3)}
    values |= {
        name: tuple(option.choices) or (0, 1)
        for name, option in Settings.options().items()
        if option.kind in ("switch", "choice") and name != "controller"
    }
    for _ in range(120):
        name = rng.choice(list(values))
        run.change(settings=run.settings.changed({name: rng.choice(values[name])}))
        run.step()
        assert run.latest.flights.genes.shape == (run.settings.population, run.settings.genes or 32, 3)
    assert not why_no_stars(run)


def test_stars_need_the_pars_and_the_lesson():
    level = level_with(par={"flights": 5000, "time": 3.0}, adjustable=["mutation"])
    assert earned(train(level, Settings(mutation=0.03), seed=1, generations=10)) == (True, True, False)
    run = train(level.but(par={"flights": 1, "time": 8}), seed=1, generations=10)
    assert earned(run) == (True, False, True)
    run.change(settings=Settings(elitism=0.1))
    run.step()
    assert not any(earned(run)) and "elitism" in why_no_stars(run)


def test_rewriting_the_lesson_forfeits_the_stars():
    lesson = level_with(adjustable=["mutation"])
    run = train(lesson.but(settings={"preset": "pathfinder"}), seed=1, generations=5)
    run.change(level=lesson)
    assert run.champion.arrived and not any(earned(run))


def test_a_players_flight_is_fair_and_can_join_the_population():
    level = load_level("open")
    run, pilot = train(level, seed=1, generations=1), PlayerFlight(World(level), level.genes)
    while pilot.outcome == Outcome.FLYING:
        pilot.steer(5)
    assert (pilot.steps, pilot.path[-1]) == (
        (flights := fly(level, steady(level, 1, 0))).steps[0],
        flights.last[0],
    )
    run.adopt(pilot.genome)
    run.step()
    assert run.champion.steps == pilot.steps and run.latest.flights.arrived[0] and not any(earned(run))


@pytest.mark.parametrize(
    ("level", "changes", "cause"),
    [
        (load_level("backtrack"), {}, "leads into a wall"),
        (level_with(), {"genes": 10}, "time runs out"),
        (level_with(), {"mutation": 0, "population": 8}, "Diversity has collapsed"),
        (level_with(circle(640, 360, 200)), {"mutation": 0.9, "elitism": 0}, "too few elites"),
    ],
)
def test_advice_names_the_cause_and_its_remedy_works(level, changes, cause):
    run = Run(level, Settings().changed(changes), seed=2)
    while run.generation < 100 and not (advice := run.generation and advise(run)):
        run.step()
    assert cause in advice.reason
    for _ in range(400):
        if advice:
            run.change(settings=run.settings.changed(advice.changes))
        run.step()
        if run.champion.arrived:
            break
        advice = advise(run)
    assert run.champion.arrived and advise(run) is None


def test_advice_owns_up_when_only_the_level_can_change():
    run = train(level_with(wall((640, 0), (640, 720))), Settings.preset("pathfinder"), seed=1, generations=25)
    assert advise(run).changes == {} and "wide enough" in advise(run).reason


def test_advice_knows_a_key_behind_its_own_door():
    level = level_with(wall((640, 0), (640, 720), door="red"), keys=[{"name": "red", "center": (900, 100)}])
    run = train(level, Settings.preset("pathfinder"), seed=1, generations=25)
    assert "no rocket can get to its key" in advise(run).reason


@pytest.mark.parametrize("preset", ["classic", "pathfinder"])
def test_advice_blames_the_clock_at_the_longest_flight_time(preset):
    far = {"size": [10_000, 720], "target": {"center": [9_900, 360]}}
    level = level_with(**far, flight_time=120, rocket={"thrust": 60})
    run = Run(level, Settings.preset(preset).changed({"population": 20, "sharpness": 100}), seed=1)
    while run.generation < 200 and not (advice := run.generation and advise(run)):
        run.step()
    assert "120 s is the most" in advice.reason


def test_earlier_generations_are_grown_again_only_where_they_repeat():
    run = train(load_level("wall"), seed=7, generations=3)
    run.change(settings=Settings(mutation=0.05))
    for _ in range(20):
        run.step()
    moments = list(highlights(run))
    assert len(moments) == 5 and run.first_arrival.generation in [moment.generation for moment in moments]
    run.change(level=load_level("cup"))
    assert list(highlights(run)) == [run]
