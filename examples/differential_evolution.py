"""Differential evolution: each vector tries a step toward the best, plus the difference of two others.

smartrockets compare wall --plugin examples/differential_evolution.py --vary optimiser=genetic,cma,de
"""

import numpy as np

from smartrockets import register

STEP, CROSSOVER = 0.6, 0.9


@register.optimiser("de")
class DifferentialEvolution:
    def __init__(self, size, population, rng):
        self.rng = rng
        self.vectors = rng.uniform(-1, 1, (population, size))
        self.fitness = np.full(population, -np.inf)

    def ask(self):
        vectors = self.trials = self.vectors
        if np.isfinite(self.fitness).all():
            first, second = self.rng.permutation(vectors), self.rng.permutation(vectors)
            mutants = vectors + STEP * (vectors[self.fitness.argmax()] - vectors + first - second)
            self.trials = np.where(self.rng.random(vectors.shape) < CROSSOVER, mutants, vectors)
        return self.trials

    def tell(self, fitness):
        better = fitness >= self.fitness
        self.vectors = np.where(better[:, None], self.trials, self.vectors)
        self.fitness = np.maximum(fitness, self.fitness)
