import csv
import json
import math
from pathlib import Path

import numpy as np
import pytest

from smartrockets import Settings, compare, save_plot, train
from smartrockets.cli import main
from smartrockets.errors import InputError
from smartrockets.training.statistics import holm, log_rank, median_interval, share_interval


def test_intervals_match_the_tables():
    assert share_interval(7, 10) == pytest.approx((0.397, 0.892), abs=0.001)
    assert median_interval(range(1, 6)) is None
    assert [median_interval(range(1, n + 1)) for n in (6, 10, 20, 100)] == [(1, 6), (2, 9), (6, 15), (40, 61)]
    assert holm([0.04, 0.01, 0.3]) == pytest.approx([0.08, 0.03, 0.3])


def test_the_test_counts_unsolved_runs_against_their_row():
    few_but_quick, all_but_slow = [100, 100] + [math.inf] * 18, list(range(500, 900, 20))
    p, first_is_sooner = log_rank(few_but_quick, 1000, all_but_slow, 1000)
    assert p < 0.001 and not first_is_sooner
    assert log_rank([math.inf] * 9, 100, [math.inf] * 9, 100)[0] == log_rank([5] * 9, 9, [5] * 9, 9)[0] == 1


def test_equal_rows_are_rarely_told_apart():
    samples = np.random.default_rng(1).geometric(0.1, (150, 2, 20)).astype(float)
    samples[samples > 15] = math.inf
    assert np.mean([log_rank(a, 15, b, 15)[0] < 0.05 for a, b in samples]) < 0.1


def test_a_budget_of_flights_treats_populations_alike(capsys):
    line = "compare wall open --vary population=20,200 --flights 2010 --seeds 6 --workers 1 --json"
    assert main([*line.split(), "--history", "h.csv", "--out", "a.png"]) == 0
    report = json.loads(capsys.readouterr().out)
    rows = report["rows"]
    assert [(row["level"], row["settings"], row["budget"]) for row in rows] == [
        (level, {"population": size}, 2000) for level in ("Wall", "Open") for size in (20, 200)
    ]
    first = train("wall", Settings(population=20), seed=2, generations=100).first_arrival
    assert rows[0]["each"][1]["flights"] == (first and first.flights)
    for row in rows:
        median = np.median([each["flights"] or math.inf for each in row["each"]])
        assert row["flights"] == (None if math.isinf(median) else median)
    assert len(report["findings"]) == 2
    history = list(csv.DictReader(Path("h.csv").read_text().splitlines()))
    assert len(history) == 2 * 6 * 110 and history[99]["flights"] == "2000"


def test_findings_say_what_can_be_said():
    def sentence(seeds, **budget):
        result = compare("wall", {"preset": ["classic", "pathfinder"]}, seeds=seeds, workers=1, **budget)
        return result.findings()[0].sentence

    assert sentence(6, generations=4).startswith(
        "Preset pathfinder arrives in fewer flights than preset classic"
    )
    assert sentence(3, generations=4).startswith("Too few seeds to tell")
    assert sentence(6, flights=20, settings={"population": 4, "genes": 2}).startswith("Neither")


def test_a_comparison_is_plotted_and_a_hopeless_budget_refused():
    save_plot(compare("wall", {"mutation": [0, "2%"]}, seeds=2, generations=2, workers=1), "a.png")
    assert Path("a.png").read_bytes().startswith(b"\x89PNG")
    with pytest.raises(InputError, match="one generation of 200"):
        compare("wall", {}, flights=199)
