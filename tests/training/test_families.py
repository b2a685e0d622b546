"""Families, lines of descent and the census."""

import numpy as np
import pytest

from smartrockets import Run, Settings, train
from smartrockets.evolution.families import FIRST_FAMILIES, ancestors, blank_lines, colors_of
from smartrockets.training.census import MOST_ROWS, NO_CENSUS, counted


def test_a_child_is_of_its_first_parents_family_unless_it_founds_one():
    run = train("wall", Settings(population=40), seed=2, generations=1)
    assert np.bincount(colors_of(run.latest.brood.lines)).tolist() == [5] * FIRST_FAMILIES
    for _ in range(25):
        last = run.latest.brood.lines[:, 0]
        run.step()
        brood = run.latest.brood
        own, parents = brood.lines[:, 0], last[brood.parents[:, 0]]
        assert np.count_nonzero(own["family"] != parents["family"]) <= 1
        assert np.array_equal(own[: brood.elites], parents[: brood.elites])
        assert np.array_equal(brood.lines[brood.elites :, 1], parents[brood.elites :])


def test_a_child_of_a_niche_descends_from_the_rocket_that_won_it():
    run = Run("maze", Settings(population=40, regrow=True, niches=True), seed=1)
    born, from_elders = {}, 0
    for _ in range(12):
        run.step()
        brood = run.latest.brood
        for genome, line, origins, parents in zip(brood.genomes, brood.lines, brood.origins, brood.parents):
            born.setdefault(line[0].tobytes(), []).append(genome)
            if parents[0] < -1 and (kept := origins == 0).any():
                from_elders += 1
                assert any(np.array_equal(each[kept], genome[kept]) for each in born[line[1].tobytes()])
    assert from_elders > 20


def test_families_keep_rising_after_the_first_has_taken_over():
    run = train("wall", Settings(population=50), seed=1, generations=150)
    leaders = run.census["families"].argmax(axis=1)[50:]
    assert len(set(leaders.tolist())) >= 3
    line = ancestors(run.champion.line)
    assert line["born"][0] == run.champion.generation and line["born"][-1] == 1
    assert (np.diff(line["born"]) < 0).all()


def test_the_spread_of_end_points_shows_a_trap_that_diversity_hides():
    run = train("backtrack", Settings(route=False), seed=1, generations=40)
    ends = run.latest.flights.end
    assert run.census["end_spread"][-1] == pytest.approx(np.sqrt(ends.var(axis=0).sum()), rel=1e-5)
    assert run.history.rows["diversity"][-1] > 0.6 and run.census["end_spread"][-1] < 100


def test_the_census_of_a_long_run_is_bounded_and_spans_it():
    census, lines, ends = NO_CENSUS, blank_lines(2), np.array([0, 2j])
    for generation in range(1, 3 * MOST_ROWS + 1):
        census = counted(census, generation, lines, ends)
        assert len(census) <= MOST_ROWS + 1 and census["generation"][-1] == generation
    assert census["generation"][:-1].tolist() == list(range(1, 3 * MOST_ROWS, 4))
