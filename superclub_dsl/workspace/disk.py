"""Reading and writing a file, with whatever the system says put in plain words."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from superclub_dsl.base import Diagnostic, Location, RulesError, did_you_mean
from superclub_dsl.files import check_size

CLOSE_IT = "check its permissions, and close any program that has it open"

Stamp = tuple[int, int, int]
"""Changes when a file does. It starts with the time of the last change, in nanoseconds."""


def os_reason(error: OSError) -> str:
    return (error.strerror or str(error)).lower()


def stamp(path: Path) -> Stamp | None:
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


def children(folder: Path) -> dict[str, bool]:
    """By name, whether each is a folder to look into. A link to a folder could lead round in a circle."""
    try:
        with os.scandir(folder) as entries:
            return {each.name: each.is_dir(follow_symlinks=False) for each in entries}
    except (OSError, ValueError):
        return {}


def missing(name: str, help: str | None = None) -> RulesError:
    return RulesError(Diagnostic("missing-file", f"there is no file `{name}`", Location(name), help))


def read(path: Path, name: str, limit: int) -> bytes:
    """Raises RulesError, about `name`."""
    help = None
    try:
        status = path.stat()  # opening a pipe would wait for ever
        if stat.S_ISREG(status.st_mode):
            check_size(status.st_size, limit, name)
            with path.open("rb") as stream:
                return stream.read(status.st_size + 1)
        is_folder = stat.S_ISDIR(status.st_mode)
        reason = "is a folder, not a file" if is_folder else "is a device or a pipe, not an ordinary file"
    except (FileNotFoundError, NotADirectoryError):
        raise missing(name, did_you_mean(path.name, list(children(path.parent))[:1_000])) from None
    except PermissionError:
        reason, help = "may not be read", CLOSE_IT
    except OSError as error:
        reason = f"can't be read: {os_reason(error)}"
    except ValueError:
        reason = "can't be the name of a file"
    raise RulesError(Diagnostic("unreadable-file", f"`{name}` {reason}", Location(name), help))


@contextmanager
def writing(name: str) -> Iterator[None]:
    """Raises RulesError, about `name`, for whatever the system refuses."""
    help = None
    try:
        yield
        return
    except FileNotFoundError:
        reason = f"there is no folder `{Path(name).parent}`"
    except OSError as error:
        reason, help = os_reason(error), CLOSE_IT if isinstance(error, PermissionError) else None
    except ValueError:
        reason = "a file can't have that name"
    message = f"`{name}` can't be written: {reason}"
    raise RulesError(Diagnostic("unwritable-file", message, Location(name), help))
