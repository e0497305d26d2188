"""Finding the layout that the advice likes best.

Scoring is dear, so the search first learns rough estimates and scores only what they find promising.
Where there are few cards, or the estimates plainly miss something, it goes on to try every single change.
"""

from superclub_dsl.base import room_for
from superclub_dsl.bots.arranging.estimates import Estimates
from superclub_dsl.bots.arranging.grouping import Grouping
from superclub_dsl.bots.arranging.polishing import Polisher
from superclub_dsl.bots.arranging.puzzle import Puzzle, PuzzleRow, Scored, Texture, are_equal, falling_order
from superclub_dsl.bots.senses import LayoutJudge

FEW_CARDS = 10
MOST_ESTIMATED = 60
_THOROUGH_CLIMBS = 4
_PLAIN_STARTS = 2


def best_layout(puzzle: Puzzle, judge: LayoutJudge, texture: Texture) -> list[int]:
    thorough = puzzle.cards <= FEW_CARDS
    found: list[Scored] = room_for(_THOROUGH_CLIMBS + _PLAIN_STARTS)
    if puzzle.cards <= MOST_ESTIMATED:
        estimates = Estimates(puzzle, judge, texture)
        if estimates.is_usable():
            for climbed in Grouping(estimates).best(_THOROUGH_CLIMBS if thorough else 1):
                _add(found, puzzle, climbed)
        if (
            found
            and not thorough
            and estimates.is_whole
            and _order_is_settled(puzzle, judge, texture, found[0])
        ):
            return found[0].layout
    if thorough or not found:
        plain = [puzzle.filled(counts, puzzle.in_order()) for counts in puzzle.counts]
        scores = [judge.score(layout) for layout in plain]
        for rank, at in enumerate(falling_order(scores)):
            if rank < _PLAIN_STARTS:
                _add(found, puzzle, Scored(scores[at], plain[at]))
    polished = [Polisher(puzzle, judge, start).polished() for start in found]
    return polished[falling_order([each.score for each in polished])[0]].layout


def _add(found: list[Scored], puzzle: Puzzle, start: Scored) -> None:
    if puzzle.is_legal(start.layout) and not any(are_equal(start.layout, each.layout) for each in found):
        found.append(start)


def _order_is_settled(puzzle: Puzzle, judge: LayoutJudge, texture: Texture, best: Scored) -> bool:
    """Cards with the same edge should be able to trade slots in a row without changing the score."""
    traded = best.layout.copy()
    for row in puzzle.rows:
        _trade_a_pair(row, texture.edges, traded)
    return judge.score(traded) == best.score


def _trade_a_pair(row: PuzzleRow, edges: list[int], layout: list[int]) -> None:
    for slot in range(row.size):
        for later in range(slot + 1, row.size):
            card, other = layout[row.start + slot], layout[row.start + later]
            are_alike = card > 0 and other > 0 and edges[card] == edges[other]
            if are_alike and row.allowed[card][later] and row.allowed[other][slot]:
                layout[row.start + slot], layout[row.start + later] = other, card
                return
