import os
import subprocess
import sys

import pytest

from superclub_dsl.base import cache
from superclub_dsl.base.diagnostics import Source
from superclub_dsl.syntax import tree_cache as trees
from superclub_dsl.syntax.parser import parse
from superclub_dsl.syntax.walking import same_meaning


@pytest.fixture
def folder(tmp_path, monkeypatch):
    parse(Source("warm", "module warm_up +"))  # so that the parser's own entry is not in this folder
    monkeypatch.setenv("SUPERCLUB_DSL_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(trees, "_recent", {})
    return tmp_path / "cache"


def test_an_entry_is_found_only_with_its_key(folder):
    cache.store("entry", "key", b"data")
    assert [cache.load("entry", key) for key in ("key", "ke", "keyd")] == [b"data", None, None]


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:-9], lambda data: data[:-9] + b"?" * 9]
)
def test_a_damaged_entry_is_replaced(folder, damage):
    source = Source("m.rules", "module m", bundled=True)
    parse(source)
    [entry] = folder.iterdir()
    entry.write_bytes(damage(entry.read_bytes()))
    trees._recent.clear()
    assert trees.recall(source) is None
    assert parse(source)[0].header.name.text == "m"
    trees._recent.clear()
    assert trees.recall(source) is not None


def test_a_folder_that_cannot_be_made_is_done_without(folder):
    folder.write_text("in the way")
    assert parse(Source("m.rules", "module m", bundled=True))[0].header.name.text == "m"
    assert folder.read_text() == "in the way"


def test_only_sound_bundled_files_are_kept_and_one_entry_each(folder):
    parse(Source("own.rules", "module own"))
    assert parse(Source("bad.rules", "module 1", bundled=True))[1]
    assert not folder.exists()
    for name in ("first", "second"):
        assert parse(Source("m.rules", f"module {name}", bundled=True))[0].header.name.text == name
    assert len(list(folder.iterdir())) == 1


def test_a_stored_tree_is_the_same_tree_until_the_code_changes(folder, every_form, monkeypatch):
    source = Source(every_form.file, every_form.text, bundled=True)
    fresh = parse(source)[0]
    assert parse(source)[0] is fresh
    trees._recent.clear()
    assert same_meaning(trees.recall(source), fresh)
    trees._recent.clear()
    monkeypatch.setattr(cache, "code_version", lambda *packages: "a later release")
    assert trees.recall(source) is None


def test_memory_forgets_the_least_recently_used(folder):
    kept, dropped = (Source("m.rules", f"module {name}") for name in ("kept", "dropped"))
    parse(dropped)
    tree = parse(kept)[0]
    for number in range(200):
        parse(Source("m.rules", f"module m{number}"))
        assert parse(kept)[0] is tree
    assert trees.recall(dropped) is None


def test_lark_is_needed_only_to_fill_the_cache(tmp_path):
    script = (
        "import sys; from superclub_dsl.base.diagnostics import Source;"
        "from superclub_dsl.syntax.parser import parse;"
        "print(parse(Source('m.rules', 'module m'))[0].header.name.text, 'lark' in sys.modules)"
    )
    environment = {**os.environ, "SUPERCLUB_DSL_CACHE": str(tmp_path)}
    runs = [
        subprocess.check_output([sys.executable, "-c", script], env=environment, text=True) for _ in range(2)
    ]
    assert [run.split() for run in runs] == [["m", "True"], ["m", "False"]]
