"""Each setting acts wherever it is not declared idle, and elitism and mutation act under every breeder."""

import itertools

import numpy as np
import pytest

from smartrockets import Run, Settings, load_level, train
from tests.helpers import level_with, rect, wall

LEVEL = level_with(rect(400, 360, 30, 100), target={"center": [600, 360], "radius": 60}, flight_time=4)
BREEDERS = [
    Settings(population=60, regrow=regrow, niches=niches, refine=refine)
    for regrow, niches, refine in itertools.product((False, True), repeat=3)
]
every_breeder = pytest.mark.parametrize("settings", BREEDERS, ids=lambda each: each.describe(Settings()))


def genes_of(run):
    return set(map(tuple, run.latest.brood.genomes.reshape(-1, 3).tolist()))


def last_genomes(settings):
    return train(LEVEL, settings, seed=1, generations=14).latest.brood.genomes


@every_breeder
def test_with_mutation_off_no_new_gene_appears(settings):
    run = train(LEVEL, settings.changed({"mutation": 0}), seed=1, generations=1)
    first = genes_of(run)
    for _ in range(15):
        run.step()
        assert genes_of(run) <= first


@every_breeder
def test_more_mutation_changes_more_genes(settings):
    def mutated(rate):
        run = train(LEVEL, settings, seed=1, generations=12)
        run.change(settings=settings.changed({"mutation": rate}))
        run.step()
        return np.count_nonzero(run.latest.brood.origins == 2)

    assert 0 == mutated(0) < mutated(0.005) < mutated(0.02) < mutated(0.5)


@every_breeder
def test_elitism_keeps_the_best_and_without_it_the_best_is_lost(settings):
    def drops(elitism):
        run = train("maze", settings.changed({"elitism": elitism, "mutation": 0.2}), seed=1, generations=12)
        return np.count_nonzero(np.diff(run.history.rows["best_fitness"]) < 0)

    assert drops(0.05) == 0 < drops(0)


@pytest.mark.parametrize(
    "base",
    [{}, {"preset": "pathfinder"}, {"optimiser": "cma"}, {"selection": "tournament"}, {"mutation": 0}],
    ids=str,
)
def test_a_setting_is_idle_exactly_where_it_changes_nothing(base):
    settings = Settings().changed(base | {"population": 60})
    others = {"elitism": 0.3, "mutation": 0.1, "selection": "best", "tournament_size": 2, "best_k": 3}
    others |= {"crossover": "one_point", "mutation_kind": "nudge", "x_weight": 9, "sharpness": 2}
    others |= {name: not getattr(settings, name) for name in ("reward_speed", "regrow", "niches", "refine")}
    usual = last_genomes(settings)
    same = {
        name for name in others if np.array_equal(usual, last_genomes(settings.changed({name: others[name]})))
    }
    assert same == set(filter(settings.idle, others))


def test_no_gene_is_written_from_the_route():
    """Until they have flown, rockets know nothing of the level."""
    mirrored = {"start": [1180, 100], "target": {"center": [100, 600]}}
    levels = level_with(), level_with(wall((640, 0), (640, 600))), level_with(**mirrored)
    first, *others = (train(level, Settings.preset("pathfinder"), seed=1, generations=1) for level in levels)
    assert all(np.array_equal(first.latest.brood.genomes, other.latest.brood.genomes) for other in others)


def test_the_tally_counts_each_flight_and_step_once():
    run, steps = Run(load_level("wall"), seed=1), 0
    for _ in range(3):
        run.step()
        steps += run.latest.flights.steps.sum()
    assert run.tally[:2] == (600, steps)
    champions = len(run.champions)
    run.change(settings=Settings(x_weight=3))
    assert run.tally.flights == 800 + champions
