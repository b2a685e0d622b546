import doctest
import re

import nbformat
import pytest
from nbclient import NotebookClient

import smartrockets.evolution
from smartrockets import Level, Settings, load_level, train
from smartrockets.level.checks import find_warnings
from smartrockets.level.reader import parse_level
from tests.helpers import ROOT
from tests.manual import PAGES, blocks, file_name


@pytest.mark.parametrize(
    "text", [text for page in PAGES for text in blocks(page, "json")], ids=lambda text: parse_level(text).name
)
def test_each_example_level_loads_and_can_be_won(text):
    level = parse_level(text)
    assert not find_warnings(level)
    assert train(level, Settings.preset("pathfinder"), seed=1, until_arrival=True).champion.arrived


@pytest.mark.parametrize(
    "code",
    [code for page in PAGES for code in blocks(page, "python") if not file_name(code)],
    ids=lambda code: code[:24],
)
def test_each_example_program_runs(code, capsys):
    exec(code, {})
    assert capsys.readouterr().out


@pytest.mark.parametrize("module", [smartrockets, smartrockets.evolution, smartrockets.register])
def test_the_docstrings_examples_run(module):
    result = doctest.testmod(module)
    assert result.attempted and not result.failed


def test_every_link_leads_somewhere():
    for page in PAGES:
        for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            target = page.parent / file if file else page
            assert target.is_file(), (page.name, file)
            if anchor:
                headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
                assert anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]


@pytest.mark.parametrize(
    ("page", "names"), [("levels", Level.model_fields), ("evolution", Settings.options())]
)
def test_every_key_and_setting_is_documented(page, names):
    text = (ROOT / "docs" / f"{page}.md").read_text("utf-8")
    assert [name for name in names if f"`{name}`" not in text] == []


def test_the_notebook_runs_and_shows_its_pictures(tmp_path):
    notebook = nbformat.read(ROOT / "examples" / "analysis.ipynb", 4)
    NotebookClient(notebook, timeout=200, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    assert sum("image/png" in output.get("data", ()) for output in outputs) == 4
    assert load_level(tmp_path / "heavy_cup.json").name == "Heavy cup"
