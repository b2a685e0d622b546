from pathlib import Path

from smartrockets import Settings, load_level, load_plugin, save_flight, save_level
from smartrockets.game import questions
from smartrockets.game.plugin_reloading import PluginReloader
from smartrockets.ui.screens import experiment
from tests.helpers import level_with, steady

PLUGIN = """\
from smartrockets import register

@register.fitness("height")
def height(level, flights):
    return {}
"""


def with_plugin(player, answer):
    Path("mine.py").write_text(PLUGIN.format(answer))
    load_plugin("mine.py")
    services = player.app.services
    services.plugins = PluginReloader(services.notices)


def mend(player):
    Path("mine.py").write_text(PLUGIN.format("-flights.end[:, 1]"))
    player.until(lambda: player.reads("Reloaded mine.py"), 0.2)
    player.press("space", "n")
    player.until(lambda: player.run and player.run.history.rows["best_fitness"][-1] < 0, 0.25)


def test_a_plugin_is_in_the_menu_and_its_fault_pauses_the_run_until_it_is_mended(player):
    with_plugin(player, "1 / 0")
    save_level(level_with(), "a.json")
    player.play("a.json", seed=7)
    player.press("s")
    player.tab_to("Fitness: height")
    player.press("enter", "n")
    player.until(lambda: player.reads("mine.py, line 5: ZeroDivisionError"))
    assert player.screen.session.controls.paused and player.run.generation == 1
    mend(player)
    assert player.run.settings.fitness == "height" and player.run.generation > 1


def test_a_plugin_that_fails_at_once_can_be_mended_too(player):
    with_plugin(player, "None")
    player.play("wall", settings=Settings(fitness="height"))
    player.until(lambda: player.reads("returned None"))
    mend(player)


def test_one_click_tells_whether_elitism_helps(player, home, monkeypatch):
    monkeypatch.setattr(experiment, "SEEDS", 6)
    monkeypatch.setattr(experiment, "usual_flights", lambda settings: 1000)
    player.play("wall", seed=7)
    player.press("v")
    player.click("Does it help?")
    player.until(lambda: player.reads("to tell elitism 5% from elitism 0%") or player.reads("Neither"))
    player.click("Does regrow help?")
    player.until(
        lambda: player.reads("Regrow on arrives in fewer flights") and not player.screen.inquiry.running
    )
    player.click("Export (PNG and CSV)")
    player.settle()
    assert sorted(path.suffix for path in (home / "exports").iterdir()) == [".csv", ".png"]


def test_no_question_is_asked_about_a_setting_that_is_not_used():
    asked = {question.setting for question in questions.questions(Settings(optimiser="cma"))}
    assert asked == {"population", "optimiser", "route"}


def test_a_recorded_flight_is_raced_when_it_is_dropped(player):
    save_flight(level := load_level("open"), steady(level, 1, 0)[0], "a.flight", "My agent")
    player.title()
    player.send("on_file_drop", 0, 0, ["a.flight"])
    assert player.reads("My agent")
