"""A shared file's HTML. web/share/boot.js and web/src/shared/parts.ts read its parts."""

import gzip
import html
import json
from base64 import b64encode
from collections.abc import Mapping
from hashlib import sha256
from string import Template

from superclub_dsl.base import cache, inert, to_json
from superclub_dsl.share.about import About
from superclub_dsl.share.software import built, library_notices, python_files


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


def _elements(gzipped: Mapping[str, bytes]) -> str:
    return "\n".join(
        f'<script type="text/plain" id="part-{name}">{b64encode(content).decode()}</script>'
        for name, content in gzipped.items()
    )


def page_of(about: About, contents: Mapping[str, bytes], bots: Mapping[str, bytes]) -> str:
    folder = built("share/dist", "prepared.gz")

    def read(name: str) -> str:
        return (folder / name).read_text(encoding="utf-8")

    notices = "\n\n".join([read("app.txt"), read("pyodide.txt"), *library_notices()])
    # The first screen needs only these, so it shows while the browser is still reading the rest.
    first = {"about": json.dumps(to_json(about)).encode(), "files": bundle(contents)}
    first |= {"styles": read("app.css").encode(), "app": read("app.js").encode()}
    later = {"notices": _gzipped(notices.encode()), "bots": _gzipped(bundle(bots)), "python": _python()}
    later |= {path.stem: path.read_bytes() for path in sorted(folder.glob("*.gz"))}
    return Template(read("page.html")).substitute(
        title=html.escape(inert(about.title)),
        boot=read("boot.js"),
        boot_hash=b64encode(sha256(read("boot.js").encode()).digest()).decode(),
        first_parts=_elements({name: _gzipped(content) for name, content in first.items()}),
        later_parts=_elements(later),
    )
