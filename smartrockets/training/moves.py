"""The breeder's moves: which may be made, and what they make of a brood."""

from dataclasses import replace

import numpy as np

from smartrockets.arrays import Floats, Ints
from smartrockets.errors import InputError
from smartrockets.evolution import Brood, Origin
from smartrockets.evolution.families import with_new_family
from smartrockets.flight import Flights, Heritage
from smartrockets.flight.genes import to_genes
from smartrockets.flight.pool import WorkerPool
from smartrockets.optimisers.optimiser import Generation, Task
from smartrockets.settings import Settings
from smartrockets.training.changes import Cull, Move, Pick


def why_no_moves(settings: Settings) -> str:
    if settings.controller != "genes":
        return "moves are for blind rockets, not pilots"
    if settings.optimiser != "genetic":
        return f"moves are for breeding, which {settings.optimiser} does not do"
    return ""


def check_move(move: Move, settings: Settings, brood: Brood) -> None:
    """Raises InputError where a move cannot be made on this brood."""
    if reason := why_no_moves(settings):
        raise InputError(reason)
    count, length = brood.origins.shape
    rockets: tuple[int, ...]
    if isinstance(move, Pick):
        rockets = move.parents
        if rockets[0] == rockets[1]:
            raise InputError("pick two different rockets")
    elif isinstance(move, Cull):
        rockets = move.rockets
        if not 1 <= len(set(rockets)) <= count - 2:
            raise InputError("a cull must take at least one rocket, and leave at least two")
    else:
        rockets = (move.rocket,)
        if move.gene >= length:
            raise InputError(f"there is no gene {move.gene}; they are numbered from 0 to {length - 1}")
    if max(rockets) >= count:
        raise InputError(f"there is no rocket {max(rockets)}; they are numbered from 0 to {count - 1}")


def after_move(task: Task, pool: WorkerPool, latest: Generation, move: Move) -> Generation:
    everyone = np.arange(len(latest.flights))
    if isinstance(move, Pick):
        return only(task, pool, latest, np.sort(move.parents))
    if isinstance(move, Cull):
        return only(task, pool, latest, np.delete(everyone, move.rockets))
    genomes, origins = latest.brood.genomes.copy(), latest.brood.origins.copy()
    genomes[move.rocket] = bent_genome(genomes[move.rocket], move.gene, complex(*move.thrust))
    origins[move.rocket, move.gene] = Origin.MUTATED
    flights = task.controller.fly(
        genomes, pool, Heritage(latest.flights, np.column_stack([everyone, everyone]))
    )
    brood = replace(latest.brood, genomes=genomes, origins=origins)
    return with_founder(task, brood, flights, move.rocket, stranger=False)


def only(task: Task, pool: WorkerPool, latest: Generation, places: Ints) -> Generation:
    """Some of a generation's rockets, in rising order, scored among themselves."""
    brood = latest.brood.only(places)
    flights = task.controller.fly(
        brood.genomes, pool, Heritage(latest.flights, np.column_stack([places, places]))
    )
    return Generation(brood, flights, task.fitness.scores(flights))


def with_founder(task: Task, brood: Brood, flights: Flights, place: int, *, stranger: bool) -> Generation:
    """A generation in which the player's own rocket founds a family, so that its fortunes can be followed."""
    scores = task.fitness.scores(flights)
    lines = with_new_family(len(task.history), brood.lines, place, scores.fitness[place], stranger=stranger)
    return Generation(replace(brood, lines=lines), flights, scores)


def bent_genome(genome: Floats, gene: int, thrust: complex) -> Floats:
    """With one gene replaced. A thrust longer than 1 is full throttle."""
    bent = genome.copy()
    bent[gene] = to_genes(np.array(thrust))
    return bent


def children_of_pair(task: Task, pair: Floats) -> Brood:
    """A generation bred from two genomes alone, on equal terms. With elitism on, both fly again."""
    settings = task.settings
    first = np.arange(settings.population) % 2
    parents, elites = np.column_stack([first, 1 - first]), min(settings.elites, 2)
    parents[:elites, 1] = first[:elites]
    return Brood.bred(task.rng, task.controller.genes, settings, pair, parents, elites)
