"""`fmt`."""

import codecs
import os
from pathlib import Path

import click

from superclub_dsl.app.rulesets.subjects import rules_under
from superclub_dsl.base.diagnostics import Diagnostic, Location, RulesError, counted, has_errors
from superclub_dsl.files.text import read_bytes, read_source
from superclub_dsl.files.writing import write_atomically
from superclub_dsl.frontends.cli.common import Output, with_output
from superclub_dsl.syntax.formatter import format_text


@click.command()
@click.argument("paths", nargs=-1, required=True, type=click.Path(), metavar="PATH...")
@click.option("--check", is_flag=True, help="Change nothing; fail if a file isn't formatted.")
@with_output
def command(paths: tuple[str, ...], check: bool, output: Output) -> None:
    """Lay out rule files or folders in the one style.

    Line breaks and comments are kept, and a file with a syntax error is left alone.
    """
    problems: list[Diagnostic] = []
    changed: list[str] = []
    unchanged: list[str] = []
    refused = 0
    for path in _files(paths, problems):
        try:
            (changed if _format(path, not check, problems) else unchanged).append(str(path))
        except RulesError as error:
            problems += error.diagnostics
            refused += 1
    output.problems(problems)
    for file in changed:
        output.line(f"{'Would format' if check else 'Formatted'} {output.paint(file)}")
    parts = [f"{counted(len(changed), 'file')} {'to format' if check else 'formatted'}"]
    parts += [f"{len(unchanged):,} already in style"] if unchanged else []
    parts += [f"{refused:,} left alone"] if refused else []
    output.line(", ".join(parts))
    output.json({"changed": changed, "unchanged": unchanged}, problems)
    if has_errors(problems) or (check and changed):
        raise click.exceptions.Exit(1)


def _files(paths: tuple[str, ...], problems: list[Diagnostic]) -> list[Path]:
    files: dict[str, Path] = {}
    for path in paths:
        found = list(rules_under(path)) if os.path.isdir(path) else [Path(path)]
        if not found:
            problems.append(
                Diagnostic("unknown-file", "there is no .rules file in this folder", Location(path))
            )
        for file in found:
            files.setdefault(os.path.abspath(file), file)
    return list(files.values())


def _format(path: Path, write: bool, warnings: list[Diagnostic]) -> bool:
    """Whether the file is out of style."""
    source = read_source(path, warnings=warnings)
    if path.suffix.lower() != ".rules":
        raise RulesError(
            Diagnostic("unknown-file", "only .rules files can be formatted", Location(str(path)))
        )
    text = format_text(source)
    if text == source.text:
        return False
    if write:
        write_atomically(path, _saved_like(read_bytes(path), text))
    return True


def _saved_like(original: bytes, text: str) -> str:
    """Windows editors expect their line ends, and a byte-order mark if the file had one."""
    if b"\r\n" in original.replace(b"\0", b""):
        text = text.replace("\n", "\r\n")
    marked = original.startswith((codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return "\ufeff" + text if marked else text
