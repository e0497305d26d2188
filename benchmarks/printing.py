"""200 cards, each with a photograph of its own: printed, printed again after one changes, and shared."""

import os
import random
import subprocess
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import psutil
from PIL import Image

from benchmarks.timing import COMMAND, Figure
from tests.frontends.web.driving import build
from tests.frontends.web.receiving import build_parts

_CARDS = 200
_GAME = """game album "Album" for 2 seats
card Sight { cost: number, text: text, art: picture = "" }
zone deck of Sight: hidden
cards Sight from "album.csv" into deck
icon "coin" for "coins"
"""


class _Cost(NamedTuple):
    seconds: float
    processor_seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.1f} s ({self.processor_seconds:.1f} s of CPU)"


def _photographs(folder: Path) -> float:
    """Of 12 million pixels, with detail at every scale as a real scene has. Gives their mean megabytes."""
    chance, scene = random.Random(1), Image.new("RGB", (5000, 4000), "grey")
    for across, weight in [(5, 1), (20, 0.4), (80, 0.25), (300, 0.16), (1000, 0.1), (2500, 0.07)]:
        noise = Image.frombytes("RGB", (across, across), chance.randbytes(3 * across**2))
        scene = Image.blend(scene, noise.resize(scene.size, Image.Resampling.BILINEAR), weight)
    for number in range(_CARDS):
        left, top = chance.randrange(1000), chance.randrange(1000)
        scene.crop((left, top, left + 4000, top + 3000)).save(folder / f"{number}.jpg", quality=87)
    return sum(each.stat().st_size for each in folder.glob("*.jpg")) / _CARDS / 1e6


def _list(folder: Path, first_cost: int = 1, has_pictures: bool = True) -> None:
    rows = (
        f"Sight {at},{at % 9 or first_cost * (at == 0)},Gain {at} coins.,{f'{at}.jpg' * has_pictures}\n"
        for at in range(_CARDS)
    )
    (folder / "album.csv").write_text("name,cost,text,art\n" + "".join(rows))


def _run(folder: Path, cache: str, *arguments: str) -> _Cost:
    """Of the command and its browser together. Memory that processes share counts once."""
    environment, start = os.environ | {"SUPERCLUB_DSL_CACHE": str(folder / cache)}, time.monotonic()
    command = psutil.Popen([*COMMAND, *arguments], cwd=folder, env=environment, stdout=subprocess.DEVNULL)
    spent, peak = dict[int, float](), 0
    while command.poll() is None:
        held = 0
        with suppress(psutil.Error):
            for each in [command, *command.children(recursive=True)]:
                spent[each.pid] = sum(each.cpu_times()[:2])
                held += getattr(memory := each.memory_full_info(), "pss", memory.rss)
        peak = max(peak, held)
        time.sleep(0.2)
    if command.returncode:
        raise RuntimeError(f"{arguments} failed")
    return _Cost(time.monotonic() - start, sum(spent.values()), peak / 1e6)


def printing_photographs() -> Iterator[Figure]:
    build()
    build_parts()
    with TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "album.rules").write_text(_GAME)
        work = f"{_CARDS} cards with {_photographs(folder):.1f} MB photographs"
        for title, *options in [
            ("a PDF", "--out", "a.pdf"),
            ("PNGs", "--for", "gamecrafter", "--out", "a.zip"),
        ]:
            _list(folder)
            first = _run(folder, title, "cards", "album.rules", *options)
            is_met = first.seconds <= 120 and first.megabytes <= 1500
            yield Figure(
                f"{work}, to {title}", "", f"{first}, {first.megabytes:.0f} MB", "120 s, 1,500 MB", is_met
            )
            _list(folder, first_cost=2)
            again = _run(folder, title, "cards", "album.rules", *options)
            part = again.seconds / first.seconds
            yield Figure(
                "The same after one card changes",
                "the first",
                f"{part:.2f}×, {again}",
                "at most 0.2×",
                part <= 0.2,
            )
        sizes = []
        for has_pictures in (False, True):
            _list(folder, has_pictures=has_pictures)
            _run(folder, title, "share", "album.rules", "--out", "a.html")
            sizes.append((folder / "a.html").stat().st_size / 1e6)
        added = sizes[1] - sizes[0]
        yield Figure(
            "What those pictures add to a shared file", "", f"{added:.1f} MB", "at most 8 MB", added <= 8
        )
