import threading
import time

import numpy as np

from smartrockets import Settings, load_level, load_pilot, save_pilot
from smartrockets.controllers.pilot.hangar import hangar, read_pilot
from smartrockets.game.pilots.flights import flights_with_a_sense_flipped
from smartrockets.level.writer import level_text
from smartrockets.ui.panels.coach import LessonCoach
from smartrockets.ui.screens.hangar import HangarScreen
from smartrockets.ui.screens.play import PlayScreen

PILOTS = Settings(controller="pilot", population=8)


def open_hangar(player):
    player.navigator.open(HangarScreen)
    player.until(lambda: player.screen.flights, 0)


def test_the_menu_switches_to_pilots_and_picks_one_to_begin_from(player):
    player.play("labyrinth", settings=Settings(population=8), seed=1)
    player.press("s")
    assert "Regrow" in player.ui.controls and "Next pilot" not in player.ui.controls
    player.click("Controller: pilot")
    assert "Regrow" not in player.ui.controls
    player.click("Next pilot")
    player.settle()
    assert np.array_equal(player.run.latest.brood.genomes[0], load_pilot("ace").genome)
    player.click("Wild")
    assert player.screen.session.settings.controller == "pilot"


def test_the_inspector_tries_a_pilot_without_a_sense_and_keeps_it(player, monkeypatch):
    seen = threading.Event()
    monkeypatch.setattr(
        "smartrockets.ui.panels.pilots.mind.flights_with_a_sense_flipped",
        lambda *arguments: seen.wait(30) and flights_with_a_sense_flipped(*arguments),
    )
    player.play("wall", settings=PILOTS.changed({"pilot": "ace"}), seed=1)
    player.press("i")
    mind = player.screen.inspection.mind
    assert "All senses on" in (shown := player.reads()) and "working it out" in shown
    seen.set()
    player.until(lambda: player.reads("off: "), 0)
    whole = mind.ghost
    assert np.array_equal(whole.path, player.screen.inspection.ghost.path)
    player.click("Try walls")
    player.until(lambda: mind.ghost is not whole, 0)
    assert whole.arrived and not mind.ghost.arrived and player.run.settings.sense_walls
    player.click("Keep this pilot")
    assert hangar()[-1].pilot.weights == mind.pilot.weights and "walls" in hangar()[-1].pilot.senses


def test_a_run_of_pilots_is_compared_filmed_saved_and_resumed(player, home):
    player.play("labyrinth", settings=PILOTS.changed({"genes": 8}), seed=1)
    player.press("n")
    player.settle()
    run = player.run
    for key, title in (("d", "side by side"), ("w", "champions")):
        player.press(key)
        player.settle()
        assert player.reads(title)
        player.press("escape")
    player.press("p", "v")
    player.click("Film (GIF)")
    player.navigator.close_down_to(0, player.title)
    player.settle()
    assert len(list(home.glob("exports/*.gif"))) == 1
    assert np.array_equal(hangar()[-1].pilot.genome, run.champion.genome)
    player.click("Continue")
    player.settle()
    assert np.array_equal(player.run.latest.brood.genomes, run.latest.brood.genomes)


def test_a_pilot_is_copied_named_raced_and_deleted(player):
    open_hangar(player)
    player.click("Copy")
    player.fill("Pilot name", "Ann")
    player.click("Hull: saucer")
    player.click("Race ace.pilot")
    player.click("Tab: Levels")
    player.click("Fly levels/open")
    player.until(lambda: load_pilot("Ann").record.arrivals, 0.25)
    player.until(lambda: player.app.services.roster.log(hangar()[0]).exams.arrivals, 0.25)
    assert load_pilot("Ann").look.hull == "saucer" and len(player.screen.flights) == 2
    assert player.reads("wins!") and player.reads("2.  ")
    player.press("f")
    assert player.reads("your turn")
    player.press("escape")
    player.click("Tab: Pilot")
    player.click("Delete")
    player.press("enter")
    assert [kept.bundled for kept in hangar()] == [True]


def test_a_dropped_pilot_is_imported_and_a_damaged_one_is_refused(player, tmp_path):
    player.title()
    (tmp_path / "bad.pilot").write_text("{")
    player.send("on_file_drop", 0, 0, [str(tmp_path / "bad.pilot")])
    assert player.reads("damaged") and len(hangar()) == 1
    save_pilot(load_pilot("ace").but(name="Guest"), tmp_path / "guest.pilot")
    player.send("on_file_drop", 0, 0, [str(tmp_path / "guest.pilot")])
    assert player.screen.crew.chosen.pilot.name == "Guest"


def test_leaving_school_loses_nothing(player):
    open_hangar(player)
    player.click("New pilot")
    school = player.screen.background
    school.advance()
    while school.busy:  # with no frames, which would slow it
        time.sleep(0.02)
        school.poll()
    player.press("escape")
    player.settle()
    school.poll()
    kept = player.screen.crew.chosen
    assert read_pilot(kept.path) == school.run.school.pilot and kept.pilot.record.flights > 0
    assert player.app.services.roster.log(kept).tests == list(school.run.tests) != []


def test_the_pilot_flies_afresh_at_each_edit(player):
    open_hangar(player)
    player.click("Stump it in the editor")
    game = player.screen.stump.game
    player.until(lambda: game.state == "flown")
    straight = game.attempt.flight.ghost.steps
    player.click("Hint")
    assert player.reads("Hint 1 of")
    player.drag(player.find("Time"), player.find("Time") + 2000)
    assert player.screen.stump.clock == straight
    player.press("2")
    player.drag(player.at(600, 150), player.at(660, 570))
    player.until(lambda: game.attempt.wall and game.state == "flown")
    assert game.attempt.flight.ghost.steps > straight and player.screen.stump.clock == 0
    assert player.screen.bench.tool == "rect" and player.reads("It failed 0 of 40")
    player.click("Tab: Selection")
    assert player.reads("arrives every time")
    player.screen.bench.commit(player.screen.bench.level.but(gravity=(0, -500)))
    player.until(lambda: game.state == "unfair")
    player.click("Make it fair")
    player.screen.bench.commit(player.screen.bench.level.but(start=(120, 300)))
    player.send("on_update", 0)
    assert game.attempt.flight and not player.screen.stump.flight
    player.until(lambda: game.state == "flown")


def test_the_level_that_holds_the_record_comes_back(player):
    open_hangar(player)
    player.click("Stump it in the editor")
    bench = player.screen.bench
    record = bench.level.but(
        start=(200, 200), obstacles=[{"type": "circle", "center": (600, 99), "radius": 9}]
    )
    player.app.services.roster.note(hangar()[0], least_wall=47, record_level=level_text(record))
    player.click("Back to the record level")
    assert bench.level == record


def test_no_swarm_flies_under_the_stump_tab(player):
    open_hangar(player)
    player.click("Stump it in the editor")
    background, bench = player.screen.session.background, player.screen.bench
    player.until(lambda: background.run)
    first = background.run
    bench.commit(bench.level.but(start=(120, 300)))
    player.send("on_update", 0.25)
    player.until(lambda: player.screen.stump.game.state == "flown")
    assert background.run is first and background.clock == 0
    player.click("Tab: Test")
    player.until(lambda: background.run.level == bench.level and background.clock > 0)


def test_the_coach_drops_a_question_that_has_been_answered(player, tmp_path):
    level = load_level("moved").but(moved_by=(0, 0), par={"flights": 22, "time": 1}, references=())
    (path := tmp_path / "lesson.json").write_text(level_text(level))
    player.play(path, settings=level.opening_settings.changed({"controller": "pilot"}), seed=1)
    session = player.screen.session
    player.until(lambda: session.revealed, 0.25)
    assert LessonCoach(session, print, None).message([], False).text.startswith("That worked. Keep evolving")


def test_the_first_lesson_shows_the_walls_move(player):
    player.play("moved")
    player.until(lambda: player.screen.meeting, 0)
    while player.screen.share < 1:
        player.send("on_update", 0.25)
    player.until(lambda: player.screen.meeting, 0)
    for _ in range(40):
        player.send("on_update", 0.25)
    assert player.reads("The pilot looks, and")
    assert player.reads("same thrusts as ever, and fails")
    player.click("On to the lesson")
    assert isinstance(player.screen, PlayScreen)
    player.press("n", "n", "s")
    player.settle()
    player.click("Controller: pilot")
    player.settle()
    assert player.run.generation == 1 and player.run.first_arrival.flights <= player.run.level.par.flights
