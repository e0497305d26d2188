"""How a shared file holds its parts. web/share/boot.js and web/src/shared/parts.ts read them."""

import json
from base64 import b64encode
from collections.abc import Mapping


def bundle(files: Mapping[str, bytes]) -> bytes:
    """A line of JSON with each name and size, then the contents. It compresses better than a zip."""
    index = json.dumps([[name, len(content)] for name, content in files.items()])
    return b"".join([index.encode(), b"\n", *files.values()])


def element(name: str, gzipped: bytes) -> str:
    return f'<script type="text/plain" id="part-{name}">{b64encode(gzipped).decode()}</script>'
