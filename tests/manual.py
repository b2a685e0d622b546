"""The code in the manual."""

import re
import shlex
from pathlib import Path

from tests.helpers import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE)


def commands(page):
    """The arguments of each `smartrockets` command on a page, in order."""
    lines = [shlex.split(line, comments=True) for block in blocks(page, "sh") for line in block.splitlines()]
    return [words[words.index("smartrockets") + 1 :] for words in lines if "smartrockets" in words]


def file_name(code):
    """A block that begins with a file's name is one for the reader to save, and not to run."""
    found = re.match(r"# (\w+\.py)\n", code)
    return found and found[1]


def save_files(page):
    for code in filter(file_name, blocks(page, "python")):
        Path(file_name(code)).write_text(code, "utf-8")
