import json
import shutil

import pytest

from smartrockets.cli import main
from smartrockets.editor.document import Document
from smartrockets.level.schema import SCHEMA_ADDRESS, SCHEMA_FILE, schema_text, supply_schema
from tests.helpers import ENDS


def schema_of(path):
    return (path.parent / json.loads(path.read_bytes())["$schema"]).read_text("utf-8")


def test_a_new_level_finds_its_schema_here_and_wherever_it_is_sent(tmp_path):
    assert main(["new", str(tmp_path / "level 1.5")]) == 0
    made = tmp_path / "level 1.5.json"
    assert schema_of(made) == schema_text() and made.read_text("utf-8").count("/") == 1
    (friend := tmp_path / "friend").mkdir()
    shutil.copy(made, friend)
    Document.open(friend / made.name)
    assert schema_of(friend / made.name) == schema_text()


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("file:///home/ann/game/assets/level.schema.json", SCHEMA_ADDRESS),
        ("C:\\Users\\Ann\\level.schema.json", SCHEMA_ADDRESS),
        ("../class.schema.json", "../class.schema.json"),
    ],
)
def test_saving_replaces_an_address_that_tells_of_a_machine(tmp_path, before, after):
    (path := tmp_path / "a.json").write_text(json.dumps({"$schema": before} | ENDS))
    Document.open(path).save()
    assert json.loads(path.read_bytes())["$schema"] == after
    assert (tmp_path / SCHEMA_FILE).exists() == (after == SCHEMA_ADDRESS)


def test_the_schema_is_never_written_through_a_link(tmp_path):
    (notes := tmp_path / "notes.txt").write_text("mine")
    try:
        (tmp_path / SCHEMA_FILE).symlink_to(notes)
    except OSError:
        pytest.skip("this account may not make links")
    supply_schema(tmp_path / "a.json")
    assert notes.read_text() == "mine"
