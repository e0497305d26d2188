"""A change to several files, as a value that a feature returns and a `Workspace` applies."""

from collections.abc import Sequence

import attrs

from superclub_dsl.base import Diagnostic, Location, RulesError


def version_of(content: bytes | None) -> str | None:
    """None stands for no file."""
    from hashlib import sha256  # few commands need it

    return None if content is None else sha256(content).hexdigest()[:20]


def _as_bytes(content: str | bytes | None) -> bytes | None:
    return content.encode("utf-8", "replace") if isinstance(content, str) else content


@attrs.frozen
class FileEdit:
    """With no content the file is deleted. With no version it must not be there yet."""

    file: str
    content: bytes | None = attrs.field(converter=_as_bytes, repr=False)
    version: str | None = None


Change = Sequence[FileEdit]


@attrs.frozen
class Applied:
    """What a change did: by file, the content before and after."""

    files: dict[str, tuple[bytes | None, bytes | None]] = attrs.field(repr=False)


def outdated(file: str, expected: str | None, found: str | None) -> RulesError:
    if expected is None:
        message = f"`{file}` is there already"
        return RulesError(Diagnostic("would-overwrite", message, None, "choose another name"))
    message = f"`{file}` has been {'changed' if found else 'removed'} by another program"
    return RulesError(Diagnostic("changed-outside", message, Location(file)))


def taken_back(file: str, before: bytes | None, after: bytes | None, now: bytes | None) -> FileEdit:
    """Undoes one file's part in a change, and keeps what has been typed on other lines since."""
    if now in (after, before):
        return FileEdit(file, before, version_of(now))
    is_text = before and after and now and b"\0" not in before + after + now
    merged = _merged(after, before, now) if is_text and before and after and now else None
    if merged is None:
        message = f"this can't be undone, because `{file}` has been changed in the same place since"
        raise RulesError(Diagnostic("changed-outside", message, Location(file), "no file was touched"))
    return FileEdit(file, merged, version_of(now))


def _merged(base: bytes, *sides: bytes) -> bytes | None:
    """Both sides' edits of the base, unless they touch one line."""
    from difflib import SequenceMatcher

    lines = base.splitlines(keepends=True)
    edits = set()
    for side in (each.splitlines(keepends=True) for each in sides):
        for tag, start, end, first, last in SequenceMatcher(None, lines, side).get_opcodes():
            if tag != "equal":
                edits.add((start, end, b"".join(side[first:last])))
    pieces, done = [], 0
    for start, end, text in sorted(edits):
        if start < done:
            return None
        pieces += [*lines[done:start], text]
        done = end
    return b"".join([*pieces, *lines[done:]])
