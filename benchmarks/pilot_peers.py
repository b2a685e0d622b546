"""Other ways to evolve a pilot, with the same senses, lessons, marks and number of flights as a school."""

import tempfile
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import neat
import numpy as np

from smartrockets.controllers.pilot.network import Decision, summed
from smartrockets.controllers.pilot.senses import INPUTS
from smartrockets.controllers.pilot.sight import DIRECTIONS, RAYS
from smartrockets.evolution import Scores
from smartrockets.optimisers.es import EvolutionStrategy
from smartrockets.optimisers.optimiser import Generation, Task
from smartrockets.settings import SCHOOL_SETTINGS, SENSES
from smartrockets.training import syllabus
from smartrockets.training.lesson import fly_lesson
from smartrockets.training.school import settled

_FINAL_LESSONS = 12
_NEAT_CONFIG = Path(__file__).with_name("neat.ini")


def eight_rays(inputs, ahead):
    """Every input at eight rays, counted from the one that points ahead."""
    first = np.rint(np.angle(ahead) * RAYS / 2 / np.pi).astype(int)
    rays = (first[:, None] + np.arange(0, RAYS, RAYS // 8)) % RAYS
    return np.take_along_axis(inputs, rays[None], axis=2).transpose(1, 0, 2).reshape(len(ahead), -1)


def vectors(inputs, ahead):
    """Every input as one vector, summed over the rays, and as its mean. Far fewer weights need learning."""
    sums = (inputs @ DIRECTIONS.astype(np.complex64)) * (2 / RAYS) / ahead
    return np.concatenate([sums.real, sums.imag, inputs.mean(axis=2)]).T


WIDTHS = {eight_rays: 8 * len(INPUTS), vectors: 3 * len(INPUTS)}
FRAMES = {"goal": INPUTS.index("bearing"), "course": INPUTS.index("along")}
"""The input that says which way is ahead."""


class Plain:
    """Brains that map a row of numbers to a thrust. Both are turned to the goal, or to the course."""

    def __init__(self, view, frame, think):
        self._view, self._frame, self._think = view, FRAMES[frame], think

    def decide(self, rockets, inputs):
        # A rocket at rest has no course, so the goal breaks the tie.
        ahead = np.exp(1j * np.angle(summed(inputs[self._frame] + 0.01 * inputs[FRAMES["goal"]])))
        x, y = self._think(rockets, self._view(inputs, ahead)).T
        thrust = (x + 1j * y) * ahead
        return Decision(None, np.exp(1j * np.angle(thrust)), thrust)


def _marks(rng, brains, rockets, lessons):
    levels = map(syllabus.lesson, syllabus.lesson_seeds(rng, lessons))
    return np.mean([fly_lesson(level, brains, rockets, SENSES).marks for level in levels], axis=0)


def _dense(genomes, view, frame, hidden):
    """One hidden layer, beside direct links from the inputs to the thrust."""
    width = WIDTHS[view]
    first = genomes[:, : width * (hidden + 2)].reshape(len(genomes), hidden + 2, width) * (4 / np.sqrt(width))
    second = genomes[:, width * (hidden + 2) :].reshape(len(genomes), 2, hidden)

    def think(rockets, rows):
        sums = first[rockets] @ rows[:, :, None]
        return (sums[:, :2] + second[rockets] @ np.tanh(sums[:, 2:]))[:, :, 0]

    return Plain(view, frame, think)


def plain_network(flights, seed, view, frame, hidden, spread, learning_rate, population, lessons):
    """The brain of one rocket, evolved by the school's own optimiser and averaged over its last fifth."""
    rng, size, same = np.random.default_rng(seed), WIDTHS[view] * (hidden + 2) + 2 * hidden, np.asarray
    controller = SimpleNamespace(center=lambda: np.zeros(size), to_vectors=same, from_vectors=same)
    settings = replace(SCHOOL_SETTINGS, spread=spread, learning_rate=learning_rate, population=population)
    last, means, each = None, [], population * lessons
    for flown in range(0, flights - each + 1, each):
        brood = EvolutionStrategy().ask(Task(settled(settings, flown), controller, None, None, rng), last)
        marks = _marks(rng, _dense(brood.genomes, view, frame, hidden), population, lessons)
        last = Generation(brood, None, Scores.of(marks))
        means.append(brood.genomes.mean(axis=0))
    return _dense(np.mean(means[-len(means) // 5 :], axis=0)[None], view, frame, hidden)


def neat_python(flights, seed, frame, lessons, **values):
    """The brain of one rocket: the best of NEAT's last generation, on a dozen more lessons."""
    text = _NEAT_CONFIG.read_text("utf-8").format(
        inputs=WIDTHS[vectors], population=SCHOOL_SETTINGS.population, **values
    )
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "neat.ini")).write_text(text, "utf-8")
        kinds = neat.DefaultGenome, neat.DefaultReproduction, neat.DefaultSpeciesSet, neat.DefaultStagnation
        config = neat.Config(*kinds, str(path))
    rng, population = np.random.default_rng(seed), neat.Population(config, seed=seed)

    def brains(genomes):
        networks = [neat.nn.FeedForwardNetwork.create(genome, config) for genome in genomes]

        def think(rockets, rows):
            return np.array([networks[rocket].activate(row) for rocket, row in zip(rockets, rows.tolist())])

        return Plain(vectors, frame, think)

    def judge(numbered, _):
        genomes = [genome for _, genome in numbered]
        for genome, mark in zip(genomes, _marks(rng, brains(genomes), len(genomes), lessons)):
            genome.fitness = float(mark)

    population.run(judge, (flights // config.pop_size - _FINAL_LESSONS) // lessons)
    last = list(population.population.values())
    return brains([last[_marks(rng, brains(last), len(last), _FINAL_LESSONS).argmax()]])
