"""Reads a whole source: a file with its header, or the statements and expressions of a table."""

from collections.abc import Callable
from pathlib import PurePath
from typing import NamedTuple, TypeVar

from superclub_dsl.base import Diagnostic, Source, Span
from superclub_dsl.syntax import nodes as n
from superclub_dsl.syntax import words
from superclub_dsl.syntax.lalr import LineParser
from superclub_dsl.syntax.lexing.lines import Line
from superclub_dsl.syntax.report import GiveUp, SyntaxReport

_T = TypeVar("_T")


class ParsedSource(NamedTuple):
    tree: n.File
    diagnostics: list[Diagnostic]
    lines: list[Line]
    comments: list[Span]


def _read(source: Source, read: Callable[[LineParser], _T], unread: _T) -> tuple[_T, list[Diagnostic]]:
    reader = LineParser(SyntaxReport(source))
    try:
        result = read(reader)
        if reader.reserved_names:
            # Read again, knowing which reserved words are meant as names, so that their uses pass.
            first, reader = reader, LineParser(SyntaxReport(source), frozenset(reader.reserved_names))
            for token in first.reserved_names.values():
                reader.refuse(token)
            result = read(reader)
    except GiveUp:
        result = unread
    return result, reader.report.diagnostics()


def read_statements(source: Source) -> tuple[list[n.Statement], list[Diagnostic]]:
    unread: list[n.Statement] = [n.BrokenStatement((0, len(source.text)), [])]
    return _read(source, lambda reader: reader.read_source("statement")[1], unread)


def read_expression(source: Source) -> tuple[n.Expression, list[Diagnostic]]:
    unread: n.Expression = n.Invalid((0, len(source.text)))
    return _read(source, lambda reader: reader.read_expression(0, len(source.text)), unread)


def read_file(source: Source) -> ParsedSource:
    unread = ParsedSource(n.File((0, len(source.text)), None, []), [], [], [])
    reading, diagnostics = _read(source, _file, unread)
    return reading._replace(diagnostics=diagnostics)


def _file(reader: LineParser) -> ParsedSource:
    lines, declarations = reader.read_source("declaration")
    header = next((found for found in declarations if isinstance(found, n.FileHeader)), None)
    if header is None:
        _require_header(reader.report, lines, declarations)
    else:
        if not isinstance(declarations[0], n.FileHeader | n.BrokenDeclaration):
            reader.report.add(
                header.span, "the header must come first", "move this line to the top of the file"
            )
        declarations.remove(header)
    tree = n.File((0, len(reader.lexer.text)), header, reader.without_headers(declarations))
    return ParsedSource(tree, [], lines, reader.lexer.comments)


def _require_header(report: SyntaxReport, lines: list[Line], declarations: list[n.Declaration]) -> None:
    if any(line[0].text in words.HEADERS for line in lines):
        return
    if declarations and isinstance(declarations[0], n.BrokenDeclaration):
        return  # it may be the header, misspelt
    stem = PurePath(report.source.file).stem
    name = stem if stem.isidentifier() else "NAME"
    help = f'start it with `expansion {name} "Title" for GAME`, or `game {name} "Title" for 2 seats`'
    report.add(lines[0][0].span if lines else (0, 0), "this file has no header", help)
