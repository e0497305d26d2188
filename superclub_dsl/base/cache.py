"""Work kept between runs, in the user's own cache folder. Everything works without it."""

import os
from contextlib import suppress
from functools import cache as once
from zlib import crc32

_CHECKSUM = 4


def _folder() -> str:
    if chosen := os.environ.get("SUPERCLUB_DSL_CACHE"):
        return chosen
    from platformdirs import user_cache_dir

    return user_cache_dir("superclub-dsl", appauthor=False)


def place(name: str) -> str:
    """A path in the folder, which is made if need be. Raises OSError, or RuntimeError with no home folder."""
    os.makedirs(_folder(), mode=0o700, exist_ok=True)
    return os.path.join(_folder(), name)


@once
def code_version(*packages: str) -> str:
    """Changes whenever the code in these folders does."""
    root = os.path.dirname(os.path.dirname(__file__))
    folders = (each for package in packages for each in os.walk(os.path.join(root, package)))
    paths = (os.path.join(at, name) for at, _, names in folders if "__pycache__" not in at for name in names)
    return repr([(path, (stat := os.stat(path)).st_size, stat.st_mtime_ns) for path in sorted(paths)])


def _checksum(data: bytes) -> bytes:
    return crc32(data).to_bytes(_CHECKSUM)


def _label(key: str) -> bytes:
    # The whole key is kept and compared, which costs less than importing a hash function.
    encoded = key.encode("utf-8", "surrogatepass")
    return len(encoded).to_bytes(8) + encoded


def load(name: str, key: str) -> bytes | None:
    """What was stored under this name, if it is undamaged and was stored with this key."""
    try:
        with open(os.path.join(_folder(), name), "rb") as file:
            # What is kept here is run, so it must be the user's own.
            if hasattr(os, "getuid") and (
                (about := os.fstat(file.fileno())).st_uid != os.getuid() or about.st_mode & 0o022
            ):
                return None
            checksum, content = file.read(_CHECKSUM), file.read()
    except (OSError, RuntimeError):  # the latter: no home folder
        return None
    label = _label(key)
    return content[len(label) :] if content.startswith(label) and checksum == _checksum(content) else None


def store(name: str, key: str, data: bytes) -> None:
    from tempfile import mkstemp

    content = _label(key) + data
    with suppress(OSError, RuntimeError):
        path = place(name)
        handle, draft = mkstemp(dir=os.path.dirname(path), suffix=".tmp")
        try:
            with open(handle, "wb") as file:
                file.write(_checksum(content) + content)
            os.replace(draft, path)
        except BaseException:
            os.unlink(draft)
            raise
