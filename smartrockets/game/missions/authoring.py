"""What the maker of a mission can take from a launch that was won."""

from smartrockets.game.pars import Win, fair_pars
from smartrockets.level import Level
from smartrockets.level.model import MAX_REFERENCES, Reference
from smartrockets.training.launching import Launch


def offers(level: Level, launch: Launch) -> dict[str, Level]:
    """Edits that would change the mission, each under its label.

    The two pars are set apart, since a good mission asks for another layout for each.
    """
    if launch.time is None or launch.flights is None:
        return {}
    champion = launch.shown.run.champion
    fair = fair_pars([Win(champion.generation, launch.flights, champion.time, champion.fuel_used)])
    few = level.par.model_copy(update={"pieces": launch.pieces})
    fast = level.par.model_copy(update={"time": fair.time, "fuel": level.par.fuel and fair.fuel})
    edits = {
        f"Set the par for pieces to {launch.pieces}": level.but(par=few),
        f"Set the par for time to {fair.time:g} s": level.but(par=fast),
    }
    reference = Reference(pieces=launch.pieces, time=round(launch.time, 2), flights=launch.flights)
    if reference not in level.references and len(level.references) < MAX_REFERENCES:
        edits["Add it as a reference"] = level.but(references=(*level.references, reference))
    return {label: edited for label, edited in edits.items() if edited != level}
