import numpy as np
import pytest

from smartrockets.demos.board import HEIGHT, Board
from smartrockets.demos.dots import DotsRun, DotsSettings
from smartrockets.demos.text import TextRun
from smartrockets.errors import InputError

IMPROVED = DotsSettings.preset("improved")


def evolved(run, generations, until=lambda run: run.finished):
    while run.generation < generations and not until(run):
        run.step()
    return run


def test_text_fitness_is_the_share_of_matching_characters():
    run = TextRun("Hey")
    scores = run.score(np.array([[run.alphabet.index(c) for c in word] for word in ("Hat", "Hey", "Hex")]))
    assert scores.fitness == pytest.approx([1 / 3, 1, 2 / 3])
    assert scores.weight[1] / scores.weight[2] == pytest.approx(scores.weight[2] / scores.weight[0])


@pytest.mark.parametrize(
    "phrase", ["To be or not to be.", "x", " ", "Déjà vu,\u00a0Привет 日本語 👩‍🚀", "ab c" * 30]
)
def test_any_printable_phrase_is_matched(phrase):
    assert evolved(TextRun(phrase, seed=1), 5000).result == phrase


@pytest.mark.parametrize("phrase", ["", "x" * 501, "two\nlines", "\x1b[31m"])
def test_other_phrases_get_a_message(phrase):
    with pytest.raises(InputError, match="phrase"):
        TextRun(phrase)


def test_dots_are_scored_by_moves_or_by_distance():
    run, left, up, wait = DotsRun(), 0, 1, 4
    genomes = np.array([[left] * 250, [wait] * 190 + [left] * 60, [left] * 59 + [wait] * 191, [up] * 250])
    assert run.score(genomes).fitness == pytest.approx(
        [1e4 / 60**2, 1e4 / 250**2, 1 / 6**2, 1 / (65**2 + 39**2)]
    )
    assert run.board.shortest == 60


def test_each_generation_is_the_best_dot_and_mutated_copies_of_it():
    run = evolved(DotsRun(seed=1), 1)
    best = run.best
    genomes = evolved(run, 2).brood.genomes
    assert genomes.shape == (800, 250) and np.array_equal(genomes[0], best)
    assert (genomes[1:] != best).mean() == pytest.approx(0.1 * 4 / 5, abs=0.003)


def test_walls_block_moves_and_diagonals_do_not_slip_between_them():
    board = Board(walls=frozenset({(69, 40), (70, 41)}), diagonal=True)
    assert [divmod(cell, HEIGHT) for cell in board.leads_to[board.home, [0, 5, 8]].tolist()] == [
        (70, 40),
        (70, 40),
        (69, 39),
    ]


def test_improved_dots_find_nearly_the_shortest_way_off_the_row():
    run = evolved(
        DotsRun(IMPROVED, 1, Board(goal=(12, 70))),
        1000,
        lambda run: run.solved and run.result <= 1.05 * run.board.shortest,
    )
    assert run.board.shortest <= run.result <= 1.05 * run.board.shortest


@pytest.mark.parametrize("route", [True, False])
def test_dots_get_round_a_cup_only_by_the_route(route):
    settings = IMPROVED.changed({"walls": "cup", "route": route})
    assert [evolved(DotsRun(settings, seed), 60, lambda run: run.solved).solved for seed in range(4)] == [
        route
    ] * 4


def test_dots_carry_on_when_the_board_or_the_moves_change():
    run = evolved(DotsRun(IMPROVED, 1), 20)
    run.change(board=Board(goal=(110, 10)))
    assert not run.solved
    run.change(settings=DotsSettings())
    assert evolved(run, 80).solved and run.brood.genomes.max() == 4
    for wrong in ({"goal": (70, 41)}, {"radius": 2.9}, {"goal": (120, 0)}):
        with pytest.raises(InputError):
            Board(**wrong)
