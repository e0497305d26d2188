"""The program form is steered by its types, so that mypy notices a case that is left out."""

import ast
import shutil
import subprocess
import sys

import pytest

from superclub_dsl.program import code
from superclub_dsl.program.analysis import always_leaves
from tests.support import ROOT

FILE_ROLES = {"game", "expansion", "module"}


def test_nothing_compares_a_role_tag_or_operation_with_a_string():
    found = []
    for path in (ROOT / "superclub_dsl").rglob("*.py"):
        if path.relative_to(ROOT).parts[1] in ("syntax", "files"):
            continue
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Compare) and getattr(node.left, "attr", "") in (
                "role",
                "tag",
                "operation",
            ):
                compared = getattr(node.comparators[0], "elts", node.comparators)
                words = {each.value for each in compared if isinstance(each, ast.Constant)} - FILE_ROLES
                found += [f"{path}:{node.lineno}"] * bool(words)
    assert found == []


def test_mypy_names_each_engine_that_misses_a_new_operation_or_statement(tmp_path):
    pytest.importorskip("mypy")
    package = shutil.copytree(ROOT / "superclub_dsl", tmp_path / "superclub_dsl")
    for path in package.rglob("__init__.py"):
        if path.parent.name in ("superclub_dsl", "engine"):
            path.write_text("")  # or mypy would follow them through the whole package
    for name, old, new in [
        ("operations", "    ADD = ", '    NOVEL = "novel", None\n    ADD = '),
        ("code", "Stmt = (", "class Novel(NamedTuple):\n    site: Site\n\n\nStmt = (\n    Novel |"),
    ]:
        path = package / "program" / f"{name}.py"
        path.write_text(path.read_text(encoding="utf-8").replace(old, new, 1), encoding="utf-8")
    said = subprocess.run(
        [sys.executable, "-m", "mypy", *HANDLERS], cwd=tmp_path, capture_output=True, text=True
    ).stdout
    missed = {line.partition(":")[0] for line in said.splitlines() if "assert_never" in line}
    assert missed >= set(HANDLERS)


HANDLERS = [
    "superclub_dsl/program/analysis.py",
    "superclub_dsl/engine/stepper/operations.py",
    "superclub_dsl/engine/stepper/instructions.py",
]


def test_a_break_in_either_branch_leaves_a_loop():
    def loop(then, otherwise):
        return [code.Loop(None, 0, None, [code.Branch(None, None, then, otherwise)])]

    assert always_leaves(loop([], []))
    assert not always_leaves(loop([code.Break(None)], []))
    assert not always_leaves(loop([], [code.Break(None)]))
