import subprocess
import sys
from graphlib import TopologicalSorter

import grimp
import pytest


def test_no_module_is_in_an_import_circle():
    """import-linter compares siblings, so it misses a circle between a package and one of its own modules."""
    graph = grimp.build_graph("smartrockets", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert len(list(TopologicalSorter(imports).static_order())) == len(graph.modules)


@pytest.mark.parametrize(
    ("command", "spared"),
    [
        ("check wall", {"scipy", "pymunk", "arcade"}),
        ("train wall --generations 1", {"scipy", "arcade", "cmaes"}),
    ],
)
def test_a_command_imports_only_the_slow_libraries_that_it_needs(command, spared):
    program = f"import sys; from smartrockets.cli import main; main({command.split()}); print(*sys.modules)"
    modules = set(subprocess.check_output([sys.executable, "-c", program], text=True).split())
    assert "smartrockets.level.reader" in modules
    assert not modules & spared
