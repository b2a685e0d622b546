"""Learning curves of an experiment, as an image file."""

import io
import math
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager
from matplotlib.ft2font import FT2Font

from smartrockets.arrays import Array
from smartrockets.errors import printable
from smartrockets.files import atomic
from smartrockets.picture import theme
from smartrockets.picture.fonts import font_with
from smartrockets.training.comparison import Comparison, Row, Trial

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
_SOLVED = "Runs solved so far (%)"
_DASHES = ("-", "--", ":", "-.")


def _series(trials: Sequence[Trial]) -> Mapping[str, Any]:
    """For each chart, an array of shape (seeds, generations)."""
    rows = np.array([trial.history for trial in trials])
    return {
        _SOLVED: 100 * np.maximum.accumulate(rows["solved"] > 0, axis=1).mean(axis=0)[None],
        "Best fitness": np.where(rows["best_fitness"] == 0, 1e-30, rows["best_fitness"]),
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


def _draw_row(chart: Axes, row: Row, index: int, values: Array) -> None:
    """The median of some values of shape (seeds, generations), in the band of their middle half."""
    color = theme.SERIES[index % len(theme.SERIES)]
    dashes = _DASHES[(index + index // len(theme.SERIES)) % len(_DASHES)]
    flights = np.cumsum(row.trials[0].history["population"])
    low, median, high = np.quantile(values, (0.25, 0.5, 0.75), axis=0, method="midpoint")
    chart.fill_between(flights, low, high, color=color, alpha=0.16, linewidth=0, step="post")
    label = _drawable(row.label).replace("$", "")
    chart.plot(flights, median, dashes, color=color, linewidth=2, label=label, drawstyle="steps-post")


def _one_level(figure: Figure, rows: Sequence[Row]) -> None:
    charts = figure.subplots(2, 2, sharex=True).ravel()
    for index, row in enumerate(rows):
        for chart, (name, values) in zip(charts, _series(row.trials).items()):
            _draw_row(chart, row, index, values)
            chart.set_title(name, loc="left", fontsize=11)
    if all(trial.history["best_fitness"].min() >= 0 for row in rows for trial in row.trials):
        charts[1].set_yscale("log")
    title = f"{_drawable(rows[0].level[:60])}: median and middle half of {len(rows[0].trials)} seeds"
    figure.suptitle(title, parse_math=False)


def _many_levels(figure: Figure, levels: Sequence[Sequence[Row]], columns: int) -> None:
    for place, rows in enumerate(levels, 1):
        chart = figure.add_subplot(math.ceil(len(levels) / columns), columns, place, ylim=(-3, 103))
        for index, row in enumerate(rows):
            _draw_row(chart, row, index, _series(row.trials)[_SOLVED])
        chart.set_title(_drawable(rows[0].level[:30]), loc="left", fontsize=11, parse_math=False)
    figure.suptitle(f"{_SOLVED}, of {len(levels[0][0].trials)} seeds")


def plot_png(comparison: Comparison) -> bytes:
    """Four charts of one level or, of several levels, the share solved on each; all against flights."""
    levels = comparison.by_level()
    text = "".join(_drawable(row.level[:60] + row.label) for row in comparison.rows)
    columns = min(math.ceil(math.sqrt(len(levels))), 8)
    height = 6.6 if len(levels) == 1 else min(1.2 + 2.8 * math.ceil(len(levels) / columns), 200)
    with rc_context(STYLE | {"font.family": _font_families(text)}):
        figure = Figure((max(10, 3 * columns), height + 0.1 * min(len(levels[0]), 40)), layout="constrained")
        if len(levels) == 1:
            _one_level(figure, levels[0])
        else:
            _many_levels(figure, levels, columns)
        budgets = [row.budget for row in comparison.rows]
        for chart in figure.axes:
            chart.set_xlabel("flights")
            if max(budgets) > 5 * min(budgets):
                chart.set_xscale("log")
        figure.legend(*figure.axes[0].get_legend_handles_labels(), loc="outside lower center", ncols=2)
        image = io.BytesIO()
        figure.savefig(image, format="png", dpi=110)
    return image.getvalue()


def save_plot(comparison: Comparison, path: str | os.PathLike[str]) -> None:
    """Write an experiment's learning curves as a PNG file."""
    if not isinstance(comparison, Comparison):
        raise TypeError("save_plot takes the result of compare()")
    image = plot_png(comparison)
    with atomic(Path(path)) as file:
        file.write(image)
