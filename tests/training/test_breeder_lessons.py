"""The lessons that give moves need them, and are won with them."""

import numpy as np
import pytest

from smartrockets import fly, load_level, train
from smartrockets.game.advice import advise
from smartrockets.game.stars import earned
from smartrockets.level.library import lessons
from smartrockets.training.moves import bent_genome
from tools.breeder_lessons import PLAYS, played


def test_every_lesson_that_gives_moves_has_a_play():
    assert {path.stem for path in lessons().levels if load_level(path).moves} == set(PLAYS)


@pytest.mark.parametrize("name", PLAYS)
def test_a_lesson_is_lost_without_moves_and_gives_every_star_with_them(name):
    level = load_level(name)
    assert train(level, generations=100, until_arrival=True, workers=1).first_arrival is None
    assert earned(played(name, level, player=1)) == (True, True, True)


def test_in_butterfly_only_an_early_gene_is_enough():
    run = train("butterfly", generations=15)
    thrusts = np.outer([1, 0.5], np.exp(2j * np.pi * np.arange(48) / 48)).ravel()

    def can_win(gene):
        return fly(
            run.level, [bent_genome(run.champion.genome, gene, each) for each in thrusts]
        ).arrived.any()

    assert can_win(0) and not any(map(can_win, range(run.level.genes * 2 // 3, run.level.genes)))


def test_a_stall_in_such_a_lesson_is_met_with_moves_and_not_with_settings():
    advice = advise(train("surgeon", generations=40))
    assert "Be the breeder" in advice.reason and not advice.changes
