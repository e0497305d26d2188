"""Trees that were read without a mistake: recent ones in memory, and bundled files' on disk."""

import os
import pickle
import sys
from zlib import crc32

from superclub_dsl.base import Source, cache
from superclub_dsl.syntax import nodes

_MOST_FILES = 128
_MOST_CHARACTERS = 4_000_000
_recent: dict[tuple[str, bool], nodes.File] = {}  # by text and whether bundled, the least recently used first


def recall(source: Source) -> nodes.File | None:
    tree = _recent.pop((source.text, source.bundled), None)
    if tree is not None:
        _recent[source.text, source.bundled] = tree
    elif source.bundled and (stored := cache.load(*_entry(source))):
        _keep(source, tree := pickle.loads(stored))
    return tree


def remember(source: Source, tree: nodes.File) -> None:
    _keep(source, tree)
    if source.bundled:
        cache.store(*_entry(source), pickle.dumps(tree, pickle.HIGHEST_PROTOCOL))


def _keep(source: Source, tree: nodes.File) -> None:
    _recent[source.text, source.bundled] = tree
    while len(_recent) > _MOST_FILES or sum(len(text) for text, _ in list(_recent)) > _MOST_CHARACTERS:
        _recent.pop(next(iter(_recent)), None)


def _entry(source: Source) -> tuple[str, str]:
    """One name for each file of each installation, so that the cache doesn't grow with edits."""
    place = os.fsencode(f"{__file__} {sys.version} {source.file}")
    return f"tree-{crc32(place):08x}", cache.code_version("syntax", "base") + source.text
