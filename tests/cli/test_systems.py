"""The commands where the system is unusual."""

import sys
from pathlib import Path

from smartrockets.cli import main


def test_commands_work_with_no_standard_streams_as_under_pythonw(monkeypatch):
    monkeypatch.setattr(sys, "stdout", None)
    monkeypatch.setattr(sys, "stderr", None)
    assert main(["train", "wall", "--generations", "2", "--save", "a.run"]) == 0
    assert main(["train", "no-such-level"]) == 1
    assert Path("a.run").exists()
