"""A sample of what tools/campaign.py measures in full."""

import importlib
from pathlib import Path

import pytest

from smartrockets import load_level, train
from smartrockets.game.coach import loss, next_step
from smartrockets.game.result import Result
from smartrockets.game.stars import NO_STARS, earned, lost, why_no_stars
from smartrockets.level.library import lessons


@pytest.fixture
def campaign(monkeypatch, tmp_path):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "tools")
    monkeypatch.setattr("trials.CACHE", tmp_path)
    return importlib.import_module("campaign")


def test_every_lesson_has_a_problem_hints_and_an_answer_within_it(campaign):
    for path in lessons().levels:
        level = load_level(path)
        assert level.description and level.moral and len(level.hints) >= 2, path.stem
        assert level.is_lesson and (level.usual_seed or level.opening_seed) is not None, path.stem
        if not level.moves:
            for changes in filter(None, campaign.ANSWERS[path.stem][:3]):
                assert not level.outside_lesson(level.opening_settings.changed(changes)), path.stem


@pytest.mark.parametrize("name", ["open", "slalom", "lander"])
def test_the_answer_earns_every_star_on_eight_seeds_of_ten(campaign, name):
    level = load_level(name)
    assert min(campaign.seeds_that_earn(level, campaign.ANSWERS[name])) >= 8
    assert campaign.is_true_to_the_lesson(level, campaign.ANSWERS[name], level.usual_seed)
    assert min(each.time for each in level.references) < level.par.time


def test_a_lesson_says_how_many_changes_its_answer_takes(campaign):
    for name, answer in campaign.ANSWERS.items():
        level = load_level(name)
        if level.max_changes:
            assert (
                len(level.changes_spent(level.opening_settings.changed(answer.changes))) == level.max_changes
            )
        for count, words in enumerate(("one change", "two changes", "three changes"), 1):
            assert words not in level.description or level.max_changes == count, name


@pytest.mark.parametrize("name", ["open", "backtrack"])
def test_no_single_click_takes_the_stars_of_a_lesson_of_two_changes(campaign, name):
    level = load_level(name)
    assert not any(
        campaign.earns_every_star(level, each, level.usual_seed) for each in campaign.clicks(level)
    )


def test_a_recipe_spends_a_lessons_changes_in_turn(campaign):
    level, recipe = load_level("slalom"), campaign.RECIPES["Every Pathfinder switch on"]
    for first in recipe:
        assert campaign.clipped(level, recipe, first).differences(level.opening_settings) == {first: True}


def test_the_labyrinth_is_not_won_by_a_preset(campaign):
    level = load_level("labyrinth")
    settings = campaign.clipped(level, {"preset": "pathfinder"}, "route")
    assert settings.differences(level.opening_settings) == {"route": True, "regrow": True, "refine": True}
    assert not campaign.earns_every_star(level, settings, seed=1)


@pytest.mark.parametrize(("within", "in_time"), [(2000, True), (1000, False)])
def test_the_par_time_counts_only_within_its_flights_in_the_game_and_in_a_trial(campaign, within, in_time):
    level = load_level("open")
    time = train(level, seed=1, generations=10).champion.time
    level = level.but(par={"flights": 2000, "time": time, "within": within})
    run = train(level, seed=1, generations=12)
    assert earned(run) == (True, True, in_time) and lost(run) == (False, False, not in_time)
    assert ("The third star is lost" in loss(run, NO_STARS)) != in_time
    assert Result.of_run(run, None).measures[0].misses_par != in_time
    assert (next_step(run, earned(run)) == level.moral) == in_time
    assert campaign.earns_second_star(level, run.settings, 1)
    assert campaign.earns_third_star(level, run.settings, 1) == in_time


def test_changes_are_counted_at_one_time_and_a_selection_with_its_size_is_one():
    level = load_level("feather")
    run = train(level, seed=1, generations=1)
    for changes in ({"selection": "tournament", "tournament_size": 9}, {"mutation": 0.1, "best_k": 3}):
        run.change(settings=level.opening_settings.changed(changes))
        run.step()
    assert not why_no_stars(run)
    run.change(settings=run.settings.changed({"selection": "best"}))
    run.step()
    assert why_no_stars(run) == "this lesson allows 1 change at a time"


def test_the_second_star_is_lost_once_the_par_has_flown():
    level = load_level("short_fuse").but(par={"flights": 400, "time": 5})
    run = train(level, seed=1, generations=2)
    assert lost(run) == NO_STARS and not loss(run, NO_STARS)
    run.step()
    assert lost(run) == (False, True, False) and "within 400 flights" in loss(run, NO_STARS)
    assert not loss(run, (True, True, False))
    run.change(settings=run.settings.changed({"route": True}))
    run.step()
    assert all(lost(run)) and "route fitness is not part of this lesson" in loss(run, NO_STARS)
