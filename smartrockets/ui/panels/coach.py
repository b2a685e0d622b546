"""The banner of the play screen: the hint, a stall's remedy, or the card for an arrival."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from smartrockets.game.advice import Advice, advise
from smartrockets.game.stars import NO_STARS, Stars, earned, goals, why_no_stars
from smartrockets.picture import theme
from smartrockets.picture.theme import UNIT
from smartrockets.training.run import Run
from smartrockets.ui import keys
from smartrockets.ui.context import Ui
from smartrockets.ui.draw.icons import icon
from smartrockets.ui.draw.painter import RIGHT
from smartrockets.ui.panels.frame import Action, banner
from smartrockets.ui.rect import Rect
from smartrockets.ui.session.outing import Outing

if TYPE_CHECKING:
    from smartrockets.ui.navigator import Navigator


def narration(run: Run) -> str:
    """How the generation on show was made."""
    settings, brood = run.settings, run.latest.brood
    count, elites = len(brood.genomes), brood.elites
    if run.generation == 1:
        return f"{count:,} rockets with random genes. Those that end nearest the target will be the parents."
    kept = f"The best {elites:,} (gold) were copied" if elites else "None was copied"
    parents = "the niches" if settings.niches else "the fittest"
    varied = "tails regrown" if settings.regrow else f"{settings.mutation * 100:.3g}% of genes mutated"
    return f"{kept}; {count - elites:,} were bred from {parents}, with {varied}."


def star_list(ui: Ui, rows: Rect, outing: Outing, run: Run | None) -> None:
    """What each star takes, and how this run stands."""
    first = run and run.first_arrival
    standing = (
        f"generation {first.generation:,}" if first else "",
        f"{first.flights if first else run.tally.flights if run else 0:,}",
        f"{run.champion.time:.2f} s" if run and run.champion.arrived else "",
    )
    for goal, won, figure in zip(goals(outing.level), earned(run) if run else NO_STARS, standing):
        if goal:
            row = rows.cut_top(2.75 * UNIT)
            color = theme.ELITE if won else theme.FAINT
            ui.paint.marks(icon("star" if won else "no star", row.cut_left(16, UNIT).center, 8, color))
            ui.paint.text(row, goal, theme.TEXT if won else theme.MUTED, theme.SMALL)
            ui.paint.text(row, figure, theme.MUTED, theme.SMALL, RIGHT)
    if run and why_no_stars(run):
        ui.paint.text(rows.cut_top(2.5 * UNIT), f"No stars: {why_no_stars(run)}", theme.WARNING, theme.SMALL)
    rows.cut_top(UNIT)


class Coach:
    def __init__(self, go: Navigator, outing: Outing, open_settings: Callable[[], None]) -> None:
        self._go, self._outing, self._open_settings = go, outing, open_settings
        self._run: Run | None = None
        self._advice: Advice | None = None
        self._won: tuple[bool, Stars] = False, NO_STARS
        self._card = False

    def update(self, run: Run | None) -> bool:
        """Take in the run as far as it has been shown. True where there is something to celebrate."""
        if run is self._run:
            return False
        self._run, self._advice = run, advise(run) if run else None
        self._outing.note_progress(run)
        before, self._won = self._won, (run.champion.arrived, earned(run)) if run else (False, NO_STARS)
        news = self._won[0] > before[0] or sum(self._won[1]) > sum(before[1])
        self._card = (self._card or news) and self._won[0]
        return news

    def show(self, ui: Ui, rect: Rect, settings_open: bool, heat: bool) -> None:
        outing, level, run = self._outing, self._outing.level, self._run
        if outing.load_error:
            banner(
                ui,
                rect,
                outing.load_error,
                "The last good level flies on until the file is mended.",
                theme.BAD,
            )
        elif outing.errors:
            banner(
                ui,
                rect,
                str(outing.errors[0]),
                "The last good level flies on. Press E to mend it.",
                theme.BAD,
            )
        elif heat and outing.lane.run:
            measure = "the route" if outing.lane.run.settings.route else "the straight line, walls or not"
            text = f"The warmer the colour, the fitter a rocket that ends there, as measured by {measure}."
            banner(ui, rect, text, "A swarm gets stuck wherever every way out is cooler. H hides the map.")
        elif self._card and run:
            self._arrival(ui, rect, run)
        elif self._advice and run and run.settings == outing.settings:
            self._stall(ui, rect, self._advice)
        else:
            text = (
                level.hint
                or level.description
                or "Watch them learn, or change how they evolve in the settings."
            )
            actions = [] if settings_open else [Action("Open settings", self._open_settings)]
            banner(
                ui,
                rect,
                text,
                narration(outing.lane.run) if outing.lane.run else "Getting ready…",
                None,
                actions,
            )

    def _stall(self, ui: Ui, rect: Rect, advice: Advice) -> None:
        outing, level = self._outing, self._outing.level
        remedied = outing.settings.changed(advice.changes)
        take, allowed = partial(outing.choose, remedied), not level.outside_lesson(remedied)
        remedy = (
            Action(advice.remedy, take, keys.ACCEPT)
            if allowed
            else Action(f"{advice.remedy} (no stars)", take)
        )
        if level.hint and level.adjustable and level.settings and outing.settings == level.opening_settings:
            # This is the failure that the lesson is about, and its hint knows the remedy best.
            actions = [Action("Open settings", self._open_settings)]
            banner(ui, rect, level.hint, f"Stalled. {advice.reason}", theme.WARNING, actions)
        else:
            actions = [remedy] if advice.changes else []
            banner(
                ui,
                rect,
                f"Stalled. {advice.reason}",
                "The run is kept, whatever you change.",
                theme.WARNING,
                actions,
            )

    def _arrival(self, ui: Ui, rect: Rect, run: Run) -> None:
        stars, wanted = self._won[1], goals(run.level)
        if why_no_stars(run):
            detail = f"No stars: {why_no_stars(run)}."
        elif wanted[1] and not stars[1]:
            detail = "For the second star, restart with settings that waste fewer flights."
        else:
            detail = (
                "Keep evolving to beat the par time."
                if wanted[2] and not stars[2]
                else "Every star is yours."
            )
        actions = [
            Action("Keep evolving", self._dismiss),
            Action("Watch champion", partial(self._go.champions, self._outing.lane.run or run)),
        ]
        if following := self._go.level_after(self._outing.document.path):
            actions.insert(0, Action("Next level", partial(self._go.play, following), keys.ACCEPT))
        count = f" {sum(stars)} of {sum(map(bool, wanted))} stars." if any(stars) else ""
        banner(
            ui,
            rect,
            f"Arrived! The champion takes {run.champion.time:.2f} s.{count}",
            detail,
            theme.GOOD,
            actions,
        )

    def _dismiss(self) -> None:
        self._card = False
