"""A sample of what tools/campaign.py measures in full."""

import importlib
from pathlib import Path

import pytest

from smartrockets import load_level, train
from smartrockets.game.coach import loss
from smartrockets.game.stars import NO_STARS, earned, lost
from smartrockets.level.library import lessons


@pytest.fixture
def campaign(monkeypatch, tmp_path):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "tools")
    monkeypatch.setattr("trials.CACHE", tmp_path)
    return importlib.import_module("campaign")


def test_every_lesson_has_a_problem_hints_and_an_answer_within_it(campaign):
    for path in lessons().levels:
        level = load_level(path)
        assert level.description and len(level.hints) >= 2, path.stem
        if not level.moves:
            answer = level.opening_settings.changed(campaign.ANSWERS[path.stem])
            assert not level.outside_lesson(answer), path.stem


@pytest.mark.parametrize("name", ["open", "freeze", "slalom", "lander"])
def test_the_answer_earns_every_star_on_eight_seeds_of_ten(campaign, name):
    level = load_level(name)
    answer = level.opening_settings.changed(campaign.ANSWERS[name])
    assert min(campaign.seeds_that_earn(level, answer)) >= 8
    assert min(each.time for each in level.references) < level.par.time


def test_the_labyrinth_is_not_won_by_a_preset(campaign):
    level = load_level("labyrinth")
    settings = campaign.clipped(level, {"preset": "pathfinder"})
    assert settings.differences(level.opening_settings) == {"route": True, "regrow": True, "refine": True}
    assert not campaign.earns_every_star(level, settings, seed=1)


def test_a_trial_agrees_with_the_game_whatever_is_in_the_cache(campaign):
    level = load_level("open")
    for generations in (6, 2, 12):
        run = train(level, seed=1, generations=generations, workers=1)
        trial = campaign.trial(level, run.settings, 1, lambda now, run=run: now.flown == run.tally.flights)
        assert trial.stars(level) == earned(run)
        assert trial.time == run.champion.time or not trial.arrived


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
