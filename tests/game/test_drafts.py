import subprocess
import sys

from smartrockets.editor import drafts
from smartrockets.editor.document import Document

OTHER_EDITOR = """
from smartrockets.editor import drafts
from smartrockets.editor.document import Document

document = Document.blank()
document.commit(document.level.but(name="Theirs"))
drafts.keep(document)
print(flush=True)
input()
"""


def test_another_editors_draft_is_offered_only_once_that_editor_has_died(home):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", OTHER_EDITOR], **pipes) as other:
        other.stdout.readline()
        assert list(home.glob("drafts/*.json")) and drafts.left_behind() == []
        other.kill()
    (draft,) = drafts.left_behind()
    assert draft.level.name == "Theirs"
    drafts.discard(draft)
    assert list(home.glob("drafts/*")) == []


def test_of_two_editors_that_were_offered_one_draft_neither_harms_the_others():
    crashed = Document.blank()
    crashed.commit(crashed.level.but(name="Crashed"))
    drafts.keep(crashed)
    drafts.release(crashed)
    (first,), (second,) = drafts.left_behind(), drafts.left_behind()
    drafts.keep(first)
    drafts.discard(second)
    second.commit(second.level.but(name="Second"))
    drafts.keep(second)
    drafts.release(first)
    drafts.release(second)
    assert {draft.level.name for draft in drafts.left_behind()} == {"Crashed", "Second"}
