"""The files in editors/."""

import json
import re
import tomllib

from superclub_dsl.syntax import words
from tests.support import ROOT

VSCODE = ROOT / "editors" / "vscode"


def read(name):
    return json.loads((VSCODE / name).read_text(encoding="utf-8"))


def test_highlighting_knows_exactly_the_languages_keywords():
    highlighted = set()
    for rule in read("rules.tmLanguage.json")["repository"]["code"]["patterns"]:
        scope = rule.get("captures", {}).get("1", rule).get("name", "")
        if scope.startswith(("keyword", "storage", "constant.language")):
            highlighted.update(re.findall("[a-z]{2,}", re.sub(r"\\.", " ", rule["match"])))
    assert highlighted == words.KEYWORDS | {"break"}  # the parser reads that one as a name


def test_the_extension_packs_every_file_that_it_names():
    manifest = read("package.json")
    (language,), (grammar,) = manifest["contributes"]["languages"], manifest["contributes"]["grammars"]
    for path in (manifest["main"], language["configuration"], grammar["path"]):
        assert (VSCODE / path).is_file() and path.removeprefix("./") in manifest["files"]
    assert read(grammar["path"])["scopeName"] == grammar["scopeName"]


def test_the_helix_settings_start_the_server():
    settings = tomllib.loads((ROOT / "editors/helix/languages.toml").read_text(encoding="utf-8"))
    (name,) = settings["language"][0]["language-servers"]
    assert settings["language-server"][name] == {"command": "superclub-dsl", "args": ["lsp"]}
