"""The workshop's Cards and Odds screens, in Chromium."""

from collections.abc import Iterator
from itertools import cycle
from statistics import median

from benchmarks.browser import against_validate, seconds_until, visiting
from benchmarks.timing import ROOT, Figure, ratio

_ROUNDS = 5
_FRAMES = 60

# Three rows to a frame.
_SCROLL = """async (frames) => {
  const grid = document.querySelector("[role=grid]");
  for (let frame = 0; frame < frames; frame++) {
    grid.scrollTop = (grid.scrollTop + 100) % (grid.scrollHeight - grid.clientHeight);
    await new Promise(requestAnimationFrame);
  }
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
    """In processor time of the page's thread, since a frame that is early only waits for the next."""
    scrolling: dict[int, list[float]] = {100: [], 5000: []}
    typing: dict[int, list[float]] = {100: [], 5000: []}
    with visiting() as visitor:
        page = visitor.page
        tools = page.context.new_cdp_session(page)

        def spent() -> float:
            metrics = tools.send("Performance.getMetrics")["metrics"]
            return next(each["value"] for each in metrics if each["name"] == "ThreadTime")

        lines = "".join(f'cards Player from "{rows}.csv" into player_deck\n' for rows in typing)
        visitor.write("mine.rules", f'expansion mine "Mine" for rivals\n{lines}')
        for rows in typing:
            cards = (f"Player {each},defender,{each % 5 + 1},{each % 9},left\n" for each in range(rows))
            visitor.write(f"{rows}.csv", "name,position,xp,fee,chemistry\n" + "".join(cards))
        tools.send("Performance.enable")
        for turn in range(_ROUNDS):
            for rows in typing:
                visitor.open(f"cards?file={rows}.csv")
                page.get_by_role("grid", name=f"in {rows}.csv").wait_for()
                page.get_by_text("No problems").wait_for()
                started = spent()
                page.evaluate(_SCROLL, _FRAMES)
                scrolled, name = spent(), f"Renamed {turn}"
                for letter in name:
                    page.keyboard.press(letter)
                    page.evaluate("new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)))")
                typing[rows].append((spent() - scrolled) / len(name))
                scrolling[rows].append((scrolled - started) / _FRAMES)
                page.keyboard.press("Enter")
                page.get_by_text("Saved", exact=True).wait_for()
                assert name in visitor.read(f"{rows}.csv")
    for work, times in (("a frame of scrolling", scrolling), ("a key typed in a cell", typing)):
        share = ratio(times[5000], times[100])
        measured = f"{share:.2f}× ({median(times[5000]) * 1e3:.0f} ms)"
        work = f"Workshop: {work}, in a list of 5,000 cards"
        yield Figure(work, "a list of 100", measured, "at most 2×", share <= 2)
