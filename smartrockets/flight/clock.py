"""The flight model's units of time."""

from smartrockets.level.model import GENE_TIME, STEPS_PER_SECOND

__all__ = ["DT", "GENE_STEPS", "STEPS_PER_SECOND"]

DT = 1 / STEPS_PER_SECOND
GENE_STEPS = round(GENE_TIME * STEPS_PER_SECOND)
