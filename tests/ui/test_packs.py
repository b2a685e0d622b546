import json
import shutil
from pathlib import Path

from smartrockets import load_level
from smartrockets.game.stars import goals
from smartrockets.level import library
from smartrockets.level.sharing import share
from tests.helpers import ENDS, level_with
from tests.packs.making import write_folder, write_zip

EASY = json.dumps(ENDS | {"target": {"center": [200, 360], "radius": 60}})
CLASS = {
    "top/10_last.json": json.dumps(ENDS | {"par": {"time": 9}}),
    "top/2_broken.json": "{]",
    "top/1_first.json": EASY,
    "top/pack.json": '{"name": "Week 1", "author": "Ann"}',
}


def drop(player, path):
    player.send("on_file_drop", 0, 0, [str(path)])


def test_a_dropped_zip_is_a_chapter_with_stars_and_a_next_level(player):
    player.title()
    drop(player, write_zip("class", CLASS).absolute())
    player.until(lambda: player.reads("0 of 3 stars"))
    assert all(map(player.reads, ("Week 1", "By Ann", "not valid JSON")))
    player.click("1_first")
    player.press("u")
    player.until(lambda: player.reads("Arrived!"))
    player.click("Next level")
    assert player.screen.session.level.name == "10_last"
    player.press("escape")
    assert player.screen.chapter.title == "Week 1"
    player.until(lambda: player.reads("1 of 3 stars"))


def test_a_kept_pack_outlives_its_zip_and_is_listed_once(player):
    player.title()
    drop(player, path := write_zip("class", CLASS))
    player.click("Keep this pack")
    path.unlink()
    assert "Export pack…" in player.ui.controls and "Keep this pack" not in player.ui.controls
    assert [pack.name for pack in player.app.services.catalog.packs()].count("Week 1") == 1
    assert load_level("week 1/10_last").par.time == 9


def test_a_zip_that_does_not_open_says_why_and_harms_nothing(player, home):
    write_folder(home / "levels", {"torn.zip": "PK"})
    player.levels()
    player.open_chapter("Torn")
    assert player.reads("torn.zip: not a zip")
    drop(player, home / "levels/torn.zip")
    assert len(player.navigator.screens) == 1


def test_editing_a_level_of_a_zip_saves_a_copy(player, home):
    before = (path := write_zip("class", CLASS)).read_bytes()
    player.play("class.zip/1_first")
    document = player.screen.session.document
    document.commit(document.level.but(flight_time=3))
    assert document.save() == home / "levels/1_first-copy.json" and path.read_bytes() == before


def test_your_levels_export_as_a_pack(player, home):
    write_folder(home / "levels", {"b.json": EASY, "a.json": EASY})
    player.levels()
    player.open_chapter("Your levels")
    player.click("Export pack…")
    player.fill("Pack name", "Caves")
    player.click("Export")
    pack = library.find_pack(home / "exports/caves.zip")
    assert (pack.name, [path.stem for path in pack.levels]) == ("Caves", ["a", "b"])


def test_the_list_scrolls_to_the_chosen_chapter(player, home):
    write_folder(home / "levels", {f"week {number}/a.json": EASY for number in range(30)})
    player.levels()
    player.press("pageup")
    player.frame()
    assert player.screen.chapter.title == "Week 29" and player.ui.controls["Week 29"].bottom < 680


def test_a_level_is_copied_and_pasted_on_both_screens(player):
    player.levels()
    player.ui.clipboard.copy("")  # it outlasts a test
    player.press("ctrl+v")
    assert player.reads("First copy a level")
    player.send("on_mouse_scroll", *player.pixel(100 + 300j), 0, -3)
    player.click("First steps")
    player.send("on_mouse_motion", *player.pixel(player.find("wall")), 0, 0)
    player.press("ctrl+c")
    assert player.ui.clipboard.paste() == share(load_level("wall"))
    player.ui.clipboard.copy(f"try this\n{share(level_with(name='Gift'))}!")
    player.press("ctrl+v")
    assert player.screen.session.level == load_level("gift")
    player.ui.clipboard.copy(share(load_level("cup"))[:-9])
    player.press("ctrl+v")
    assert player.reads("cut short")
    player.press("ctrl+c", "ctrl+v")
    assert [path.name for path in library.own_pack().levels] == ["gift.json"]


def test_stars_and_the_last_level_of_the_first_release_carry_over(player, home):
    shutil.copytree(Path(__file__).parents[1] / "fixtures/format-1", home, dirs_exist_ok=True)
    stored = json.loads((home / "preferences.json").read_bytes())
    (home / "preferences.json").write_text(json.dumps(stored | {"last_level": "/opt/old/levels/spiral.json"}))
    player.app.begin()
    player.levels()
    assert player.screen.chapter.title == "Traps"
    player.until(lambda: player.reads("First steps 3 of 9 stars"))
    player.play("wall")
    assert player.run.settings.elitism == 0.2


def test_level_select_opens_with_its_stars_and_reads_and_draws_its_levels_later(player):
    player.levels()
    player.send("on_draw")
    levels = player.app.services.catalog.journey.levels
    assert f"0 of {3 * len(levels)}" in player.ui.paint.texts
    assert all(all(goals(load_level(path))) for path in levels)
    assert len(player.screen.unread) == 2
    player.frame()
    assert [each.drawn for each in player.screen._thumbnails.values()][:2] == [True, False]


def test_back_returns_to_the_page_that_was_left_or_follows_the_player_along_the_path(player):
    player.levels()
    player.click("Wildwood")
    player.send("on_mouse_scroll", *player.pixel(100 + 300j), 0, -5)
    player.frame()
    scrolled = player.ui.scrolls["chapters"]
    for control in ("Lesson beside lottery", "Next up", "New level"):
        player.click(control)
        player.press("escape")
        assert (player.screen.chapter.title, player.ui.scrolls["chapters"]) == ("Wildwood", scrolled)
    player.click("lottery")
    player.play("slingshot")
    player.press("escape")
    assert player.screen.chapter.title == "The Forge"


def test_a_chapter_tells_its_log_in_level_select_and_as_it_opens(player):
    player.levels()
    chapters = player.app.services.catalog.journey.mission_chapters
    for index, chapter in enumerate(chapters):
        player.screen.chosen = index
        assert chapter.log and player.reads(chapter.log)
    longest = max(chapters, key=lambda chapter: len(chapter.log))
    player.play(longest.levels[1])
    assert not player.reads("Flight log")
    player.play(longest.levels[0])
    assert player.reads(longest.log)
    player.click("Launch")
    assert not player.reads("Flight log")
