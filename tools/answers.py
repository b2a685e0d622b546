"""The settings that each lesson teaches, and the recipes that a player might use to avoid learning them."""

from typing import Any, NamedTuple

Changes = dict[str, Any]


class Answer(NamedTuple):
    changes: Changes
    """What the last hint says to change."""
    tempting: Changes
    """A choice that the lesson allows, and that looks as good."""
    for_speed: Changes | None = None
    """Where the third star wants other settings than the second, those of a second run."""
    slack: float = 1.1
    """The par in flights, as a multiple of the second worst that was measured."""
    keeps_pars: bool = False
    """Its pars were set by hand, as those that `--set-pars` finds would also let waiting win."""


def _on(*switches: str) -> Changes:
    return dict.fromkeys(switches, True)


_GREEDY = {"sharpness": 150}
ANSWERS = {
    "open": Answer({"population": 50, "selection": "best"}, {"population": 1000}),
    "freeze": Answer({"mutation": 0.1}, {"population": 600}),
    "wall": Answer(
        {"population": 60, "mutation_kind": "nudge", "mutation": 0.4}, {"population": 60, "mutation": 0.4}
    ),
    "handful": Answer({"population": 100}, {"population": 500}),
    "amnesia": Answer({"elitism": 0.15}, {"population": 300}),
    "short_fuse": Answer({"genes": 150}, {"genes": 36}, for_speed={"genes": 22}),
    "storm": Answer({"elitism": 0.25}, {"population": 600}),
    "sidestep": Answer({"x_weight": 4}, {"sharpness": 60}),
    "dynasty": Answer({"best_k": 10}, {"best_k": 200}),
    "cup": Answer(_on("regrow"), _on("route"), keeps_pars=True),
    "needle": Answer({"genes": 200}, _on("route"), for_speed=_on("refine"), slack=0.9),
    "asteroids": Answer(
        {"niches": True, "population": 50},
        {"route": True, "population": 50},
        for_speed={"refine": True, "population": 100},
        slack=1.6,
    ),
    "backtrack": Answer(
        {"route": True, "genes": 120}, {"mutation": 0.2, "genes": 120}, for_speed=_on("route"), slack=1.25
    ),
    "gullet": Answer(
        {"regrow": True, "population": 50}, _on("regrow") | _GREEDY, for_speed=_on("regrow", "refine")
    ),
    "spiral": Answer(_on("niches"), {"sharpness": 1}),
    "racetrack": Answer({"population": 40}, _GREEDY, for_speed=_on("refine")),
    "slalom": Answer(_on("regrow"), _on("route")),
    "maze": Answer(_on("route", "regrow", "niches"), _on("route", "regrow") | _GREEDY),
    "labyrinth": Answer(
        _on("route", "regrow") | _GREEDY,
        _on("regrow", "refine") | _GREEDY,
        for_speed=_on("route", "regrow", "refine"),
    ),
    "windmills": Answer(_on("regrow"), _on("route")),
    "airlock": Answer(_on("regrow", "niches"), _on("regrow") | _GREEDY),
    "pistons": Answer({"genes": 48}, {"mutation": 0.1}),
    "vault": Answer(_on("route", "regrow"), _on("route", "niches")),
    "crosswind": Answer(_on("regrow"), _on("niches")),
    "slingshot": Answer({"population": 300}, {"mutation": 0.3}),
    "pinball": Answer({"mutation_kind": "nudge"}, {"mutation": 0.02}),
    "lander": Answer(_on("regrow", "niches"), {"regrow": True, "x_weight": 0.3}),
    "grand_tour": Answer({"preset": "pathfinder"}, _on("route", "niches")),
    "trench": Answer({"mutation": 0.03}, {"elitism": 0.2}),
    "eight": Answer({"sharpness": 100}, {"elitism": 0.15}),
    "vines": Answer({"crossover": "per_gene"}, {"sharpness": 40}),
    "safe": Answer({"elitism": 0.05}, {"mutation": 0.1}),
    "dungeon": Answer({"population": 50}, {"population": 200}, slack=0.8),
    "feather": Answer({"selection": "tournament", "tournament_size": 8}, {"mutation_kind": "nudge"}),
    "fumes": Answer({"regrow": True, "population": 15}, {"mutation": 0.03}, for_speed=_on("reward_speed")),
    "touchdown": Answer({"population": 30}, {"genes": 28}),
    "moved": Answer({"controller": "pilot"}, {"mutation": 0.3}),
    "first_sight": Answer({"sense_walls": True, "population": 40}, {"sense_walls": True, "mutation": 0.5}),
    "head_start": Answer({"pilot": "ace"}, {"mutation": 0.3}),
    "breadcrumbs": Answer(
        {"sense_trail": True, "mutation_kind": "replace"}, {"sense_trail": True, "elitism": 0.3}
    ),
    "traffic": Answer(_on("sense_movers"), {"mutation": 0.3}),
    "by_heart": Answer({"controller": "genes"}, {"mutation": 0.3}),
}

_SWITCHES = _on("regrow", "niches", "route", "refine")
RECIPES: dict[str, Changes] = {
    **{f"The preset {name}": {"preset": name} for name in ("classic", "big", "wild", "pathfinder")},
    "20 rockets": {"population": 20},
    "Every Pathfinder switch on": _SWITCHES,
    "All-round": {"preset": "pathfinder", **_SWITCHES, "population": 60, "elitism": 0.15, "sharpness": 30},
    "Greedy": {**_SWITCHES, "population": 50, "selection": "best", "sharpness": 100, "genes": 80},
    "Last options": {
        **_SWITCHES,
        "selection": "best",
        "mutation_kind": "nudge",
        "crossover": "none",
        "population": 50,
    },
}
