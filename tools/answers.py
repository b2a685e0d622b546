"""The settings that each lesson teaches, and the recipes that a player might use to avoid learning them."""

from typing import Any

# What the last hint says to change. A lesson with no change is one to watch.
ANSWERS: dict[str, dict[str, Any]] = {
    "open": {},
    "wall": {},
    "freeze": {"mutation": 0.02},
    "handful": {"population": 200},
    "amnesia": {"elitism": 0.15},
    "short_fuse": {"genes": 36},
    "storm": {"elitism": 0.25},
    "sidestep": {"x_weight": 4},
    "dynasty": {"selection": "roulette"},
    "cup": {},
    "needle": {},
    "asteroids": {"genes": 80, "selection": "tournament", "tournament_size": 20},
    "backtrack": {"route": True},
    "gullet": {"regrow": True},
    "spiral": {"niches": True},
    "racetrack": {"refine": True},
    "slalom": {"regrow": True},
    "maze": {"route": True, "regrow": True, "niches": True},
    "labyrinth": {"route": True, "regrow": True, "refine": True, "sharpness": 150},
    "windmills": {"regrow": True},
    "airlock": {"regrow": True, "niches": True},
    "pistons": {"genes": 48},
    "vault": {"route": True, "regrow": True},
    "crosswind": {"regrow": True, "niches": True},
    "slingshot": {"population": 300},
    "pinball": {"mutation_kind": "nudge"},
    "lander": {"regrow": True, "niches": True},
    "grand_tour": {"preset": "pathfinder"},
    "trench": {"mutation": 0.03},
    "eight": {"sharpness": 100},
    "vines": {"crossover": "per_gene"},
    "safe": {"elitism": 0.05},
    "dungeon": {"population": 100},
    "feather": {"selection": "tournament", "tournament_size": 8},
    "fumes": {"reward_speed": True},
    "touchdown": {},
    "moved": {"controller": "pilot"},
    "first_sight": {"sense_walls": True},
    "head_start": {"pilot": "ace"},
    "breadcrumbs": {"sense_trail": True},
    "traffic": {"sense_movers": True},
    "by_heart": {"controller": "genes"},
}

TINY = "20 rockets"
_SWITCHES = {"route": True, "regrow": True, "niches": True, "refine": True}
RECIPES: dict[str, dict[str, Any]] = {
    **{f"The preset {name}": {"preset": name} for name in ("classic", "big", "wild", "pathfinder")},
    TINY: {"population": 20},
    "Every Pathfinder switch on": _SWITCHES,
    "All-round": {"preset": "pathfinder", "population": 60, "elitism": 0.15, "sharpness": 30},
}
