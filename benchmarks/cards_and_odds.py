"""The workshop's Cards and Odds screens, in Chromium."""

from collections.abc import Iterator
from functools import partial
from itertools import cycle
from statistics import median

from benchmarks.browser import against_validate, seconds_until, visiting
from benchmarks.timing import ROOT, Figure, ratio

_ROUNDS = 9
_FRAMES = 60

# The mean time of a frame, at three rows to each.
_SCROLL = """async (frames) => {
  const grid = document.querySelector("[role=grid]");
  const started = performance.now();
  for (let frame = 0; frame < frames; frame++) {
    grid.scrollTop = (grid.scrollTop + 100) % (grid.scrollHeight - grid.clientHeight);
    await new Promise(requestAnimationFrame);
  }
  return (performance.now() - started) / frames / 1000;
}"""


def odds_after_a_move() -> Iterator[Figure]:
    with visiting() as visitor:
        lines = (ROOT / "examples" / "tables" / "match.yaml").read_text().splitlines(keepends=True)
        visitor.write("match.yaml", "".join(each for each in lines if not each.startswith(("dice", "show"))))
        page = visitor.open("odds?file=match.yaml")
        page.get_by_text("Exact", exact=True).wait_for()
        seat, places = page.get_by_role("region", name="Seat A"), cycle(["Midfield 5", "Attack 2"])
        shown = "document.querySelector('.odds-figure').textContent"

        def move() -> float:
            seat.get_by_role("button", name="Novak").click()
            changed = f"{shown} != '{page.evaluate(shown)}'"
            return seconds_until(page, seat.get_by_role("button", name=next(places)).click, "click", changed)

        yield against_validate("Workshop: the odds of a Rivals match, after a card is moved", move, 2)


def long_card_list() -> Iterator[Figure]:
    scrolling: dict[int, list[float]] = {100: [], 5000: []}
    typing: dict[int, list[float]] = {100: [], 5000: []}
    with visiting() as visitor:
        lines = "".join(f'cards Player from "{rows}.csv" into player_deck\n' for rows in typing)
        visitor.write("mine.rules", f'expansion mine "Mine" for rivals\n{lines}')
        for rows in typing:
            cards = (
                f"Player {number},defender,{number % 5 + 1},{number % 9},left\n" for number in range(rows)
            )
            visitor.write(f"{rows}.csv", "name,position,xp,fee,chemistry\n" + "".join(cards))
        for turn in range(_ROUNDS):
            for rows in typing:
                page = visitor.open(f"cards?file={rows}.csv")
                page.get_by_role("grid", name=f"in {rows}.csv").wait_for()
                page.get_by_text("No problems").wait_for()
                scrolling[rows].append(page.evaluate(_SCROLL, _FRAMES))
                keys = []
                for length, letter in enumerate("abcdefg" + str(turn), 1):
                    drawn = f"document.querySelector('aside input').value.length == {length}"
                    keys.append(seconds_until(page, partial(page.keyboard.press, letter), "keydown", drawn))
                typing[rows].append(median(keys))
                page.keyboard.press("Enter")
                page.get_by_text("Saved", exact=True).wait_for()
                page.get_by_text("No problems").wait_for()
    for work, times in (("a frame of scrolling", scrolling), ("a key typed in a cell", typing)):
        share = ratio(times[5000], times[100])
        measured = f"{share:.2f}× ({median(times[5000]) * 1e3:.0f} ms)"
        yield Figure(
            f"Workshop: {work}, in a list of 5,000 cards", "100 cards", measured, "at most 2×", share <= 2
        )
