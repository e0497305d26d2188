"""YAML as people type and paste it, and plain words for what can't be mended."""

import re

from superclub_dsl.base import Diagnostic, Location
from superclub_dsl.files.data import Cell, Datum

_SPACES = str.maketrans("\u00a0\u2007\u2009\u202f\u3000\u0085\u2028\u2029", " " * 8, "\u200b\ufeff")
# A quoted value. Straight quotes are matched too, so that curly ones inside them are left alone.
_QUOTED = r"""(?m)(^|[-:] |[\[{,])([ \t]*+)
    (?: "(?:[^"\\\n]|\\.)*+" | '[^'\n]*+'
      | (?: [“”„]([^“”„\n]*+)[”“] | [‘‚]([^‘‚\n]{0,1000}?)[’‘] ) (?=[ \t]*+(?:$|[],:}\#])) )"""
_STRINGS = re.compile(r"""(?<![^\s\[{,])(?:"(?:[^"\\]|\\.)*"|'(?:[^']|'')*')""")
_QUOTE_IT = "put the whole value in quotes"
_LINE_UP = "indent the lines of one list or block by the same number of spaces"

# Part of the parser's complaint, in the C parser's words or Python's; what it means; what to do.
_COMPLAINTS = (
    ("mapping values are not", "a `:` can't stand here", f"line it up with the lines above, or {_QUOTE_IT}"),
    (
        "expected ':'",
        "this line has no `:` after its name",
        "write `name: value`, with a space after the `:`",
    ),
    ("',' or ']'", "this `[` is never closed, or an item in it needs quotes", "add `]`, or quote the item"),
    ("',' or '}'", "this `{` is never closed, or lacks a comma", "write `{name: value, name: value}`"),
    ("quoted scalar", "this quoted text is never closed", "end it with the same quote mark"),
    ("sequence entries are not", "a list can't start here", f"start it on a new line, or {_QUOTE_IT}"),
    ("block mapping", "this doesn't fit with what comes before it", f"{_LINE_UP}, or {_QUOTE_IT}"),
    (
        "block collection",
        "this doesn't fit in the list above it",
        f"start each item with `- `, and {_LINE_UP}",
    ),
    ("document start", "this doesn't line up with the first line", _LINE_UP),
    ("node content", "a value is missing here", "look for a stray comma or a bracket left open"),
)


def straighten(text: str) -> str:
    """Turn pasted spaces, bullets and curly quotes into the ones that YAML knows."""
    if text.isascii():
        return text
    text = re.sub(r"(?m)^([ \t]*+)[–—−•](?= )", r"\1-", text.translate(_SPACES))
    return "\n".join(_straight_quotes(line) if not line.isascii() else line for line in text.split("\n"))


def _straight_quotes(line: str) -> str:
    # In a sentence outside brackets, a comma doesn't start a new value.
    bracket = re.search(r"[\[{]|^\s*[“„‘]", line)

    def straight(found: re.Match[str]) -> str:
        inside = found[3] if found[3] is not None else found[4]
        if inside is None or (found[1] == "," and not (bracket and bracket.start() < found.start())):
            return found[0]
        if '"' in inside or "\\" in inside:
            return found[1] + found[2] + "'" + inside.replace("'", "''") + "'"
        return f'{found[1]}{found[2]}"{inside}"'

    return re.sub(_QUOTED, straight, line, flags=re.VERBOSE)


def comment_in(line: str) -> str:
    found = re.search(r"(?<!\S)#", _STRINGS.sub(lambda text: "x" * len(text[0]), line))
    return line[found.start() :] if found else ""


def expand_tabs(text: str, width: int) -> str:
    indented = re.sub(r"(?m)^[- \t]+", lambda indent: indent[0].expandtabs(width), text)
    return indented.replace("\t", " ")


def mend_items(items: list[Datum], bare: list[bool]) -> list[Datum]:
    """Rejoin `[match(A, B)]`, which YAML splits at the comma. `bare` marks the items without quotes."""
    mended: list[Datum] = []
    opened = depth = 0
    for item, is_bare in zip(items, bare, strict=True):
        if depth <= 0:
            opened, depth = len(mended), 0
        mended.append(item)
        if not (is_bare and isinstance(item, Cell)):
            depth = 0
            continue
        depth += _open_brackets(item)
        if depth == 0 and opened < len(mended) - 1:
            mended[opened:] = [_joined([part for part in mended[opened:] if isinstance(part, Cell)])]
    return mended


def is_lone(key: Cell, value: Datum) -> bool:
    """Whether a key stands with no `:` after it, as in `{a, b}`."""
    where = key.location
    if value[0] is not None or where.excerpt is None:
        return False
    end = (where.column or 1) - 1 + where.length
    return not where.excerpt[end : end + 20].lstrip("\"' ").startswith(":")


def mend_entries(entries: list[tuple[Cell, Datum]], lone: list[bool]) -> list[tuple[Cell, Datum]]:
    """Read `{cost: 0,5}`, `{traits: ward(red, 2)}` and `{cost:3}` as meant. `lone` marks keys with no `:`."""
    mended: list[tuple[Cell, Datum]] = []
    for (key, value), is_lone in zip(entries, lone, strict=True):
        if not is_lone:
            mended.append((key, value))
        elif mended and isinstance(last := mended[-1][1], Cell) and _continues(last, key):
            mended[-1] = mended[-1][0], _joined([last, key])
        elif parts := re.fullmatch(r"([\w.]+):(.+)", key.text or ""):
            where = key.location
            after = where._replace(column=(where.column or 1) + parts.start(2), length=len(parts[2]))
            mended.append((Cell(parts[1], where._replace(length=len(parts[1]))), Cell(parts[2], after)))
        else:
            mended.append((key, value))
    return mended


def _continues(value: Cell, key: Cell) -> bool:
    if not value.text or len(value.text) > 1_000:
        return False
    if _open_brackets(value) > 0:
        return True
    touching = key.location[1:3] == (value.location.line, (value.location.column or 0) + len(value.text) + 1)
    return touching and re.fullmatch(r"[-+−]?[0-9][0-9., ]*", f"{value.text},{key.text}") is not None


def _open_brackets(cell: Cell) -> int:
    return cell.text.count("(") - cell.text.count(")") if cell.text else 0


def _joined(cells: list[Cell]) -> Cell:
    first, last = cells[0].location, cells[-1].location
    if first.line != last.line or not (first.excerpt and first.column and last.column):
        return Cell(", ".join(cell.text or "" for cell in cells), first)
    text = first.excerpt[first.column - 1 : last.column - 1 + last.length]
    return Cell(text, first._replace(length=len(text)))


def explain(complaint: str, opening: Location | None, spot: Location) -> Diagnostic:
    """A parser's complaint about `spot`, inside what began at `opening`, in a designer's words."""
    line, column = spot.excerpt or "", spot.column or 1
    mark = line[column - 1 : column]
    message, advice = "this can't be read as YAML", _QUOTE_IT
    if "escape" in complaint or "hexdecimal" in complaint:
        message, advice = (
            "a `\\` between double quotes starts a special code",
            "use single quotes, or `/` in a path",
        )
    elif mark == "\t" or "tab character" in complaint:
        message, advice = "a tab makes it unclear what this lines up with", "use spaces in place of tabs"
    elif "cannot start any token" in complaint:
        message = f"a value can't start with `{mark}`"
    else:
        for part, meaning, remedy in _COMPLAINTS:
            if part in complaint:
                message, advice = meaning, remedy
                if opening and ("never closed" in meaning or "no `:`" in meaning):
                    spot = opening
                break
    return Diagnostic("yaml-syntax", message, spot, advice)
