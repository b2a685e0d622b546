"""Who descends from whom. It only watches a run: nothing here is random, and no breeding depends on it.

Each genome carries its line: itself, its first parent, that one's first parent and so on, with the founder
of the line in the last place. An elite is the same individual again, so its line does not grow.
"""

import numpy as np

from smartrockets.arrays import Array, Floats, Ints
from smartrockets.evolution.brood import NO_PARENT, Brood, Origin, elder_of
from smartrockets.evolution.scores import Scores

COLORS = 10
"""The most families that are told apart at once. A family's colour is its number modulo this."""
FIRST_FAMILIES = 8
LINE = 10
ANCESTOR = np.dtype(
    [
        ("born", "<i4"),  # its generation; 0 in a place that no ancestor fills
        ("family", "<i4"),
        ("fitness", "<f4"),
        ("mutations", "<i4"),
        ("mate_family", "<i4"),  # of its second parent, or NO_PARENT
        ("mate_fitness", "<f4"),
    ]
)
_ONE_BACK = np.array([0, *range(LINE - 2), LINE - 1])
"""For each place in a child's line, the place in its parent's that fills it."""


def blank_lines(count: int) -> Array:
    return np.zeros((count, LINE), ANCESTOR)


def checked_lines(lines: Array, count: int) -> Array:
    """Lines from a file. Raises ValueError where they make no sense."""
    if (lines.dtype, lines.shape) != (ANCESTOR, (count, LINE)):
        raise ValueError("its families do not fit the rest")
    return lines


def colors_of(lines: Array) -> Ints:
    return lines["family"][..., 0] % COLORS


def ancestors(line: Array) -> Array:
    """Those that one line holds, newest first and each once."""
    known = line[line["born"] > 0]
    if len(known) > 1 and known["born"][-1] == known["born"][-2]:
        return known[:-1]
    return known


def founded(generation: int, scores: Scores, likeness: Floats) -> Array:
    """The lines of genomes without parents. Those with a similar `likeness` are one family."""
    count = len(likeness)
    lines = blank_lines(count)
    own = lines[:, 0]
    own["born"], own["fitness"], own["mate_family"] = generation, scores.fitness, NO_PARENT
    own["family"][np.argsort(likeness)] = generation * COLORS + np.arange(count) * FIRST_FAMILIES // count
    lines[:, -1] = own
    return lines


def descended(generation: int, brood: Brood, scores: Scores, last: Array, elders: Array) -> Array:
    """The lines of a brood, from those of the last generation and of the optimiser's elders."""
    parents = brood.parents
    if len(elders):
        parents = np.where(parents < 0, len(last) + elder_of(parents), parents)
        last = _joined(last, elders)
    first, second = parents.T
    lines = last.take(first[:, None] * LINE + _ONE_BACK)
    own, mates = lines[:, 0], last[:, 0].take(second)
    own["born"], own["mate_fitness"] = generation, mates["fitness"]
    own["mate_family"] = np.where(first == second, NO_PARENT, mates["family"])
    own["mutations"] = (brood.origins == Origin.MUTATED.value).sum(axis=1)
    last.take(first[: brood.elites], axis=0, out=lines[: brood.elites])
    own["fitness"] = scores.fitness
    _branch(generation, lines, scores)
    return lines


def _joined(first: Array, second: Array) -> Array:
    """As bytes, which numpy copies many times faster than records."""
    return np.concatenate([first.view(np.uint8), second.view(np.uint8)]).view(ANCESTOR)


def _branch(generation: int, lines: Array, scores: Scores) -> None:
    """Where one family is over half of the swarm, its best new mutant founds a family of its own."""
    own, colors = lines[:, 0], colors_of(lines)
    sizes = np.bincount(colors, minlength=COLORS)
    largest = sizes.argmax()
    if 2 * sizes[largest] <= len(lines):
        return
    mutants = ((colors == largest) & (own["born"] == generation) & (own["mutations"] > 0)).nonzero()[0]
    family = _new_family(generation, sizes)
    if len(mutants) and not sizes[family % COLORS]:
        own["family"][mutants[scores.rank[mutants].argmax()]] = family


def _new_family(generation: int, sizes: Ints) -> int:
    """A family's number, with the least used colour. Free colours take turns."""
    turn = (generation + np.arange(COLORS)) % COLORS
    return generation * COLORS + int(turn[sizes[turn].argmin()])


def with_new_family(generation: int, lines: Array, place: int, fitness: float, *, stranger: bool) -> Array:
    """The lines once one genome has founded a family: a stranger, or the mutant child of the one there."""
    family = _new_family(generation, np.bincount(colors_of(lines), minlength=COLORS))
    lines = lines.copy()
    lines[place] = blank_lines(1)[0] if stranger else lines[place][_ONE_BACK]
    lines[place, 0] = generation, family, fitness, 0 if stranger else 1, NO_PARENT, 0
    if stranger:
        lines[place, -1] = lines[place, 0]
    return lines
