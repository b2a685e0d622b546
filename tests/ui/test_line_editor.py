import pytest

from smartrockets.ui.line_editor import LONGEST, LineEditor

FAMILY = "👩\u200d👩\u200d👧"


def marked(line):
    """The text with its selection in brackets, or a bar at the caret."""
    start, stop = line.span
    return line.text[:start] + (f"[{line.selected}]" if line.selected else "|") + line.text[stop:]


def at_bar(text):
    line = LineEditor(text.replace("|", ""))
    line.place(text.index("|"))
    return line


@pytest.mark.parametrize(
    ("before", "reach", "moved", "selected", "deleted"),
    [
        ("ab|c", "left", "a|bc", "a[b]c", "a|c"),
        ("|abc", "left", "|abc", "|abc", "|abc"),
        ("abc|", "right", "abc|", "abc|", "abc|"),
        ("cafe\u0301|", "left", "caf|e\u0301", "caf[e\u0301]", "caf|"),
        (f"|{FAMILY}!", "right", f"{FAMILY}|!", f"[{FAMILY}]!", "|!"),
        ("mind the  |gap", "word left", "mind |the  gap", "mind [the  ]gap", "mind |gap"),
        ("x|, 0.05 y", "word right", "x, 0.05| y", "x[, 0.05] y", "x| y"),
        ("एक भूलभुलैया|", "word left", "एक |भूलभुलैया", "एक [भूलभुलैया]", "एक |"),
        ("ab|cd", "start", "|abcd", "[ab]cd", "|cd"),
        ("ab|cd", "end", "abcd|", "ab[cd]", "ab|"),
    ],
)
def test_each_reach_moves_selects_and_deletes(before, reach, moved, selected, deleted):
    lines = [at_bar(before) for _ in range(3)]
    lines[0].move(reach)
    lines[1].move(reach, select=True)
    lines[2].delete(reach)
    assert list(map(marked, lines)) == [moved, selected, deleted]


@pytest.mark.parametrize(("reach", "after"), [("left", "mind |the gap"), ("right", "mind the| gap")])
def test_an_arrow_leaves_a_selection_at_its_end(reach, after):
    line = LineEditor("mind the gap")
    line.select_word(6)
    assert marked(line) == "mind [the] gap"
    line.move(reach)
    assert marked(line) == after


def test_what_is_pasted_becomes_one_line_and_never_pushes_text_out():
    line = at_bar("a|z")
    line.insert("one\r\ntwo\tthree\n")
    assert marked(line) == "aone two three|z"
    line.insert("x" * LONGEST)
    assert len(line.text) == LONGEST and line.text.endswith("xz")
