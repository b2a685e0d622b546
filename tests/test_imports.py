from graphlib import TopologicalSorter

import grimp


def test_no_module_is_in_an_import_circle():
    """import-linter compares siblings, so it misses a circle between a package and one of its own modules."""
    graph = grimp.build_graph("smartrockets", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert len(list(TopologicalSorter(imports).static_order())) == len(graph.modules)
