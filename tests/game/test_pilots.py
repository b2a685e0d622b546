import time

import pytest

from smartrockets import Settings, load_level, load_pilot, train
from smartrockets.controllers.pilot.hangar import hangar, read_pilot
from smartrockets.editor.document import Document
from smartrockets.errors import InputError
from smartrockets.game.advice import advise
from smartrockets.game.coach import narration
from smartrockets.game.latest import Latest
from smartrockets.game.notices import Notices
from smartrockets.game.pilots import stump, stump_rules, tries
from smartrockets.game.pilots.moved_wall import blind_champion, meeting
from smartrockets.game.pilots.roster import Roster
from smartrockets.game.pilots.schooling import Schooling, recruit, settings_for
from smartrockets.game.stars import why_no_stars
from smartrockets.level.pack import Pack
from smartrockets.level.writer import level_text
from smartrockets.picture.mind import rays

BLANK = Document.blank().level


def walled(*lines, thickness=12):
    return BLANK.but(obstacles=[{"type": "wall", "points": line, "thickness": thickness} for line in lines])


@pytest.fixture
def roster(home):
    return Roster(pytest.fail)


def until(done):
    deadline = time.monotonic() + 60
    while not done():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def test_a_stale_answer_is_never_given():
    doubled = Latest(lambda number: 2 * number)
    until(lambda: doubled.ask(1.0))
    assert doubled.ask(2.0) is None and doubled.result == 2
    until(lambda: doubled.ask(3.0))
    assert doubled.result == 6


def test_pilots_get_names_and_looks_of_their_own(roster):
    ace = hangar()[0]
    second = roster.copy(ace)
    third = roster.copy(second)
    pilots = [ace.pilot, second.pilot, third.pilot]
    assert [pilot.name for pilot in pilots] == [ace.pilot.name + suffix for suffix in ("", " 2", " 3")]
    assert len({pilot.look for pilot in pilots}) == 3 and third.pilot.weights == ace.pilot.weights
    assert roster.rename(third, "  Zoë  ").pilot.name == read_pilot(third.path).name == "Zoë"
    with pytest.raises(InputError, match="Copy it first"):
        roster.rename(ace, "Mine")


def test_an_exported_pilot_comes_back_once_and_a_deleted_one_leaves_no_record(roster):
    kept = recruit(roster)
    exported = roster.export(kept)
    assert roster.take_in(exported).path == kept.path
    roster.note(kept, least_wall=5)
    assert Roster(pytest.fail).log(kept).least_wall == 5
    roster.delete(kept)
    again = roster.take_in(exported)
    assert again.pilot == kept.pilot and roster.log(again).least_wall is None


def test_a_school_learns_a_pack_with_a_broken_level_and_keeps_a_new_name(roster, tmp_path):
    (tmp_path / "good.json").write_text(level_text(BLANK))
    (tmp_path / "bad.json").write_text("{")
    kept, notices = recruit(roster), Notices()
    schooling = Schooling(roster, notices, kept)
    schooling.change(Pack.of("mine", sorted(tmp_path.glob("*.json"))), settings_for(kept.pilot))
    schooling.step()
    roster.rename(kept, "Ann")
    schooling.save()
    assert len(schooling.school.lessons) == 1 and "bad.json" in notices.waiting[0].text
    assert read_pilot(kept.path) == schooling.school.pilot.but(name="Ann")


@pytest.mark.parametrize(
    "change",
    [
        {"target": {"center": (1180, 360), "radius": 1}},
        {"target": {"center": (1180, 360), "max_speed": 1}},
        {"target": {"center": (1280, 720)}},
        {"target": {"center": (1250, 360)}},
        {"target": {"center": (1180, 360), "radius": 200}},
        {"edges": "bounce"},
        {"obstacles": [{"type": "circle", "center": (600, 300), "radius": 9, "surface": "bounce"}]},
        {"start": (30, 30)},
        {"rocket": {"fuel": 0.1}},
        {"gravity": (0, -800)},
        {"size": (5000, 5000)},
        {"checkpoints": [{"center": (600, 100)}]},
        {"obstacles": [{"type": "rect", "center": (600, 300), "size": (9, 90), "spin": 900}]},
    ],
    ids=str,
)
def test_a_lazy_stumper_does_not_count_until_it_is_made_fair(change):
    level = BLANK.but(**change)
    assert stump_rules.broken_rule(level) and stump.attempt(load_pilot("ace"), level).fault
    assert not stump_rules.broken_rule(stump_rules.made_fair(level))


def test_a_short_flight_time_stumps_nobody():
    assert stump.attempt(load_pilot("ace"), BLANK.but(flight_time=0.25)).flight.ghost.arrived


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"obstacles": [{"type": "circle", "center": (1174, 360), "radius": 25}]}, "out of the dashed rings"),
        ({"obstacles": [{"type": "circle", "center": (170, 360), "radius": 11}]}, "out of the dashed rings"),
        ({"start": (1140, 360)}, "apart"),
        ({"obstacles": [{"type": "circle", "center": (900, 360), "radius": 3}]}, "thick"),
        ({"obstacles": [{"type": "wall", "points": [(800, 360), (900, 360)], "thickness": 0}]}, "thick"),
        ({"obstacles": [{"type": "polygon", "points": [(700, 360), (900, 350), (900, 370)]}]}, "thick"),
    ],
)
def test_a_covered_target_or_a_wall_too_thin_to_see_does_not_count(change, fault):
    assert fault in stump.attempt(load_pilot("ace"), BLANK.but(**change)).fault


def test_ordinary_shapes_are_thick_enough():
    shapes = [
        {"type": "circle", "center": (900, 360), "radius": 6},
        {"type": "rect", "center": (500, 360), "size": (12, 300), "angle": 20},
        {"type": "polygon", "points": [(700, 360), (900, 300), (900, 420)]},
        {"type": "arc", "center": (300, 360), "radius": 90, "to": 200},
        {"type": "grid", "rows": ["#.", ".#"]},
    ]
    assert not stump_rules.too_thin(BLANK.but(obstacles=shapes))


def test_no_two_tries_or_practice_copies_are_alike():
    level = walled([(600, 100), (600, 200)]).but(target={"center": (250, 360)})
    starts = [
        path[0]
        for number in range(tries.ROUNDS)
        for path in tries.Round.of(load_pilot("ace"), level, number).paths
    ]
    copies = tries.practice_copies(level, 9)
    assert len({*starts, *(complex(*each.start) for each in copies)}) == tries.TRIES + 9
    assert len({each.obstacles for each in (level, *copies)}) == 10


def test_a_thin_or_dotted_wall_costs_as_much_as_a_solid_one():
    line = [(600, 100), (600, 500)]
    dots = [{"type": "circle", "center": (600, y), "radius": 0.1} for y in range(100, 501, 10)]
    assert (
        400 < stump_rules.wall_length(walled(line, thickness=0)) < stump_rules.wall_length(walled(line)) < 450
    )
    assert stump_rules.wall_length(BLANK.but(obstacles=dots)) > 400
    assert stump_rules.wall_length(walled(line, line)) == stump_rules.wall_length(walled(line))


def judged(game, level):
    def settled():
        game.update(level, settled=True)
        return game.state not in ("flying", "trying", "proving")

    until(settled)
    return game.state


def test_making_it_fair_leaves_no_door_shut():
    door = {"type": "rect", "center": (600, 360), "size": (20, 720), "door": "red"}
    level = BLANK.but(obstacles=[door], keys=[{"name": "red", "center": (300, 500)}])
    assert stump_rules.made_fair(level) == BLANK


def test_a_slit_at_the_edge_wins_nothing(roster):
    game = stump.Stump(roster, hangar()[0])
    assert judged(game, walled([(800, 720), (800, 20)])) == "unfair" and "no gap" in game.attempt.fault


def test_a_pilot_that_fails_now_and_then_is_not_stumped(roster):
    game = stump.Stump(roster, hangar()[0])
    ring = {"type": "arc", "center": (640, 360), "radius": 68, "from": 24, "to": 336}
    assert judged(game, BLANK.but(target={"center": (640, 360)}, obstacles=[ring])) == "flown"
    assert game.failures > 0 and game.record is None


def test_a_pilot_that_fails_with_no_walls_is_not_stumped(roster):
    game = stump.Stump(roster, recruit(roster))
    assert judged(game, walled([(600, 100), (600, 200)])) == "unfair" and "no walls" in game.attempt.fault


def test_ace_can_be_stumped_and_learns_the_level_as_a_copy(roster):
    ace = hangar()[0]
    level = walled([(1280, 440), (1100, 440), (1100, 62), (62, 62)])
    game = stump.Stump(roster, ace)
    assert (
        judged(game, level) == "stumped" and game.new_record and game.record == stump_rules.wall_length(level)
    )
    assert stump.Stump(Roster(pytest.fail), ace).record_level() == level
    assert game.send_to_school(level) == [level]
    assert game.pilot.name == "ace 2" and game.record is None and read_pilot(ace.path) == ace.pilot


def test_a_school_shows_what_ace_scores(roster, monkeypatch):
    monkeypatch.setattr("smartrockets.training.syllabus.test_levels", lambda: [BLANK])
    kept = recruit(roster)
    roster.note(kept, tests=[0.0])
    schooling = Schooling(roster, Notices(), kept)
    schooling._test()
    assert schooling.tests == (0, 0) and [schooling.yardstick] == roster.log(hangar()[0]).tests == [1]


def test_a_rematch_does_not_end_on_one_lucky_generation(roster, monkeypatch):
    lesson = BLANK.but(name="Ordinary", target={"center": (100, 500)})
    monkeypatch.setattr("smartrockets.training.syllabus.lesson", lambda seed: lesson)
    kept, level = roster.copy(hangar()[0]), BLANK.but(target={"center": (250, 360)})
    schooling = Schooling(roster, Notices(), kept, [level])
    schooling.change(None, settings_for(kept.pilot).changed({"population": 8}))
    while not schooling.finished:
        schooling.step()
        assert schooling.generation < 50
    assert len(schooling.arrivals) == schooling.generation + 1 > 10
    game = stump.Stump(roster, kept)
    assert game.to_win == stump_rules.TO_WIN
    schooling.save()
    assert game.to_win == stump_rules.TO_BEAT_A_GRADUATE
    schooling.arrivals += (tries.TRIES // 2,)
    assert not schooling.finished and len(set(schooling.school.levels)) > 10
    assert lesson in schooling.school.levels


def test_medals_go_to_the_least_wall():
    gold, silver = stump_rules.MEDALS.values()
    ace = load_pilot("ace")
    medals = [stump_rules.medal(ace, wall) for wall in (gold, gold + 1, silver + 1)]
    assert medals == ["gold", "silver", "bronze"]
    assert stump_rules.medal(ace.but(record={"flights": 6000}), gold) == "bronze"


def test_the_gap_is_the_tightest_on_the_roomiest_way():
    fence = [(600, 720), (600, 400)], [(600, 370), (600, 66)]
    assert stump_rules.narrowest_gap(walled(*fence)) == pytest.approx(60, abs=1)
    assert stump_rules.narrowest_gap(walled([(600, 720), (600, 0)])) == 0
    assert stump_rules.narrowest_gap(walled(fence[0])) == stump_rules.WIDE


def test_only_the_ring_that_is_touched_is_marked():
    assert stump_rules.trespasses(walled([(150, 0), (150, 500)])) == {100 + 360j: pytest.approx(144 + 360j)}


def test_a_ray_that_meets_nothing_has_no_spot():
    minds = load_pilot("ace").minds(
        BLANK.but(size=(3000, 3000), start=(900, 900), target={"center": (1500, 1300)})
    )
    assert {len(rays(mind, 0)) for mind in minds} == {2 * len(minds[0].rays)}


def test_the_moved_wall_stops_the_blind_champion_and_not_the_pilot():
    level = load_level("moved")
    genes = blind_champion(level)
    before, after = meeting(level, genes, 0), meeting(level, genes, 1)
    assert before.blind.arrived and not after.blind.arrived
    assert before.pilot.ghost.arrived and after.pilot.ghost.arrived
    assert after.level == level != before.level


def test_the_coach_speaks_of_pilots():
    settings = Settings(controller="pilot", population=4, sense_walls=False, regrow=True)
    sealed = walled([(600, 0), (600, 720)]).but(flight_time=1)
    assert "pilots with random weights" in narration(train(sealed, settings, seed=1, generations=1))
    run = train(sealed, settings.changed({"mutation": 0, "elitism": 0.5}), seed=1, generations=40)
    assert "weights" in narration(run) and advise(run).changes == {"sense_walls": True}


def test_a_trained_pilot_earns_stars_only_where_the_lesson_offers_it():
    settings = Settings(controller="pilot", pilot="ace", population=2)
    assert "trained pilot" in why_no_stars(train(BLANK, settings, generations=1))
    assert not why_no_stars(train(BLANK, settings.changed({"pilot": ""}), generations=1))
    lesson = load_level("head_start")
    assert not why_no_stars(train(lesson, lesson.opening_settings.changed({"pilot": "ace"}), generations=1))
