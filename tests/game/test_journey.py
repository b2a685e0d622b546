import pytest

from smartrockets import load_level, train
from smartrockets.game.catalog import Catalog
from smartrockets.game.progress import Progress
from smartrockets.game.result import Measure
from smartrockets.level import library


def test_the_path_has_each_bundled_level_once_and_soon_alternates(home):
    catalog = Catalog(Progress(pytest.fail))
    levels = catalog.journey.levels
    assert sorted(levels) == sorted(path for pack in library.bundled_packs() for path in pack.levels)
    assert [load_level(path).is_mission for path in levels[:6]] == [False, False, True, False, True, False]
    assert catalog.level_after(levels[1]) == levels[2] and catalog.level_after(levels[-1]) is None


def test_next_up_is_the_first_level_not_won_from_the_last_one_played(home):
    progress = Progress(pytest.fail)
    journey = Catalog(progress).journey
    assert journey.next_up(None) == journey.levels[0]
    progress.note("campaign/open", train(load_level("open"), seed=1, generations=10))
    assert journey.next_up(journey.levels[0]) == journey.levels[1]
    assert journey.next_up(journey.levels[9]) == journey.levels[9]


@pytest.mark.parametrize(
    ("value", "words"),
    [
        (1, "beats the best known"),
        (2, "equals the best known"),
        (3, "1 more than the best known"),
        (9, "7 more than the best known"),
    ],
)
def test_a_result_says_where_it_stands(value, words):
    assert Measure("Pieces", "{:.0f}", value, None, None, [2, 3, 5]).standing == words
