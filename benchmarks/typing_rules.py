"""From the last key of a misspelt name to its mark in the workshop's editor."""

import shutil
from collections.abc import Iterator
from itertools import count

from benchmarks.browser import WILD_CARDS, against_validate, seconds_until, visiting
from benchmarks.timing import Figure

_SETTLE_MS = 1_500  # for the save, and the calls that follow it, to be out of the command's way


def errors_in_the_workshop() -> Iterator[Figure]:
    with visiting() as visitor:
        shutil.copytree(WILD_CARDS.with_suffix(""), visitor.folder / WILD_CARDS.stem)
        shutil.copy(WILD_CARDS, visitor.folder)
        page, numbers = visitor.open(f"rules?file={WILD_CARDS.name}"), count()
        page.get_by_role("textbox", name="Rules text").press("Control+End")

        def misspell() -> float:
            # New text each time, so that no cache knows it.
            page.keyboard.insert_text(f"\nvalue spare_{next(numbers)} = chemistry_star")
            page.locator(".rules-verdict[aria-busy=false]:not(.error)").wait_for()
            page.wait_for_timeout(_SETTLE_MS)
            marked = "document.querySelector('.cm-lintRange-error')"
            seconds = seconds_until(page, lambda: page.keyboard.press("x"), "keydown", marked)
            page.keyboard.press("Backspace")
            page.locator(".rules-verdict[aria-busy=false]:not(.error)").wait_for()
            page.wait_for_timeout(_SETTLE_MS)
            return seconds

        yield against_validate(
            "An error in Wild cards, from the key to its mark in Chromium", misspell, 1, rounds=11
        )
