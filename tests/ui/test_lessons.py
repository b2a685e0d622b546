"""A lesson as it is played: get ready, launch, compare, and try again."""

import pytest

from smartrockets import Settings, load_level, train
from smartrockets.store.saved_runs import saved_runs
from tests.ui.test_play import press_and_settle


def test_nothing_counts_until_the_launch(player):
    player.play("open")
    session = player.screen.session
    player.click("Selection: best")
    assert player.reads("Only the best few")
    player.fill("Population value", "2000")
    player.settle()
    for _ in range(6):
        player.send("on_update", 0.25)
        session.background.clock += 200
    assert (player.run.generation, len(player.run.latest.flights), session.revealed) == (1, 2000, None)
    assert not player.run.changes and not saved_runs() and session.last_try is None
    player.click("Launch")
    player.until(lambda: player.run.generation == 2, 0.25)
    assert player.screen.frame.page == "" and player.run.seed == load_level("open").usual_seed


@pytest.mark.parametrize("name", ["wall", "surgeon", "traffic"])
def test_a_waiting_lesson_shows_where_its_own_settings_lead(player, name):
    player.play(name)
    session, swarm = player.screen.session, player.screen.swarm
    untouched = train(name, seed=session.seed, generations=10)
    assert (swarm.run.latest.flights.last == untouched.latest.flights.last).all()
    for _ in range(40):
        player.send("on_update", 0.25)
    assert player.reads("If you") and player.reads("generation 10") and swarm.run.generation == 10
    assert not any(session.memory.stars) and not saved_runs() and player.screen.frame.page != "Result"
    player.click("Launch")
    player.settle()
    assert (swarm.run.generation, swarm.run.seed) == (1, untouched.seed) and not player.reads("If you")


def test_a_change_takes_the_place_of_the_preview_until_it_is_undone(player):
    player.play("cup")
    player.press("i")
    assert player.screen.inspection.generation == 10
    player.press("s")
    for generation in (1, 10):
        player.click("Regrow")
        player.settle()
        assert player.screen.swarm.run.generation == generation and player.screen.inspection is None
        assert player.reads("If you change nothing") == (generation == 10)


def test_the_last_try_has_the_time_of_its_card_and_of_the_record(player):
    player.play("wall")
    press_and_settle(player, "t")
    press_and_settle(player, "shift+n")
    press_and_settle(player, "n")
    session, time = player.screen.session, player.run.champion.time
    session.get_ready()
    player.settle()
    assert player.app.services.progress.get(session.memory.progress_key).time == time
    assert player.reads(f"{time:.2f} s")


def test_a_continued_run_is_not_compared_with_itself(player):
    player.play("open", seed=1)
    press_and_settle(player, "shift+n", "escape")
    player.click("Continue")
    player.settle()
    assert all(measure.before is None for measure in player.screen._result.card.result.measures)


def test_a_second_try_has_the_same_luck_and_is_compared_with_the_first(player):
    player.play("cup")
    press_and_settle(player, "t")
    first = player.run
    assert first.generation == first.first_arrival.generation and player.reads("no more stars to win")
    player.await_result()
    player.click("Try other settings")
    player.settle()
    assert player.reads(f"had an arrival after {first.tally.flights:,} flights")
    player.click("Regrow")
    press_and_settle(player, "t")
    assert player.run.seed == first.seed and player.reads("Turbo stopped: every star is won")
    player.await_result()
    assert player.reads("You changed: regrow on.") and player.reads(f"not {first.tally.flights:,}")
    settled = player.run.generation
    player.press("c", "t")
    player.until(lambda: player.run.generation > settled + 2, 0)
    assert player.reads("your last try")


def test_the_card_hurries_on_to_a_third_star_that_is_open(player):
    player.play("open", settings=Settings(population=50, selection="best"))
    press_and_settle(player, "u")
    player.await_result()
    player.click("Hurry on to the third star")
    player.settle()
    assert all(player.screen.session.memory.stars)


def test_new_seeds_come_with_the_last_hint(player):
    player.play("cup")
    press_and_settle(player, "shift+r")
    assert player.run.seed == player.run.level.usual_seed and player.reads("the same luck")
    for label in ("Give me a hint", "Another hint", "Show the answer"):
        player.click(label)
    background = player.screen.session.background
    press_and_settle(player, "shift+r")
    assert player.screen.session.background is not background


def test_a_lost_try_is_explained_by_its_own_flights(player):
    player.play("handful")
    for population, words in ((500, "made only 5 generations"), (1000, "made only 2 generations")):
        player.fill("Population value", str(population))
        player.click("Launch")
        press_and_settle(player, "shift+n")
        player.until(lambda words=words: player.reads(words), 0)
        player.screen.session.get_ready()
        player.settle()
        assert not player.reads("made only")
