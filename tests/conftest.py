import sys

import pytest
from hypothesis import HealthCheck, settings

from tests.helpers import CAFE, forget_plugins

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--events", type=int, default=2200, help="random events in the window's stress test")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has a data folder and a working folder of its own."""
    monkeypatch.setenv("SMARTROCKETS_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    return tmp_path / "home"


@pytest.fixture
def latin_1(tmp_path, monkeypatch):
    """A working folder, with the data folder in it, whose name is not UTF-8."""
    if sys.platform != "linux":
        pytest.skip("other systems do not allow such names")
    (folder := tmp_path / CAFE).mkdir()
    monkeypatch.chdir(folder)
    monkeypatch.setenv("SMARTROCKETS_HOME", str(folder / "home"))
    return folder


@pytest.fixture(autouse=True)
def no_plugins_afterwards():
    yield
    forget_plugins()
