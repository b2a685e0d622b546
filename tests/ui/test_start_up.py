"""What the command line says when the window does not open."""

from argparse import Namespace

import pytest

from smartrockets.cli import windows
from smartrockets.errors import InputError


def failing(error):
    def fail(*arguments, **options):
        raise error

    return fail


def test_a_driver_that_fails_is_reported_as_no_display(window, monkeypatch):
    monkeypatch.setattr("arcade.Window.__init__", failing(RuntimeError("no context")))
    with pytest.raises(InputError, match=r"no display with OpenGL 3\.3 .*no context"):
        windows.title(Namespace())


def test_a_fault_of_the_game_is_not_blamed_on_the_display(window, monkeypatch):
    monkeypatch.setattr("smartrockets.ui.app.this_system", failing(NameError("typo")))
    with pytest.raises(NameError):
        windows.title(Namespace())
