from contextlib import contextmanager

import pytest

from smartrockets.cli import main, windows
from tests.manual import PAGES, commands, save_files


@pytest.mark.parametrize("page", [page for page in PAGES if commands(page)], ids=lambda page: page.stem)
def test_the_commands_on_each_page_of_the_manual_run(player, monkeypatch, page):
    @contextmanager
    def shared_window():
        yield player.navigator
        player.settle()
        assert player.reads()
        player.navigator.shut_down()

    monkeypatch.setattr(windows, "_window", shared_window)
    save_files(page)
    for arguments in commands(page):
        fewer_seeds = ["--seeds", "2"] * ("compare" in arguments)
        assert main(arguments + fewer_seeds) == 0, arguments
