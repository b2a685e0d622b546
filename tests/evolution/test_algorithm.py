import itertools

import numpy as np
import pytest

from smartrockets import Settings
from smartrockets.errors import InputError
from smartrockets.evolution import Breeding, Evolution, IntegerGenes, Origin, RealGenes, Scores, operators
from smartrockets.flight.genes import ThrustGenes

KINDS = [RealGenes(-3, 5), IntegerGenes(7), ThrustGenes()]


def bred_once(settings, fitness=None):
    evolution = Evolution(RealGenes(), 40, settings, seed=1)
    first = evolution.ask()
    evolution.tell(first.sum(axis=1) if fitness is None else fitness)
    evolution.ask()
    return first, evolution.asked


def test_roulette_draws_in_proportion_to_fitness():
    scores = Scores.of([1, 0, 3, 6])
    drawn = operators.roulette(np.random.default_rng(0), scores, 50_000, Breeding())
    assert np.bincount(drawn.ravel()) / 100_000 == pytest.approx([0.1, 0, 0.3, 0.6], abs=0.005)
    assert 1 not in drawn


def test_a_tournament_of_two_follows_rank_alone():
    drawn = operators.tournament(
        np.random.default_rng(0), Scores.of([1, 1e9, 2]), 45_000, Breeding(tournament_size=2)
    )
    assert np.bincount(drawn.ravel()) / 90_000 == pytest.approx([1 / 9, 5 / 9, 3 / 9], abs=0.006)


def test_best_k_pairs_two_different_ones_of_the_best():
    drawn = operators.best(np.random.default_rng(0), Scores.of([5, 1, 9, 7]), 100, Breeding(best_k=2))
    assert {tuple(pair) for pair in drawn.tolist()} == {(2, 3), (3, 2)}


def test_elites_are_unchanged_at_full_mutation():
    first, brood = bred_once(Breeding(mutation=1, elitism=0.1))
    assert np.array_equal(brood.genomes[:20], first[np.argsort(-first.sum(axis=1))[:20]])
    assert not np.isin(brood.genomes[20:], first).any() and (brood.origins[:20] == Origin.FIRST_PARENT).all()


@pytest.mark.parametrize(
    ("share", "population", "elites"), [(0, 200, 0), (1e-6, 3, 1), (0.05, 200, 10), (1, 7, 7)]
)
def test_the_number_of_elites(share, population, elites):
    assert bred_once(Breeding(elitism=share, population=population))[1].elites == elites


@pytest.mark.parametrize("crossover", operators.CROSSOVERS)
def test_the_record_tells_where_each_gene_came_from(crossover):
    first, brood = bred_once(Breeding(crossover=crossover, mutation=0.1, elitism=0))
    for origin in (Origin.FIRST_PARENT, Origin.SECOND_PARENT):
        inherited = brood.origins == origin
        assert np.array_equal(brood.genomes[inherited], first[brood.parents[:, origin]][inherited])
    mutated = brood.origins == Origin.MUTATED
    assert not np.isin(brood.genomes[mutated], first).any()
    assert mutated.mean() == pytest.approx(0.1, abs=0.012)
    assert (brood.origins == Origin.SECOND_PARENT).mean() == pytest.approx(
        0.45 * (crossover != "none"), abs=0.05
    )


def test_one_point_crossover_switches_parent_once():
    _, brood = bred_once(Breeding(crossover="one_point", mutation=0, elitism=0))
    assert (np.count_nonzero(np.diff(brood.origins.astype(int)), axis=1) == 1).all()


@pytest.mark.parametrize(
    "fitness", [[0, 0, 0], [5, 5, 5], [1e-320, 0, 5e-324], [-3, -2, -1], [1e308, -1e308, 1e308]]
)
@pytest.mark.parametrize("selection", operators.SELECTIONS)
def test_awkward_fitness_still_breeds(fitness, selection):
    with np.errstate(over="raise", invalid="raise", divide="raise"):
        first, brood = bred_once(Breeding(population=3, selection=selection), fitness)
    assert np.array_equal(brood.genomes[0], first[np.argmax(fitness)])
    assert np.isfinite(brood.genomes).all()


@pytest.mark.parametrize("fitness", [[1, float("nan")], [1, float("inf")], [1, 2, 3]])
def test_unusable_fitness_is_refused(fitness):
    with pytest.raises(ValueError, match="fitness"):
        bred_once(Breeding(population=2), fitness)


@pytest.mark.parametrize("genes", KINDS)
def test_diversity_is_one_when_random_and_zero_when_alike(genes):
    genomes = genes.random(np.random.default_rng(0), (300, 30))
    assert genes.diversity(genomes) == pytest.approx(1, abs=0.03)
    assert genes.diversity(genomes[[5] * 300]) == 0


@pytest.mark.parametrize("genes", KINDS[:2])
def test_every_combination_of_operators_learns(genes):
    for names in itertools.product(operators.SELECTIONS, operators.CROSSOVERS, operators.MUTATIONS):
        settings = Breeding(
            population=41, mutation=0.1, selection=names[0], crossover=names[1], mutation_kind=names[2]
        )
        evolution = Evolution(genes, 8, settings, seed=2)
        for _ in range(60):
            evolution.tell(np.exp(-np.abs(evolution.ask() - 2).sum(axis=1)))
        assert np.abs(evolution.best - 2).mean() < 0.3, names


@pytest.mark.parametrize(
    ("typed", "value"), [("5%", 0.05), ("0.7 %", 0.007), ("1", 1), (0, 0), ("off", 0), (np.float64(0.5), 0.5)]
)
def test_shares_as_people_type_them(typed, value):
    assert Settings(mutation=typed).mutation == value


@pytest.mark.parametrize(
    "wrong",
    [
        {"mutation": 5},
        {"mutation": "nan"},
        {"elitism": "-1%"},
        {"population": 1},
        {"population": 20_001},
        {"population": 2.5},
        {"selection": "rulette"},
        {"route": "perhaps"},
        {"mutaton": 0},
        {"preset": "fast"},
    ],
)
def test_wrong_settings_are_named(wrong):
    with pytest.raises(InputError, match=next(iter(wrong))):
        Settings().changed(wrong)
