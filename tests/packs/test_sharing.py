import textwrap

import pytest

from smartrockets import LevelError, load_level
from smartrockets.level import library, sharing
from smartrockets.level.sharing import share, shared_level
from tests.helpers import level_with

SENT = "rockets1=ePkRSeZfw2G9x+FtGTmpCgov9m9/sX29kg7d3BNbCwCT9y4V="
"""A line that someone may already have. It must always open."""


def test_every_lesson_survives_and_fits_in_a_chat_message():
    for path in library.lessons().levels:
        level = load_level(path)
        assert shared_level(line := share(level)) == level and len(line) < 2000


def test_a_line_already_sent_opens():
    assert load_level(SENT) == level_with(name="Höhle  迷路")


@pytest.mark.parametrize(
    "carry",
    [
        lambda line: f"Try this: {line} it is hard!",
        lambda line: f"`{line}`\nand {SENT}",
        lambda line: "\r\n> ".join(textwrap.wrap("look " + line, 9)),
        lambda line: "\u200b".join(textwrap.wrap(line, 30)),
        lambda line: line.removesuffix("=") + " thanks",
    ],
)
def test_wrapping_and_other_words_do_no_harm(carry):
    level = load_level("cup")
    assert load_level(carry(share(level))) == level


def test_a_line_cut_short_or_changed_says_so():
    line = share(load_level("cup"))
    for length in range(len("rockets1="), len(line) - 3):
        with pytest.raises(LevelError, match="cut short"):
            load_level(line[:length])
    for text, message in (
        (line[:60] + line[70:], "changed or missing"),
        (line.replace("rockets1", "rockets2"), "newer"),
        ("hello", "begins with"),
    ):
        with pytest.raises(LevelError, match=message):
            shared_level(text)


def test_unpacking_stops_at_the_limit(monkeypatch):
    monkeypatch.setattr(sharing, "level_text", lambda level: "x" * 3_000_000)
    with pytest.raises(LevelError, match="limit of 2 MB"):
        shared_level(share(None))


def test_a_level_pasted_twice_is_kept_once(home):
    level = level_with(name="../Pack")
    assert library.keep(level) == library.keep(level) == home / "levels/pack.json"
    assert library.keep(level.but(flight_time=9)) == home / "levels/pack-2.json"
