"""Writing a file so that a crash or a full disk leaves the old one whole."""

import errno
import os
import stat
from contextlib import suppress
from pathlib import Path

from superclub_dsl.base.diagnostics import Diagnostic, Location, RulesError
from superclub_dsl.files.fence import check_inside
from superclub_dsl.files.text import os_reason


def write_atomically(path: Path, data: str | bytes) -> None:
    """Replace the content of `path`, keeping its permissions and links to it. Text is written as UTF-8."""
    content = data.encode("utf-8", "replace") if isinstance(data, str) else data
    advice = None
    try:
        check_inside(path, writing=True)
        _replace(Path(os.path.realpath(path)), content)
        return
    except FileNotFoundError:
        reason = f"there is no folder `{path.parent}`"
    except PermissionError as error:
        reason, advice = os_reason(error), "check its permissions, and close any program that has it open"
    except OSError as error:
        reason = os_reason(error)
    except ValueError:
        reason = "a file can't have that name"
    message = f"`{path}` can't be written: {reason}"
    raise RulesError(Diagnostic("unwritable-file", message, Location(str(path)), advice))


def _replace(target: Path, content: bytes) -> None:
    try:
        mode = target.stat().st_mode
    except FileNotFoundError:
        mode = None
    if mode is not None:
        if not stat.S_ISREG(mode):
            raise OSError(
                errno.EINVAL, "it is a folder" if stat.S_ISDIR(mode) else "it is a device or a pipe"
            )
        # Renaming would go through, but whoever made the file read-only meant it to stay.
        if not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, "it is read-only")
    draft = target.with_name(f".{target.name[:40]}.{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as stream:
            if mode is not None:
                with suppress(OSError):  # memory sticks and network drives may have no permissions
                    draft.chmod(stat.S_IMODE(mode))
            stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(target)
    except BaseException:
        with suppress(OSError):
            draft.unlink()
        raise
