import pytest

from smartrockets import Settings, load_level
from smartrockets.game.questions import Inquiry, Question


@pytest.mark.filterwarnings("error::pytest.PytestUnhandledThreadExceptionWarning")
def test_stopping_one_question_does_not_harm_the_next():
    question = Question("Does mutation help?", "mutation", (0, 0.02))
    asking = load_level("wall"), Settings(population=20), question
    first = Inquiry(*asking, seeds=200, flights=400)
    first.stop()
    second = Inquiry(*asking, seeds=10, flights=400)
    first._thread.join()
    second._thread.join()
    assert second.answer.comparison.complete and not first.runs_done
