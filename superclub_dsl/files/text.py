"""Files to text, whichever editor saved them."""

import re
import stat
from contextlib import suppress
from itertools import islice
from pathlib import Path

from superclub_dsl.base import limits
from superclub_dsl.base.diagnostics import Diagnostic, Location, RulesError, Source, did_you_mean
from superclub_dsl.files.fence import check_inside

SHEET_BYTES = 20_000_000
SHEET_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx")

# Left to choose among every code page, chardet misreads short lists of names.
_ENCODINGS = (
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "utf-32",
    "utf-32-le",
    "utf-32-be",
    "cp1252",
)
_WORD_ENDS = r"""[\s,;:|"'(){}]"""
_NOT_TEXT = (
    (b"PK\x03\x04", "a workbook or a word processor's document"),
    (b"\xd0\xcf\x11\xe0", "an old or password-protected Office file"),
    (b"%PDF-", "a PDF"),
    (b"{\\rtf", "rich text (RTF)"),
)


def read_source(path: Path, bundled: bool = False, warnings: list[Diagnostic] | None = None) -> Source:
    return Source(str(path), decode(read_bytes(path, limits.FILE_BYTES), str(path), warnings), bundled)


def byte_limit(path: Path) -> int:
    return SHEET_BYTES if path.suffix.lower() in SHEET_SUFFIXES else limits.FILE_BYTES


def read_bytes(path: Path, limit: int | None = None) -> bytes:
    """The content of a file no larger than `limit`, which by default depends on its suffix."""
    file = str(path)
    if limit is None:
        limit = byte_limit(path)
    try:
        check_inside(path)
        # Look before opening: opening a pipe would wait for ever.
        mode = path.stat().st_mode
        if stat.S_ISDIR(mode):
            raise _refusal("unreadable-file", file, f"`{file}` is a folder, not a file")
        if not stat.S_ISREG(mode):
            raise _refusal("unreadable-file", file, f"`{file}` is a device or a pipe, not an ordinary file")
        with path.open("rb") as stream:
            # Asking for the whole limit would set that much memory aside.
            data = stream.read(min(limit, path.stat().st_size) + 1)
    except (FileNotFoundError, NotADirectoryError):
        raise _refusal("missing-file", file, f"there is no file `{file}`", _similar_file(path)) from None
    except PermissionError:
        advice = "check its permissions, and close any program that has it open"
        raise _refusal("unreadable-file", file, f"`{file}` may not be read", advice) from None
    except OSError as error:
        raise _refusal("unreadable-file", file, f"`{file}` can't be read: {os_reason(error)}") from None
    except ValueError:
        raise _refusal("unreadable-file", file, f"{file!r} can't be the name of a file") from None
    check_size(len(data), limit, file)
    return data


def check_size(size: int, limit: int, file: str) -> None:
    if size > limit:
        message = f"this file is past the limit of {limit // 1_000_000} MB"
        raise _refusal("limit", file, message, "split it into several files")


def os_reason(error: OSError) -> str:
    return (error.strerror or str(error)).lower()


def decode(data: bytes, file: str, warnings: list[Diagnostic] | None = None) -> str:
    """The text in `data`, with every line ending in a bare newline."""
    for start, kind in _NOT_TEXT:
        if data.startswith(start):
            raise _refusal("not-text", file, f"this file is {kind}, not plain text", "save it as plain text")
    encoding = encoding_of(data)
    text = data.decode(encoding, "replace") if encoding else "\0"
    if "\0" in text:
        message = "this file is damaged, or holds something other than text"
        raise _refusal("not-text", file, message, "save it as plain text in UTF-8")
    # Some Windows tools end a file with Ctrl-Z, or write the carriage return twice.
    text = text.lstrip("\ufeff").removesuffix("\x1a")
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    damaged = "\ufffd" in text and data.decode(encoding or "ascii", "ignore").count("\ufffd") < text.count(
        "\ufffd"
    )
    if warnings is not None and (encoding == "cp1252" or damaged):
        warnings += _not_unicode(Source(file, text), encoding == "cp1252")
    return _without_fence(text) if text.lstrip().startswith("```") else text


def _without_fence(text: str) -> str:
    """Blank the ``` lines that come along when a file is copied from a web page or a chat."""
    lines = text.split("\n")
    filled = [index for index, line in enumerate(lines) if line.strip()]
    if len(filled) > 1 and lines[filled[-1]].strip() == "```":
        lines[filled[0]] = lines[filled[-1]] = ""
    return "\n".join(lines)


def encoding_of(data: bytes) -> str | None:
    with suppress(UnicodeDecodeError):
        if "\0" not in data.decode("utf-8"):
            return "utf-8"  # nearly every file, and loading chardet would slow every command
    import chardet

    found = chardet.detect(data, max_bytes=len(data), include_encodings=_ENCODINGS, compat_names=False)
    return found["encoding"]


def _not_unicode(source: Source, guessed: bool) -> list[Diagnostic]:
    letter = re.search("[^\0-\x7f]" if guessed else "\ufffd", source.text)
    if letter is None:
        return []
    # A letter tells more than a dash or a space, which many code pages share.
    letter = re.search(r"[^\W\0-\x7f]" if guessed else "\ufffd", source.text) or letter
    before, after = source.text[: letter.start()][-30:], source.text[letter.end() :][:30]
    word = re.split(_WORD_ENDS, before)[-1] + letter[0] + re.split(_WORD_ENDS, after)[0]
    cause = (
        "isn't Unicode, so it was read as Windows-1252"
        if guessed
        else "is only partly Unicode, so some letters were lost"
    )
    where = Location(source.file, source.text.count("\n", 0, letter.start()) + 1)
    advice = "save it as UTF-8 (in a spreadsheet, as `CSV UTF-8`), and every letter will be right"
    return [
        Diagnostic("not-unicode", f"this file {cause}: one word reads `{word}`", where, advice, "warning")
    ]


def _similar_file(path: Path) -> str | None:
    try:
        return did_you_mean(path.name, [found.name for found in islice(path.parent.iterdir(), 1_000)])
    except OSError:
        return None


def _refusal(code: str, file: str, message: str, help: str | None = None) -> RulesError:
    return RulesError(Diagnostic(code, message, Location(file), help))
