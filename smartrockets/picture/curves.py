"""Learning curves of an experiment, as an image file."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib import rc_context
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager
from matplotlib.ft2font import FT2Font

from smartrockets.errors import printable
from smartrockets.files import atomic
from smartrockets.picture import theme
from smartrockets.picture.fonts import font_with
from smartrockets.training.compare import Trial, Variant

STYLE: Any = {
    "figure.facecolor": theme.BACKGROUND,
    "axes.facecolor": theme.SPACE,
    "axes.edgecolor": theme.RULE,
    "axes.labelcolor": theme.MUTED,
    "axes.grid": True,
    "axes.axisbelow": True,
    "grid.color": theme.PANEL,
    "text.color": theme.TEXT,
    "xtick.color": theme.MUTED,
    "ytick.color": theme.MUTED,
    "legend.frameon": False,
}
_DASHES = ("-", "--", ":", "-.")


def _series(trials: Sequence[Trial]) -> Mapping[str, Any]:
    """For each chart, an array of shape (seeds, generations)."""
    rows = np.array([trial.history for trial in trials])
    return {
        "Runs solved so far (%)": 100 * np.maximum.accumulate(rows["solved"] > 0, axis=1).mean(axis=0)[None],
        "Best fitness": np.maximum(rows["best_fitness"], 1e-30),
        "Rockets arriving (%)": 100 * rows["solved"] / rows["population"],
        "Diversity": rows["diversity"],
    }


def _drawable(text: str) -> str:
    """With a replacement mark for each character that no font on the machine has."""
    return "".join(character if font_with(character) else "\ufffd" for character in printable(text))


def _font_families(text: str) -> list[str]:
    """matplotlib's own font, then those that it needs to fall back on for a text."""
    paths = sorted({path for character in text if (path := font_with(character))})
    for path in paths:
        fontManager.addfont(path)
    return ["DejaVu Sans", *(FT2Font(path).family_name for path in paths)]


def save_curves(variants: Sequence[Variant], title: str, path: Path) -> None:
    title = _drawable(title[:60])
    with rc_context(STYLE | {"font.family": _font_families(title)}):
        figure = Figure((10, 6.6 + 0.1 * min(len(variants), 40)), layout="constrained")
        charts = figure.subplots(2, 2, sharex=True).ravel()
        for index, variant in enumerate(variants):
            color = theme.SERIES[index % len(theme.SERIES)]
            dashes = _DASHES[(index + index // len(theme.SERIES)) % len(_DASHES)]
            for chart, (name, values) in zip(charts, _series(variant.trials).items()):
                low, median, high = np.quantile(values, (0.25, 0.5, 0.75), axis=0)
                generations = np.arange(1, len(median) + 1)
                chart.fill_between(generations, low, high, color=color, alpha=0.16, linewidth=0)
                label = variant.label if chart is charts[0] else None
                chart.plot(generations, median, dashes, color=color, linewidth=2, label=label)
                chart.set_title(name, loc="left", fontsize=11)
        charts[1].set_yscale("log")
        for chart in charts[2:]:
            chart.set_xlabel("generation")
        seeds = len(variants[0].trials)
        figure.suptitle(f"{title}: median and middle half of {seeds} seeds", parse_math=False)
        figure.legend(loc="outside lower center", ncols=2)
        with atomic(path) as file:
            figure.savefig(file, format="png", dpi=110)
