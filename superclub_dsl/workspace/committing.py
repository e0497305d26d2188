"""Writing several files so that all are changed or none, through a full disk, a kill or a second writer.

New contents are first written as drafts beside their files. A journal in the user's cache names the drafts,
so the next writer can delete them, or finish a change that had begun to take effect.
"""

import errno
import json
import os
import stat
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from superclub_dsl.base import Diagnostic, RulesError, cache
from superclub_dsl.workspace import disk

_JOURNAL = "journal"
_PAUSES = (0.01, 0.05, 0.1, 0.3, 0.6)  # on Windows, virus scanners and indexers hold a file for a moment
_MOST_WAITING = 30


class Swap(NamedTuple):
    name: str  # for messages
    path: Path
    before: bytes | None
    after: bytes | None


@contextmanager
def locked() -> Iterator[None]:
    """One lock for all of the user's folders, since one may lie inside another."""
    with ExitStack() as stack:
        if sys.platform != "emscripten":  # a page has one writer
            from filelock import FileLock, Timeout

            try:
                stack.enter_context(FileLock(cache.place("writing.lock"), timeout=_MOST_WAITING))
            except Timeout:
                message, help = "another superclub-dsl is stuck in writing a file", "close it, and try again"
                raise RulesError(Diagnostic("unwritable-file", message, None, help)) from None
            except (OSError, RuntimeError):
                pass  # with no cache folder, only the files' versions keep two writers apart
        _finish_interrupted()
        yield


def commit(swaps: Sequence[Swap]) -> None:
    """Within `locked`. Raises RulesError, and then every file is as it was."""
    drafts = [each.path.with_name(f".{each.path.name[:40]}.{os.urandom(6).hex()}.tmp") for each in swaps]
    plan = [
        (str(draft) if each.after is not None else None, str(each.path), disk.stamp(each.path))
        for each, draft in zip(swaps, drafts, strict=True)
    ]
    done: list[tuple[Swap, Path]] = []
    try:
        _note(plan, is_ready=False)
        for each, draft in zip(swaps, drafts, strict=True):
            with disk.writing(each.name):
                _draft(draft, each.path, each.after)
        _note(plan, is_ready=True)
        for each, draft in zip(swaps, drafts, strict=True):
            with disk.writing(each.name):
                _put(None if each.after is None else draft, each.path)
            done.append((each, draft))
    except BaseException:
        _note(plan, is_ready=False)
        for each, draft in done:
            with suppress(OSError):
                _draft(draft, each.path, each.before)
                _put(None if each.before is None else draft, each.path)
        for draft in drafts:
            with suppress(OSError, ValueError):
                draft.unlink()
        raise
    finally:
        _note([], is_ready=False)


def check_writable(name: str, path: Path, makes_folders: bool) -> None:
    with disk.writing(name):
        folder = next(each for each in path.parents if os.path.lexists(each))
        if not folder.is_dir():
            raise OSError(errno.ENOTDIR, f"`{folder.name}` is not a folder")
        if folder != path.parent and not makes_folders:
            raise FileNotFoundError
        if path.exists() and not path.is_file():
            raise OSError(errno.EINVAL, "it is a folder" if path.is_dir() else "it is a device or a pipe")
        # Renaming would go through, but whoever made the file read-only meant it to stay.
        if not os.access(path if path.exists() else folder, os.W_OK):
            raise PermissionError(errno.EACCES, f"{'it' if path.exists() else 'its folder'} is read-only")


def _draft(draft: Path, path: Path, content: bytes | None) -> None:
    if content is None:
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    with draft.open("xb") as stream:
        with suppress(OSError):  # the file is new, or lies on a memory stick with no permissions
            draft.chmod(stat.S_IMODE(path.stat().st_mode))
        stream.write(content)
        stream.flush()
        os.fsync(stream.fileno())


def _put(draft: Path | None, path: Path) -> None:
    """With no draft, the file goes."""
    put = partial(os.replace, draft, path) if draft else partial(os.unlink, path)
    for pause in _PAUSES:
        with suppress(PermissionError):
            return put()
        time.sleep(pause)
    return put()


def _note(plan: Sequence[object], is_ready: bool) -> None:
    cache.store(_JOURNAL, "", json.dumps([is_ready, plan]).encode())


def _finish_interrupted() -> None:
    """A file that has been edited since the kill is left as it is."""
    is_ready, plan = json.loads(cache.load(_JOURNAL, "") or "[false, []]")
    for draft, path, stamp in plan:
        with suppress(OSError):
            if is_ready and disk.stamp(path) == (stamp and tuple(stamp)):
                _put(draft and Path(draft), path)
            elif draft:
                os.unlink(draft)
    if plan:
        _note([], is_ready=False)
