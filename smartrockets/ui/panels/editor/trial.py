"""The panel that shows how a test is going, and sets the pars from it."""

from smartrockets.editor.properties import as_text
from smartrockets.editor.workbench import Workbench
from smartrockets.game.level_tester import OWN_SETTINGS, PATHFINDER, Attempt, Findings, LevelTester
from smartrockets.level.model import Par
from smartrockets.picture import theme
from smartrockets.picture.theme import UNIT
from smartrockets.settings import Settings
from smartrockets.ui.context import Ui
from smartrockets.ui.rect import Rect
from smartrockets.ui.widgets.buttons import HEIGHT, button, choice
from smartrockets.ui.widgets.headings import caption

_TRIALS = (PATHFINDER, OWN_SETTINGS)
_PARS = {"flights": "Flights", "time": "Time, s", "fuel": "Fuel, s"}
_ROW = 3.25 * UNIT


class TrialPanel:
    def __init__(self, bench: Workbench, tester: LevelTester) -> None:
        self._bench, self._tester = bench, tester
        self._trial = PATHFINDER

    def toggle(self) -> None:
        self._tester.trial = None if self._tester.trial else self._trial

    def show(self, ui: Ui, rows: Rect) -> None:
        tester, findings = self._tester, self._tester.findings
        caption(ui, rows, "Test with")
        if picked := choice(ui, rows.cut_top(HEIGHT, UNIT), "Test with", _TRIALS, tester.trial):
            self._trial = tester.trial = picked
        table = rows.cut_top(4 * _ROW, UNIT)
        if findings and findings.trial:
            _cells(ui, table.cut_top(_ROW), ["Seed", "Flights", "Time, s", "Fuel, s"], theme.MUTED)
            for attempt in findings.attempts:
                _attempt(ui, table.cut_top(_ROW), attempt)
        else:
            text = "After each edit, fresh swarms try the level. What they achieve can become its pars."
            ui.paint.paragraph(table.inset(UNIT / 2), text, theme.MUTED)
        self._pars(ui, rows, findings.pars if findings else None)

    def _pars(self, ui: Ui, rows: Rect, fair: Par | None) -> None:
        level = self._bench.document.level
        caption(ui, rows, "Pars")
        if level.is_mission:
            text = "This test places no pieces. Press Play and win, to set the pars from your launch."
            ui.paint.paragraph(rows.inset(UNIT / 2), text, theme.MUTED)
            return
        if reason := _why_no_pars(self._tester.findings):
            self._offer_settings(ui, rows, reason)
            return
        _cells(ui, rows.cut_top(_ROW), ["", "Now", "From the test", ""], theme.MUTED)
        changes = {}
        for name, label in _PARS.items():
            row, now = rows.cut_top(_ROW, UNIT / 2), getattr(level.par, name)
            new = getattr(fair, name) if fair else None
            _cells(ui, row, [label, as_text(now) or "none", as_text(new), ""], theme.TEXT)
            differs = new not in (None, now)
            if button(ui, row.cut_right(52), "Set", name=f"Set {name}", enabled=differs, size=theme.SMALL):
                changes[name] = new
        # Fuel is left out where the level is not about it, since the third star needs every par that is set.
        about_fuel = level.rocket.fuel is not None or level.par.fuel is not None
        usual = fair.model_dump(exclude=None if about_fuel else {"fuel"}) if fair else {}
        differs = level.par.model_copy(update=usual) != level.par
        if button(ui, rows.cut_top(HEIGHT + UNIT).cut_bottom(HEIGHT), "Set the pars", enabled=differs):
            changes = usual
        if changes:
            self._bench.commit(level.model_copy(update={"par": level.par.model_copy(update=changes)}))

    def _offer_settings(self, ui: Ui, rows: Rect, reason: str) -> None:
        level, pathfinder = self._bench.document.level, Settings.preset("pathfinder")
        ui.paint.paragraph(rows.cut_top(6 * UNIT, UNIT), reason, theme.MUTED)
        untested = self._tester.trial != OWN_SETTINGS
        if untested and button(ui, rows.cut_top(HEIGHT, UNIT), "Test its own settings"):
            self._trial = self._tester.trial = OWN_SETTINGS
        other = level.opening_settings != pathfinder
        if other and button(ui, rows.cut_top(HEIGHT), "Make Pathfinder its settings"):
            settings = {name: getattr(pathfinder, name) for name in pathfinder.differences(Settings())}
            if level.opening_seed is not None:
                settings["seed"] = level.opening_seed
            self._bench.commit(level.but(settings=settings))


def _why_no_pars(findings: Findings | None) -> str:
    if findings and findings.trial and not findings.as_played:
        return "Pars must fit the level's own settings, which this test does not use."
    if findings and findings.trial and findings.done and not findings.pars:
        return "Pars need an arrival on every seed. Ease the level, or change its settings."
    return ""


def _attempt(ui: Ui, row: Rect, attempt: Attempt) -> None:
    if win := attempt.win:
        figures = [str(attempt.seed), f"{win.flights:,}", f"{win.time:.2f}", f"{win.fuel:.2f}"]
        _cells(ui, row, figures, theme.GOOD)
    else:
        _cells(ui, row.cut_left(row.width / 4), [str(attempt.seed)], theme.WARNING)
        _cells(ui, row, [f"No arrival in {attempt.generations} generations"], theme.WARNING)


def _cells(ui: Ui, row: Rect, texts: list[str], color: theme.Color) -> None:
    for cell, text in zip(row.columns(len(texts)), texts):
        ui.paint.text(Rect(cell.x + UNIT / 2, cell.y, 2 * cell.width, cell.height), text, color, theme.SMALL)
