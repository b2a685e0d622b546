import shlex

import pytest

from smartrockets.cli import main


@pytest.fixture
def cli(capsys):
    def run(line, status=0):
        try:
            code = main(shlex.split(line))
        except SystemExit as stop:
            code = stop.code or 0
        captured = capsys.readouterr()
        assert (code in (1, 2) and captured.err) if status else code == 0, captured
        return captured.err if status else captured.out

    return run
