"""The images that the last print of a game was made from, so that the next draws only what has changed."""

from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from superclub_dsl.base import cache
from superclub_dsl.publish.printing import Edition

_MOST_BYTES = 1_000_000_000


class DrawnImages:
    """Each has a key from all that it was drawn from, which the browser makes."""

    def __init__(self, edition: Edition, version: str) -> None:
        """`version` changes when the code that draws does."""
        self._game, self._version = str(edition.data.rules.workspace.full(edition.note.file)), version
        self.held: dict[str, bytes] = {}  # for this print, whatever becomes of the cache

    def _name(self, key: str) -> str:
        return f"drawn-{sha256(f'{self._game} {key}'.encode(errors='replace')).hexdigest()[:32]}"

    def hold(self, key: str) -> bool:
        """Whether an earlier print left it. If so, it is now among those `held`."""
        if image := cache.load(self._name(key), self._version):
            self.held[key] = image
            with suppress(OSError):
                Path(cache.place(self._name(key))).touch()
        return bool(image)

    def put(self, key: str, image: bytes) -> None:
        self.held[key] = image
        cache.store(self._name(key), self._version, image)

    def tidy(self) -> None:
        """Drops those of any game, and the scaled pictures, that have gone unused the longest."""
        with suppress(OSError, RuntimeError):
            folder, room = Path(cache.place("")), _MOST_BYTES
            files = {each: each.stat() for kind in ("drawn-*", "scaled-*") for each in folder.glob(kind)}
            for path, about in sorted(files.items(), key=lambda each: -each[1].st_mtime):
                if (room := room - about.st_size) < 0:
                    path.unlink()
