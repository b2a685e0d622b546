from itertools import product
from types import SimpleNamespace

import pytest

from smartrockets import load_level
from smartrockets.game.catalog import Catalog
from smartrockets.game.journey import BESIDE
from smartrockets.game.progress import Progress, Record
from smartrockets.game.result import Measure, Result
from smartrockets.game.stars import NO_STARS
from smartrockets.level import library
from smartrockets.level.sources import bundled_key


def win(progress, level):
    record = Record(stars=(True, False, False), flights=1, time=5, genome=[(1, 0, 1)])
    progress.document.update(lambda records: records.levels.update({bundled_key(level): record}))


def test_a_mission_leads_to_a_mission_and_has_its_own_lesson_beside_it(home):
    catalog = Catalog(Progress(pytest.fail))
    journey = catalog.journey
    assert sorted(journey.levels) == sorted(path for pack in library.bundled_packs() for path in pack.levels)
    assert catalog.level_after(journey.missions[1]) == journey.missions[2]
    assert catalog.level_after(journey.missions[-1]) is None
    beside = [lesson.path for path in journey.missions if (lesson := journey.lesson_beside(path))]
    assert len(set(beside)) == len(BESIDE) and not journey.lesson_beside(journey.lessons[0])


def test_next_up_is_a_mission_until_all_of_them_are_won(home):
    progress = Progress(pytest.fail)
    journey = Catalog(progress).journey
    missions, lessons = journey.missions, journey.lessons
    assert journey.next_up(None) == journey.next_up(lessons[9]) == missions[0]
    win(progress, missions[2])
    assert journey.next_up(missions[1]) == missions[1]
    assert journey.next_up(missions[2]) == journey.next_up(lessons[0]) == missions[3]
    for level in (*missions, lessons[0]):
        win(progress, level)
    assert journey.finished and journey.next_up(missions[2]) == lessons[1]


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
    ("value", "feat"), [(1, "You broke the record: pieces"), (2, "Your best yet: pieces"), (4, "")]
)
def test_a_result_names_its_feat(value, feat):
    measure = Measure("Pieces", "{:.0f}", value, before=4, par=3, references=[2, 3, 5])
    result = Result("Won", None, (True, False, False), NO_STARS, [measure], "")
    assert result.feat == feat and not result._replace(stars=NO_STARS).feat
    assert "record" not in result._replace(measures=[measure._replace(par=None)]).feat


def test_every_star_is_hailed_only_for_a_win_that_earns_or_completes_them():
    run, lean, fast = SimpleNamespace(level=load_level("mirage")), (True, True, False), (True, False, True)
    every = (True,) * 3
    hailed = [Result("Won", run, *stars, [], "").perfect for stars in product((lean, every), (fast, every))]
    assert hailed == [True, False, True, True]
