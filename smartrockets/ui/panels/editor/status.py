"""The line under the editor's canvas: what is wrong with the level, or how its test went."""

from collections.abc import Sequence

from smartrockets.editor.properties import problem_text
from smartrockets.editor.workbench import Workbench
from smartrockets.game.level_tester import Findings
from smartrockets.level import Problem
from smartrockets.level.values import MAX_FLIGHT_TIME
from smartrockets.picture import theme
from smartrockets.ui.context import Ui
from smartrockets.ui.rect import Rect
from smartrockets.ui.widgets.banner import Action, banner


def status(
    ui: Ui,
    rect: Rect,
    bench: Workbench,
    file_error: str,
    problems: Sequence[Problem],
    findings: Findings | None,
) -> None:
    if file_error:
        banner(ui, rect, file_error, "The file on disk is broken. The level here is not touched.", theme.BAD)
    elif problems:
        first, more = problems[0], f" (and {len(problems) - 1} more)" if len(problems) > 1 else ""
        color = theme.WARNING if first.severity == "warning" else theme.BAD
        actions = _more_time(bench) if first.place == ("flight_time",) else []
        banner(ui, rect, problem_text(bench.document.level, first) + more, color=color, actions=actions)
    elif findings and findings.trial:
        color = theme.GOOD if findings.wins else theme.WARNING
        actions = _more_time(bench) if findings.short_of_time else []
        banner(ui, rect, findings.verdict, color=color, actions=actions)
    else:
        banner(ui, rect, "The wheel zooms and the right button pans. Test tells whether it can be won.")


def _more_time(bench: Workbench) -> list[Action]:
    level = bench.document.level
    seconds = min(2 * level.flight_time, MAX_FLIGHT_TIME)
    if seconds == level.flight_time:
        return []
    return [Action(f"Allow {seconds:g} s", lambda: bench.commit(level.but(flight_time=seconds)))]
