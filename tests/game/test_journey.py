import pytest

from smartrockets import load_level, train
from smartrockets.game.catalog import Catalog
from smartrockets.game.progress import Progress
from smartrockets.game.result import Measure, Result
from smartrockets.game.stars import NO_STARS
from smartrockets.level import library


def test_the_path_has_each_bundled_level_once_and_opens_with_missions(home):
    catalog = Catalog(Progress(pytest.fail))
    levels = catalog.journey.levels
    assert sorted(levels) == sorted(path for pack in library.bundled_packs() for path in pack.levels)
    assert [load_level(path).is_mission for path in levels[:6]] == [True, True, False, False, False, False]
    assert catalog.level_after(levels[1]) == levels[2] and catalog.level_after(levels[-1]) is None


def test_next_up_is_the_first_level_not_won_from_the_last_one_played(home):
    progress = Progress(pytest.fail)
    journey = Catalog(progress).journey
    assert journey.next_up(None) == journey.levels[0]
    progress.note("campaign/open", train(load_level("open"), seed=1, generations=10))
    assert journey.next_up(journey.levels[2]) == journey.levels[3]
    assert journey.next_up(journey.levels[9]) == journey.levels[9]


def test_the_path_names_its_chapters_as_their_packs_do(home):
    in_packs = {
        path: title
        for pack in library.bundled_packs()
        for title, paths in pack.chapters.items()
        for path in paths
    }
    chapters = Catalog(Progress(pytest.fail)).journey.chapters
    assert {path: chapter.title for chapter in chapters for path in chapter.levels} == in_packs


@pytest.mark.parametrize(
    ("value", "feat"), [(1, "Better than the reference: pieces"), (2, "New record: pieces"), (4, "")]
)
def test_a_result_names_its_feat(value, feat):
    measure = Measure("Pieces", "{:.0f}", value, before=4, par=None, references=[2, 3, 5])
    assert Result("Won", None, NO_STARS, NO_STARS, [measure], "").feat == feat
