"""What import-linter can't hold of the package's shape."""

import re
from collections import defaultdict
from graphlib import TopologicalSorter

import pytest

from tests.support import ROOT


def test_no_two_classes_have_one_name():
    homes = defaultdict(list)
    for path in (ROOT / "superclub_dsl").rglob("*.py"):
        for name in re.findall(r"^ *class _*(\w+)[(:]", path.read_text(encoding="utf-8"), re.MULTILINE):
            homes[name].append(path.relative_to(ROOT).as_posix())
    assert len(homes) > 300
    assert {name: files for name, files in homes.items() if len(files) > 1} == {}


def test_no_file_imports_a_package_whose_init_leads_back_to_it():
    """import-linter looks for circles only among siblings."""
    graph = pytest.importorskip("grimp").build_graph("superclub_dsl", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert len([*TopologicalSorter(imports).static_order()]) > 300
