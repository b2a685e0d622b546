import os
import shutil
import sys

import pytest

import smartrockets.ui  # noqa: F401  (it sets options that arcade reads as a test module imports it)


@pytest.fixture(scope="session")
def window():
    """One window for all tests: on a virtual screen where there can be one."""
    screen = None
    if sys.platform == "linux" and shutil.which("Xvfb"):
        from pyvirtualdisplay import Display

        screen = Display(size=(2560, 1440)).start()
    elif sys.platform == "linux" and not os.environ.get("DISPLAY"):
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("the window tests need a display: apt-get install xvfb libgl1 libgl1-mesa-dri fontconfig")
    from smartrockets.ui.app import App

    app = App()
    yield app
    app.close()
    if screen:
        screen.stop()


@pytest.fixture
def player(window, home):
    from tests.ui.player import Player

    player = Player(window)
    yield player
    window.navigator.shut_down()
    player.resize(1280, 720)
