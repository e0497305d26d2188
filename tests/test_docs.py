"""The manual is run: each page's snippets in an empty folder, in order, and its links.

| Block | What happens |
| --- | --- |
| `rules` | A whole file, named after its header. It must validate |
| `rules fragment` | Declarations that must validate in an expansion for Rivals, `mine.rules` |
| `rules broken` | A whole file that must fail |
| `LANGUAGE NAME.EXT` | Written to that file |
| `console` | Each `$ superclub-dsl` line is run. The lines under it must be in its output, in order |
| `python` | Run, sharing names with the page's earlier blocks |

In shown output `...` stands for anything. A command may fail only where the page shows an error.

Loading proves little, so each clause of each rule, trait and house rule that a page shows is taken out in
turn, and an example that plays a phase must then fail. Examples that would clutter the page are in
doc_proofs.yaml.
"""

import contextlib
import io
import re
import shlex
import shutil
import sys
from importlib import import_module
from pathlib import Path
from urllib.parse import unquote

import pytest
import yaml
from markdown_it import MarkdownIt

from superclub_dsl.base.diagnostics import Source
from superclub_dsl.checker.names.built_ins import FUNCTIONS
from superclub_dsl.frontends.cli.main import COMMANDS, run
from superclub_dsl.syntax import nodes
from superclub_dsl.syntax.parser import parse
from superclub_dsl.syntax.walking import walk
from superclub_dsl.syntax.words import RESERVED
from superclub_dsl.validation.validation import validate
from tests.support import ROOT, loaded

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
REACHABLE = ["examples", "expansions", "kits", "rules"]
FRAGMENT_HEADER = 'expansion mine "Mine" for rivals\n\n'
PROOFS = yaml.safe_load(Path(__file__).with_name("doc_proofs.yaml").read_text(encoding="utf-8"))
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def tokens(text):
    return MarkdownIt("commonmark").enable("table").parse(text)


def command(arguments):
    """The exit status, and both streams as a terminal would mix them."""
    shown = io.StringIO()
    with contextlib.redirect_stdout(shown), contextlib.redirect_stderr(shown):
        status = run(arguments)
    assert "itself went wrong" not in shown.getvalue(), shown.getvalue()
    return status, shown.getvalue()


def squeezed(text):
    return " ".join(text.replace("\\", "/").split())


def first_missing(lines, output):
    rest = squeezed(output)
    for line in lines:
        for piece in map(squeezed, line.split("...")):
            if piece not in rest:
                return line
            rest = rest[rest.index(piece) + len(piece) :]
    return None


class Reader:
    """Follows one page."""

    def __init__(self, name):
        self.name = name
        self.names = {"__name__": "__main__"}
        # A file is checked as late as can be, since the card list that it loads may be shown below it.
        self.unchecked = {}

    def follow(self, text):
        for block in tokens(text):
            if block.type == "fence":
                self.block(block.info.split(), block.content, f"{self.name}:{block.map[0] + 1}")
        self.check_files()

    def block(self, words, text, where):
        match words:
            case ["rules", "fragment"]:
                self.rules(FRAGMENT_HEADER + text, where, 0)
            case ["rules"] | ["rules", "broken"]:
                self.rules(text, where, len(words) - 1)
            case ["rules", *_]:
                pytest.fail(f"{where}: a rules block is whole, a `fragment` or `broken`")
            case [_, file]:
                Path(file).parent.mkdir(parents=True, exist_ok=True)
                Path(file).write_text(text, encoding="utf-8")
            case ["console"]:
                self.check_files()
                self.console(text, where)
            case ["python"]:
                self.check_files()
                exec(compile(text, where, "exec"), self.names)

    def rules(self, text, where, status):
        header = re.search(r"^(?:game|expansion|module) (\w+)", text, re.MULTILINE)
        assert header, f"{where}: this has no header; mark it `rules fragment`"
        file = f"{header[1]}.rules"
        if file in self.unchecked:
            self.check_files()
        Path(file).write_text(text, encoding="utf-8")
        self.unchecked[file] = where, status

    def check_files(self):
        for file, (where, expected) in self.unchecked.items():
            status, output = command(["validate", file])
            assert status == expected, f"{where}: validate ended with {status}\n{output}"
        self.unchecked.clear()

    def console(self, text, where):
        for entry in re.split(r"^\$ ", text.replace("\\\n", " "), flags=re.MULTILINE)[1:]:
            line, *lines = entry.splitlines()
            program, *arguments = shlex.split(line, comments=True)
            if program != "superclub-dsl":
                continue
            status, output = command(arguments)
            shows_error = any(re.match(r"\s*(error|Failed|Error)", each) for each in lines)
            assert status == 0 or shows_error, f"{where}: `{line}` ended with {status}\n{output}"
            missing = first_missing(lines, output)
            assert missing is None, f"{where}: `{line}` did not print {missing!r}\n{output}"


@each_page
def test_snippets_do_what_the_page_says(page, folder, monkeypatch):
    text = page.read_text(encoding="utf-8")
    for name in REACHABLE:
        if f"{name}/" in text or f" {name}\n" in text:
            shutil.copytree(ROOT / name, folder / name)
    monkeypatch.setattr(sys, "stdin", io.StringIO())
    Reader(page.name).follow(text)


@pytest.mark.parametrize(
    "page",
    [
        "```rules fragment\nvalue x = nothing_called_this\n```",
        '```rules broken\nmodule fine "Fine"\n```',
        "```console\n$ superclub-dsl variants no_such_game\n```",
        "```console\n$ superclub-dsl fmt --help\nwords that it never prints\n```",
    ],
)
def test_a_wrong_page_is_caught(page, folder):
    with pytest.raises(AssertionError, match=r"page\.md:1"):
        Reader("page.md").follow(page)


def found_in(text, kind):
    return [node for node in walk(parse(Source("shown.rules", text))[0]) if isinstance(node, kind)]


def without(text, *unwanted):
    """The text with some nodes blanked, so that the others keep their places."""
    for start, end in (node.span for node in unwanted):
        text = text[:start] + re.sub(r".", " ", text[start:end]) + text[end:]
    return text


def shown_rules(page):
    """The line and whole text of each block of rules that is meant to work."""
    for block in tokens(page):
        if block.type == "fence" and block.info in ("rules", "rules fragment"):
            yield block.map[0] + 1, (FRAGMENT_HEADER if "fragment" in block.info else "") + block.content


def declared(text):
    return [node.name.text for node in found_in(text, nodes.RuleDeclaration | nodes.Phase)]


def unproved(page, text, proofs):
    """The clauses in `text` that no played example needs."""
    proofs = [proofs[name] for name in dict.fromkeys(declared(text)) if name in proofs]
    proofs = [each if isinstance(each, dict) else {"rules": each} for each in proofs]
    lasting = {each.modifier.span: each for each in found_in(text, nodes.Lasting)}
    reader, clauses = Reader("proof"), [lasting.get(each.span, each) for each in found_in(text, nodes.Clause)]
    for block in tokens(page):
        if len(words := block.info.split()) == 2 and words[0] != "rules":
            reader.block(words, block.content, "proof")
    for proof in proofs:
        for name, content in proof.get("files", {}).items():
            Path(name).write_text(content, encoding="utf-8")
    file = Path(f"{found_in(text, nodes.FileHeader)[0].name.text}.rules")
    text = "\n".join([text, *(each.get("rules", "") for each in proofs)])

    def validated(text):
        file.write_text(text, encoding="utf-8")
        return validate([file])

    def commands():
        for proof in proofs:
            reader.console(proof.get("console", ""), "proof")

    def is_needed(clause):
        report = validated(without(text, clause))
        if any(each.code == "never-done" for each in report.diagnostics):  # it runs what cards say
            return True
        assert all(each.rules for each in report.checked), report.diagnostics
        try:
            return report.failed or commands()
        except AssertionError:
            return True

    report = validated(text)
    assert [each for each in report.diagnostics if each.severity == "error"] == []
    commands()
    procedures = (each for game in report.checked for each in game.context.program.procedures)
    phases = {each.name for each in procedures if each.role == "phase"}
    for example in found_in(text, nodes.ExampleDeclaration):
        calls = (node.callee for node in walk(example) if isinstance(node, nodes.CallExpression))
        if not any(isinstance(each, nodes.Name) and each.text in phases for each in calls):
            text = without(text, example)
    return [text[slice(*clause.span)] for clause in clauses if not is_needed(clause)]


@pytest.mark.parametrize(
    ("page", "text"),
    [
        pytest.param(page, text, id=f"{page.name}:{line}")
        for page in PAGES
        for line, text in shown_rules(page.read_text(encoding="utf-8"))
        if declared(text)
    ],
)
def test_every_clause_shown_is_proved_in_play(page, text, folder):
    assert unproved(page.read_text(encoding="utf-8"), text, PROOFS.get(page.name, {})) == []


@pytest.mark.parametrize(
    ("example", "left"),
    [
        ("expect A.stadium_income == 7 and B.stadium_income == 8", 2),
        ("income(A)\nexpect A.creds >= 0", 2),
        ("income(A)\nexpect A.creds == 7", 1),
        ("income(A)\nincome(B)\nexpect A.creds == 7 and B.creds == 8", 0),
    ],
)
def test_only_a_played_example_that_needs_a_clause_proves_it(example, left, folder):
    text = FRAGMENT_HEADER + "rule gate {\nadd 1 to stadium_income(A)\nadd 2 to stadium_income(B)\n}"
    assert len(unproved("", text, {"gate": f'example "Gate" {{\n{example}\n}}'})) == left


@pytest.mark.parametrize("name", PROOFS)
def test_every_proof_is_of_something_shown(name):
    page = next(page for page in PAGES if page.name == name).read_text(encoding="utf-8")
    assert set(PROOFS[name]) - {each for _, text in shown_rules(page) for each in declared(text)} == set()


def anchors(page):
    found = tokens(page.read_text(encoding="utf-8"))
    headings = (found[at + 1].content for at, token in enumerate(found) if token.type == "heading_open")
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@each_page
def test_relative_links_lead_somewhere(page):
    inline = (child for token in tokens(page.read_text(encoding="utf-8")) for child in token.children or [])
    links = [unquote(link) for child in inline if (link := child.attrGet("href") or child.attrGet("src"))]
    broken = []
    for link in links:
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        if re.match(r"[a-z]+:", link):
            continue
        if not target.exists() or (anchor and target.suffix == ".md" and anchor not in anchors(target)):
            broken.append(link)
    assert broken == []


def sections(page):
    parts = (ROOT / "docs" / page).read_text(encoding="utf-8").split("\n## ")
    return {part.partition("\n")[0]: part for part in parts}


@pytest.mark.parametrize("name", COMMANDS)
def test_every_option_is_in_the_reference(name):
    page = sections("commands.md")
    text = page[name] + page["Choosing the rules"] + page["Output and exit status"]
    text += page["simulate"] * ("[every run](#simulate)" in text)
    options = (
        each
        for each in import_module(f"superclub_dsl.frontends.cli.{name}").command.params
        if each.opts[0][0] == "-"
    )
    assert [each.opts[0] for each in options if not each.hidden and each.opts[0] not in text] == []


def test_every_environment_variable_is_in_the_reference():
    code = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "superclub_dsl").rglob("*.py"))
    listed = set(re.findall(r"SUPERCLUB_DSL_\w+", sections("commands.md")["Environment variables"]))
    assert set(re.findall(r"\bSUPERCLUB_DSL_\w+", code)) == listed


def test_the_reference_has_the_languages_own_words():
    page = sections("language.md")
    assert " ".join(sorted(RESERVED)) in page["Names"]
    assert [name for name in FUNCTIONS if f"`{name}(" not in page["Built-ins"]] == []
    hints = loaded(game="game game for 2 seats").program.hints
    assert [name for name in hints if f"`{name}" not in page["Display hints"]] == []
