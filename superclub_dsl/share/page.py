"""A shared file's HTML. web/share/boot.js and web/src/shared/parts.ts read its parts."""

import gzip
import html
import json
import sys
from base64 import b64encode
from collections.abc import Iterable, Mapping
from hashlib import sha256
from pathlib import Path
from string import Template

from superclub_dsl.base import cache, inert, to_json
from superclub_dsl.share.about import About
from superclub_dsl.share.software import PAGE_FRAME, built, library_notices, python_files

# The first screen needs only these, so it shows while the browser is still reading the rest.
_FIRST_PARTS = ("about", "files", "styles", "app")
_LATER_PARTS = ("notices", "bots", "python", "prepared", "stdlib", "wasm", "worker")


def bundle(files: Mapping[str, bytes]) -> bytes:
    """A line of JSON with each name and size, then the contents. It compresses better than a zip."""
    index = json.dumps([[name, len(content)] for name, content in files.items()])
    return b"".join([index.encode(), b"\n", *files.values()])


def _gzipped(content: bytes) -> bytes:
    return gzip.compress(content, 7, mtime=0)


def _python() -> bytes:
    """Compressing it takes most of the time, so the last one is kept."""
    whole = bundle({name: path.read_bytes() for name, path in python_files().items()})
    key = sha256(whole).hexdigest()
    if (kept := cache.load("shared-python", key)) is None:
        cache.store("shared-python", key, kept := _gzipped(whole))
    return kept


def _elements(names: Iterable[str], gzipped: Mapping[str, bytes]) -> str:
    return "\n".join(
        f'<script type="text/plain" id="part-{name}">{b64encode(gzipped.get(name, b"")).decode()}</script>'
        for name in names
    )


def _software(folder: Path) -> dict[str, bytes]:
    """None in a browser, where the page fills the empty parts from its own."""
    if sys.platform == "emscripten":
        return {}
    notices = [(folder / name).read_text(encoding="utf-8") for name in ("app.txt", "pyodide.txt")]
    return {
        "styles": _gzipped((folder / "app.css").read_bytes()),
        "app": _gzipped((folder / "app.js").read_bytes()),
        "notices": _gzipped("\n\n".join([*notices, *library_notices()]).encode()),
        "python": _python(),
        **{path.stem: path.read_bytes() for path in folder.glob("*.gz")},
    }


def page_of(about: About, contents: Mapping[str, bytes], bots: Mapping[str, bytes]) -> str:
    folder = built("share/dist", "boot.js" if sys.platform == "emscripten" else "prepared.gz")
    own = {"about": json.dumps(to_json(about)).encode(), "files": bundle(contents), "bots": bundle(bots)}
    parts = _software(folder) | {name: _gzipped(content) for name, content in own.items()}
    frame, boot = ((folder / name).read_text(encoding="utf-8") for name in PAGE_FRAME)
    return Template(frame).substitute(
        title=html.escape(inert(about.title)),
        boot=boot,
        boot_hash=b64encode(sha256(boot.encode()).digest()).decode(),
        first_parts=_elements(_FIRST_PARTS, parts),
        later_parts=_elements(_LATER_PARTS, parts),
    )
