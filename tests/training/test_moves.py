"""The breeder's moves, and the record from which a run grows again."""

import numpy as np
import pytest

from smartrockets import Settings, fly, load_level, load_run, regrow, save_run, train
from smartrockets.errors import InputError
from smartrockets.game.stars import why_no_stars
from tests.helpers import ROOT, level_with, outcome_of, steady

CLASSIC = Settings(population=30)
PATHFINDER = Settings.preset("pathfinder").changed({"population": 30})
BOTH = pytest.mark.parametrize("settings", [CLASSIC, PATHFINDER], ids=["classic", "pathfinder"])


@BOTH
def test_every_child_of_a_pick_has_the_genes_of_the_pair(settings):
    run = train("wall", settings.changed({"mutation": 0}), seed=1, generations=1)
    pair = run.latest.brood.genomes[[4, 9]]
    run.pick(9, 4)
    run.step()
    from_each = (run.latest.brood.genomes[:, None] == pair).all(axis=3)
    assert len(from_each) == 30 and from_each.any(axis=1).all()
    assert from_each.any(axis=2).all(axis=1).sum() >= 28 and from_each.all(axis=2).any(axis=0).all()


@BOTH
def test_the_culled_have_no_children(settings):
    run = train("wall", settings.changed({"mutation": 0, "crossover": "none"}), seed=1, generations=1)
    best, genomes = run.latest.scores.order[:25], run.latest.brood.genomes
    run.cull(best)
    assert len(run.latest.flights) == 5 and run.tally.flights == 30
    for _ in range(3):
        run.step()
    assert len(run.latest.flights) == 30
    assert not (run.latest.brood.genomes[:, None] == genomes[best]).all(axis=(2, 3)).any()


@BOTH
def test_a_bend_changes_one_gene_and_costs_one_flight(settings):
    run = train("wall", settings, seed=1, generations=2)
    before = run.snapshot()
    run.bend(3, 0, (0, 2))
    changed = (run.latest.brood.genomes != before.latest.brood.genomes).any(axis=2)
    assert np.argwhere(changed).tolist() == [[3, 0]] and run.latest.brood.genomes[3, 0].tolist() == [0, 1, 1]
    assert np.array_equal(run.latest.flights.last, fly("wall", run.latest.brood.genomes).last)
    assert run.tally.flights == 61


@pytest.mark.parametrize(
    ("move", "message"),
    [
        (lambda run: run.pick(1, 1), "different"),
        (lambda run: run.pick(1, 30), "no rocket 30"),
        (lambda run: run.cull([]), "at least one"),
        (lambda run: run.cull(range(29)), "leave at least two"),
        (lambda run: run.bend(0, 32, (1, 0)), "no gene 32"),
        (lambda run: run.bend(-1, 0, (1, 0)), "greater than or equal"),
        (lambda run: run.bend(0, 0, (np.nan, 0)), "finite"),
    ],
)
def test_a_wrong_move_is_refused_and_leaves_no_trace(move, message):
    run = train("wall", CLASSIC, seed=1, generations=1)
    with pytest.raises(ValueError, match=message):
        move(run)
    assert not run.changes and not run.history.marks and len(run.latest.flights) == 30


def test_an_optimiser_that_does_not_breed_takes_no_moves():
    with pytest.raises(InputError, match="es does not"):
        train("wall", CLASSIC.changed({"optimiser": "es"}), generations=1).pick(0, 1)


def meddle(run, rng):
    count = len(run.latest.flights)
    match rng.integers(7):
        case 0:
            run.pick(*rng.permutation(count)[:2])
        case 1 if count > 2:
            run.cull(rng.permutation(count)[: count // 2])
        case 2:
            run.bend(rng.integers(count), rng.integers(4), tuple(rng.normal(size=2)))
        case 3:
            run.adopt(steady(run.level, 0, 1)[0])
        case 4:
            run.change(
                settings=[CLASSIC, PATHFINDER][rng.integers(2)].changed({"genes": rng.choice([0, 9]).item()})
            )
        case 5:
            run.change(settings=run.settings.changed({"niches": not run.settings.niches}))


@pytest.mark.parametrize("seed", range(4))
def test_a_run_grows_again_exactly_after_any_changes_and_saves(seed):
    rng = np.random.default_rng(seed)
    run = train("wall", [CLASSIC, PATHFINDER][seed % 2], seed=seed, generations=1)
    for _ in range(40):
        meddle(run, rng)
        if rng.random() < 0.2:
            save_run(run, "a.run")
            run = load_run("a.run")
        if rng.random() < 0.5:
            run.step()
    again = regrow(run)
    assert len(run.moves) > 5 and again.changes == run.changes
    assert outcome_of(again) == outcome_of(run) | {"steps_integrated": again.tally.steps_integrated}
    assert np.array_equal(again.latest.brood.genomes, run.latest.brood.genomes)
    assert np.array_equal(again.latest.brood.lines, run.latest.brood.lines)
    assert (
        np.array_equal(again.census, run.census)
        and again.champion.line.tolist() == run.champion.line.tolist()
    )


def test_a_change_undone_at_once_is_not_recorded_and_keeps_the_move_before_it():
    run = train("wall", CLASSIC, seed=1, generations=2)
    run.pick(0, 1)
    run.change(settings=PATHFINDER)
    run.change(settings=CLASSIC)
    assert [change.type for change in run.changes] == ["pick"] and run.pair_picked


def test_a_run_whose_level_changed_cannot_be_grown_again():
    run = train("wall", CLASSIC, seed=1, generations=2)
    run.change(level=load_level("cup"))
    with pytest.raises(InputError, match="level was changed"):
        regrow(run)


def test_the_settings_of_a_version_1_run_become_its_record():
    run = load_run(ROOT / "tests/fixtures/format-1/sample.run")
    assert [(change.after, change.settings.elitism) for change in run.changes] == [(6, 0.2)]


@pytest.mark.parametrize(
    ("keys", "free"),
    [({}, 3), ({"moves": 2}, 2), ({"adjustable": []}, 0), ({"adjustable": [], "moves": 1}, 1)],
)
def test_only_the_moves_that_a_level_gives_keep_the_stars(keys, free):
    run = train(level_with(**keys), seed=1, generations=1)
    for made in range(1, 4):
        run.cull([0])
        assert bool(why_no_stars(run)) == (made > free)
