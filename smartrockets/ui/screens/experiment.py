"""Asking whether a setting helps on a level, and watching many seeds answer."""

from smartrockets.files import data_folder, unused_path
from smartrockets.game.questions import SEEDS, Answer, Inquiry, Question, questions, usual_flights
from smartrockets.level import Level
from smartrockets.picture import theme
from smartrockets.picture.theme import UNIT
from smartrockets.settings import Settings
from smartrockets.store.tables import write_table
from smartrockets.ui.context import Ui
from smartrockets.ui.layout import GAP
from smartrockets.ui.navigator import Navigator, Screen
from smartrockets.ui.panels.answer import ROW_HEIGHT, arrivals_chart, figures_table
from smartrockets.ui.rect import Rect
from smartrockets.ui.widgets.buttons import HEIGHT, button

_MOST_SEEDS, _MOST_FLIGHTS = 640, 1_000_000


class ExperimentScreen(Screen):
    guide = (
        "One run can be luck, so each choice is tried on many seeds, with your other settings unchanged. "
        "Cost is counted in flights: one rocket, flown once. A run that never arrives counts against its row."
    )

    def __init__(self, navigator: Navigator, level: Level, settings: Settings) -> None:
        super().__init__(navigator)
        self._level, self._settings, self._questions = level, settings, questions(settings)
        self.inquiry = Inquiry(level, settings, self._questions[0], SEEDS, usual_flights(settings))

    @property
    def fast_forwarding(self) -> bool:
        return self.inquiry.running

    def close(self) -> None:
        self.inquiry.stop()

    def _ask(self, question: Question, seeds: int, flights: int) -> None:
        self.inquiry.stop()
        self.inquiry = Inquiry(self._level, self._settings, question, seeds, flights)

    def show(self, ui: Ui, area: Rect) -> None:
        inquiry = self.inquiry
        stats = [("Runs done", f"{inquiry.runs_done:,} of {inquiry.runs:,}", theme.TEXT)]
        body = self.header(ui, area, f"{self._level.name}: {inquiry.question.text}", stats)
        rows = body.cut_left(28 * UNIT, 2 * GAP)
        for question in self._questions:
            cell = rows.cut_top(HEIGHT + UNIT, 4)
            if button(ui, cell, question.text, look="on" if question == inquiry.question else "flat"):
                self._ask(question, SEEDS, inquiry.flights)
        self._buttons(ui, body.cut_bottom(HEIGHT, GAP))
        self._verdict(ui, body.cut_bottom(11 * UNIT, GAP))
        table = body.cut_bottom(ROW_HEIGHT * (len(inquiry.question.values) + 1), UNIT)
        answer = inquiry.answer
        arrivals_chart(ui, body, answer.comparison.rows if answer else [], inquiry.flights)
        if answer:
            figures_table(ui, table, answer)

    def _verdict(self, ui: Ui, rect: Rect) -> None:
        inquiry = self.inquiry
        if inquiry.error:
            text, color = inquiry.error, theme.BAD
        elif inquiry.answer and inquiry.answer.comparison.complete:
            text, color = " ".join(each["sentence"] for each in inquiry.answer.report["findings"]), theme.TEXT
        else:
            text, color = f"Trying each on {inquiry.seeds} seeds…", theme.MUTED
        ui.paint.box(rect, theme.PANEL, 8)
        ui.paint.paragraph(rect.inset(2 * UNIT, UNIT), text, color, anchor=0.5)

    def _buttons(self, ui: Ui, row: Rect) -> None:
        inquiry = self.inquiry
        question, seeds, flights = inquiry.question, inquiry.seeds, inquiry.flights
        if button(ui, row.cut_left(20 * UNIT, UNIT), "Twice the seeds", enabled=seeds < _MOST_SEEDS):
            self._ask(question, 2 * seeds, flights)
        if button(ui, row.cut_left(20 * UNIT), "Twice the flights", enabled=flights < _MOST_FLIGHTS):
            self._ask(question, seeds, 2 * flights)
        answer = None if inquiry.running else inquiry.answer
        clicked = button(ui, row.cut_right(24 * UNIT), "Export (PNG and CSV)", enabled=answer is not None)
        if clicked and answer:
            self.jobs.start(lambda: self._export(answer, question))

    def _export(self, answer: Answer, question: Question) -> None:
        from smartrockets.picture.curves import save_plot

        folder, name = data_folder() / "exports", f"{self._level.name[:24]} {question.setting}"
        picture, table = unused_path(folder, name, ".png"), unused_path(folder, name, ".csv")
        save_plot(answer.comparison, picture)
        write_table(answer.comparison.table(), table)
        self.notices.tell(f"Wrote {picture} and {table.name}")
