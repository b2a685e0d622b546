"""Dots on a grid that evolve a walk to the goal."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from smartrockets.arrays import Array, Ints
from smartrockets.demos.board import WALLS, Board
from smartrockets.demos.demo import Demo
from smartrockets.evolution import Breeding, IntegerGenes, Scores
from smartrockets.evolution.options import Option

GENOME_LENGTH = 250


@dataclass(frozen=True)
class DotsSettings(Breeding):
    elitism: float = Option("share", "Elitism", "Any share above 0 keeps at least the best dot.").declare(
        0.00005
    )
    mutation: float = 0.1
    population: int = 800
    selection: str = "best"
    best_k: int = 1
    crossover: str = "none"
    two_parents: bool = Option("switch", "Two parents", "Cross over the two best dots.").declare(False)
    diagonal: bool = Option("switch", "Diagonal moves", "Four more moves to choose from.").declare(False)
    route: bool = Option("switch", "Route distance", "Measure the way round the walls.").declare(False)
    walls: str = Option("choice", "Walls", "Pick some, or draw your own.", choices=tuple(WALLS)).declare(
        "none"
    )

    @classmethod
    def presets(cls) -> Mapping[str, Self]:
        return {
            "classic": cls(),
            "improved": cls(two_parents=True, diagonal=True, route=True, mutation=0.015),
        }


class DotsRun(Demo[DotsSettings]):
    def __init__(
        self, settings: DotsSettings | None = None, seed: int | None = None, board: Board | None = None
    ) -> None:
        settings, board = settings or DotsSettings(), board or Board()
        self.board = replace(board, walls=board.walls or WALLS[settings.walls], diagonal=settings.diagonal)
        super().__init__(IntegerGenes(self.board.move_count), GENOME_LENGTH, settings, seed)
        self.walks: Ints = np.empty((GENOME_LENGTH + 1, 0), np.int16)
        """The latest generation's cells, before each move and after the last."""

    def _breeding(self) -> Breeding:
        settings = self.settings
        if not settings.two_parents:
            return settings
        crossover = "per_gene" if settings.crossover == "none" else settings.crossover
        return replace(settings, best_k=max(settings.best_k, 2), crossover=crossover)

    def score(self, genomes: Array) -> Scores:
        board, moves = self.board, np.ascontiguousarray(genomes.T)
        ways, walks = board.leads_to.ravel(), np.empty((GENOME_LENGTH + 1, len(genomes)), np.int16)
        walks[0] = cells = np.full(len(genomes), board.home)
        for step, move in enumerate(moves, 1):
            walks[step] = cells = ways.take(cells * board.move_count + move)
        self.walks, arrived = walks, board.in_goal[cells]
        taken = np.count_nonzero(walks != walks[-1], axis=0)  # the goal keeps its dots
        routed = self.settings.route and board.shortest is not None
        distance = board.moves_left[cells] + board.radius if routed else board.straight[cells]
        fitness = np.where(arrived, 10_000, 1) / np.where(arrived, taken, distance) ** 2.0
        return Scores(fitness, fitness, fitness, np.where(arrived, taken, np.nan))

    def change(self, *, settings: DotsSettings | None = None, board: Board | None = None) -> None:
        """Carry on with other settings, or with the goal moved or the walls redrawn."""
        settings, board = settings or self.settings, board or self.board
        walls = WALLS[settings.walls] if settings.walls != self.settings.walls else board.walls
        board = replace(board, walls=walls, diagonal=settings.diagonal)
        stale = board != self.board or settings.route != self.settings.route
        if self.generation and stale and settings == self.settings:
            self.history.mark("board changed")
        super().change(settings=settings)
        if stale:
            self.board, self.genes = board, IntegerGenes(board.move_count)
            self.brood = replace(self.brood, genomes=self.brood.genomes % board.move_count)
            self.best_rank = -np.inf
            if self.generation:
                self.rescore(self.score(self.brood.genomes))

    @property
    def result(self) -> int | None:
        """The fewest moves of any arrival on the present board."""
        rank = self.best_rank
        return round(100 / rank**0.5) if rank >= 10_000 / GENOME_LENGTH**2 else None

    @property
    def solved(self) -> bool:
        return self.result is not None
