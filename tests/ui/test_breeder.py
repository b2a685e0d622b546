"""Being the breeder, and the pictures of evolution."""

import json
from pathlib import Path

import numpy as np
from arcade import key

from smartrockets import Settings, load_level, save_level
from smartrockets.game.stars import why_no_stars
from smartrockets.ui.panels.breeding.tools import BendTool, PickTool
from smartrockets.ui.screens.breeder import BreederScreen
from tests.ui.test_play import press_and_settle


def open_breeder(player, tool):
    player.press("p")
    player.until(lambda: player.screen.tool, 0)
    player.press(tool)
    return player.screen.run


def on_screen(player, point):
    return player.screen.stage.camera.to_screen(complex(point))


def lasso(player, *corners):
    points = [player.pixel(on_screen(player, corner)) for corner in corners]
    player.send("on_mouse_press", *points[0], 1, 0)
    for point in points[1:]:
        player.send("on_mouse_drag", *point, 0, 0, 1, 0)
        player.frame(0)
    player.send("on_mouse_release", *points[-1], 1, 0)


def test_two_clicks_pick_the_parents_of_the_next_generation(player):
    player.play("pedigree")
    assert player.reads("Breed · 3")
    ends = open_breeder(player, "1").latest.flights.last
    highest = np.argsort(-ends.imag)[:2]
    for rocket in highest:
        player.click(on_screen(player, ends[rocket]))
    player.click("Breed these two")
    player.until(lambda: player.run.generation == 2)
    assert [move.parents for move in player.run.moves] == [tuple(highest)]
    assert player.reads("Breed · 2") and not why_no_stars(player.run)
    player.press("j")
    assert player.reads("You picked the parents")


def test_a_lasso_wins_weeds_and_a_move_too_many_is_asked_about(player):
    player.play("weeds")
    ends = open_breeder(player, "2").latest.flights.last
    lasso(player, 250 + 450j, 900 + 450j, 900 + 719j, 250 + 719j)
    player.click("Keep only these")
    player.until(lambda: player.screen.tool, 0)
    upper = ends[(ends.real > 250) & (ends.imag > 450)]
    assert np.array_equal(player.screen.run.latest.flights.last, upper) and len(upper) >= 2
    assert player.reads("You have no moves left")
    player.press("p", "u")
    player.settle()
    assert player.run.champion.arrived and not why_no_stars(player.run)
    open_breeder(player, "2")
    lasso(player, 1000 + 1j, 1279 + 1j, 1279 + 719j, 1000 + 719j)
    player.click("Cull these")
    assert player.reads("used this lesson's moves") and len(player.screen.run.moves) == 1
    player.click("Move anyway")
    player.until(lambda: player.screen.tool, 0)
    assert why_no_stars(player.screen.run)


def test_dragging_an_arrow_shows_the_bent_flight_and_costs_nothing_until_it_is_kept(player):
    player.play("surgeon")
    run = open_breeder(player, "3")
    best = run.latest.scores.order[0]
    x, y, throttle = run.latest.brood.genomes[best, 4]
    tail = on_screen(player, run.latest.flights.states[4, best, 0])
    player.drag(tail + (20 + 58 * throttle) * complex(x, -y), tail + 200)
    assert player.reads("With gene 5 bent") and not player.screen.run.moves
    player.click("Carry on")
    assert player.reads("Make the move?")
    player.press("enter")
    player.until(lambda: player.screen.tool, 0)
    assert np.allclose(player.screen.run.latest.brood.genomes[best, 4], [1, 0, 1], atol=0.02)


def test_surgeon_states_its_stars_and_asks_before_a_bend_is_lost(player):
    player.play("surgeon")
    assert player.reads("fly it in 4.45 s")
    press_and_settle(player, "t")
    assert player.reads("Turbo stopped")
    open_breeder(player, "3")
    assert not player.reads("Turbo stopped")
    tails, tips = (
        np.array([on_screen(player, each) for each in ends]) for ends in player.screen.tool._arrows()
    )
    assert np.abs(tips - tails).min() > 25
    for answer, moves in (("Drop it", 0), ("Keep this bend", 1)):
        player.drag(tips[4], tails[4] + 90)
        player.drag(tips[10], tails[10] + 90)
        assert player.reads("Keep the bend that you tried?")
        player.click(answer)
        player.until(lambda: player.screen.tool, 0)
        assert [move.gene for move in player.screen.run.moves] == [
            4
        ] * moves and not player.screen.tool.offers()


def test_a_bend_that_arrives_says_to_carry_on(player):
    near = {"version": 1, "name": "Near", "start": [100, 360], "flight_time": 1, "moves": 20}
    near |= {"target": {"center": [260, 360], "radius": 30}, "settings": {"population": 2}}
    Path("near.json").write_text(json.dumps(near))
    player.play("near.json", seed=1)
    run = open_breeder(player, "3")
    assert player.reads("Drag an arrow")
    for gene in range(run.controller.length):
        player.screen.tool._drag(gene, 1 + 0j)
        player.click("Keep this bend")
        player.until(lambda: player.screen.tool, 0)
        if player.screen.run.champion.arrived:
            break
    assert player.reads("It arrives, in ") and player.reads("s! Carry on")


def test_an_optimiser_that_does_not_breed_has_no_breeder(player):
    player.play("wall", settings=Settings(optimiser="es"))
    player.press("p")
    assert not isinstance(player.screen, BreederScreen) and player.reads("which es does not do")


def watch_until_generation(player, generation):
    """With no frames drawn, which is far quicker."""
    for _ in range(100):
        if player.run.generation == generation:
            return
        player.send("on_update", 0.25)
        if player.screen.session.background.busy:
            player.settle()
    raise AssertionError("waited in vain")


def test_the_breeder_opens_on_bend_where_the_rockets_are_all_alike(player):
    save_level(load_level("surgeon").but(tool="pick"), "frozen.json")
    player.play("frozen.json")
    for skips, tool in ((0, PickTool), (10, BendTool)):
        press_and_settle(player, *["shift+n"] * skips, "p")
        player.until(lambda: player.screen.tool, 0)
        assert isinstance(player.screen.tool, tool)
        player.press("p")


def test_the_first_lesson_shows_the_breeding_once_and_the_flight_waits(player):
    player.play("open", seed=1)
    watch_until_generation(player, 2)
    player.frame(1)
    assert player.reads("The wheel picks parents") and player.screen.session.background.clock == 0
    player.click("Skip")
    watch_until_generation(player, 3)
    assert not player.screen.breeding.showing


def test_a_shared_stretch_is_hurried_unless_that_is_switched_off(player):
    player.play("labyrinth", settings=Settings.preset("pathfinder"), seed=1)
    for _ in range(5):
        player.press("n")
        player.settle()
    background = player.screen.session.background
    player.frame(0.1)
    assert background.clock == 36 and player.reads("Shared stretch") and player.reads("Frontier")
    player.press("v")
    player.click("Hurry through shared flight")
    player.frame(0.1)
    assert background.clock == 42


def test_side_by_side_stops_at_its_verdict_and_takes_a_seed(player):
    player.play("open", settings=Settings(population=40), seed=1)
    player.press("d")
    player.fill("Seed", "x")
    assert player.reads("expected a whole number")
    player.fill("Seed", "12")
    player.press("h", "u")
    player.settle()
    pair = player.screen.background.run
    assert [run.seed for run in pair.runs] == [12, 12] and player.reads("One seed can be luck")
    player.press("n")
    player.settle()
    assert player.screen.background.run is pair
    player.click("Keep going")
    player.press("n")
    player.settle()
    assert player.screen.background.run.generation == pair.generation + 1


def test_an_arrival_by_hand_earns_a_medal_and_no_star(player):
    player.play("surgeon")
    player.press("f")
    player.send("on_key_press", key.RIGHT, 0)
    player.until(lambda: player.screen.over, 0.25)
    player.send("on_key_release", key.RIGHT, 0)
    assert player.reads("A gold medal!")
    player.press("escape")
    assert not any(player.screen.session.memory.stars)
    player.levels()
    assert player.reads("Gold by hand")


def test_the_breeder_opens_with_the_tool_that_the_lesson_is_about(player):
    player.play("weeds")
    player.press("p")
    player.until(lambda: player.screen.tool, 0)
    assert player.reads("Draw a lasso")


def test_a_lasso_can_begin_outside_the_level(player):
    player.play("weeds")
    ends = open_breeder(player, "2").latest.flights.last
    lasso(player, -30 + 300j, -30 + 700j, 50 + 700j, 50 + 300j, -30 + 300j)
    caught = np.count_nonzero((ends.real < 50) & (ends.imag > 300) & (ends.imag < 700))
    assert caught and player.reads(f"{caught} of 200 caught")


def test_a_swarm_whose_arrivals_were_culled_is_not_said_to_arrive(player):
    near = {"version": 1, "name": "Near", "start": [100, 360], "flight_time": 1, "moves": 20}
    Path("near.json").write_text(json.dumps(near | {"target": {"center": [170, 360], "radius": 30}}))
    player.play("near.json", seed=1)
    assert open_breeder(player, "2").latest.flights.arrived.any()
    lasso(player, 1 + 100j, 110 + 100j, 110 + 600j, 1 + 600j)
    player.click("Keep only these")
    player.until(lambda: player.screen.tool, 0)
    run = player.screen.run
    assert run.moves and not run.latest.flights.arrived.any() and not player.reads("It arrives")
