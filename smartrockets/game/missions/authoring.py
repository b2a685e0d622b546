"""What the maker of a mission can take from a launch that was won."""

from smartrockets.game.pars import Win, fair_pars
from smartrockets.level import Level
from smartrockets.level.model import MAX_REFERENCES, Par, Reference
from smartrockets.training.launching import Launch


def pars_of(level: Level, launch: Launch) -> Par:
    """Those under which the launch earns every star."""
    champion = launch.shown.run.champion
    fair = fair_pars([Win(champion.generation, launch.flights or 0, champion.time, champion.fuel_used)])
    fuel = level.par.fuel and fair.fuel
    return level.par.model_copy(update={"pieces": launch.pieces, "time": fair.time, "fuel": fuel})


def offers(level: Level, launch: Launch) -> dict[str, Level]:
    """Edits that would change the mission, each under its label.

    The two pars can be set apart, since a good mission asks for another layout for each.
    """
    if launch.time is None or launch.flights is None:
        return {}
    fair = pars_of(level, launch)
    few = level.par.model_copy(update={"pieces": fair.pieces})
    fast = fair.model_copy(update={"pieces": level.par.pieces})
    edits = {
        f"Set the par for pieces to {launch.pieces}": level.but(par=few),
        f"Set the par for time to {fair.time:g} s": level.but(par=fast),
        "Make it the answer": level.but(answer=launch.level.pieces),
    }
    reference = Reference(pieces=launch.pieces, time=round(launch.time, 2), flights=launch.flights)
    if reference not in level.references and len(level.references) < MAX_REFERENCES:
        edits["Add it as a reference"] = level.but(references=(*level.references, reference))
    return {label: edited for label, edited in edits.items() if edited != level}
