"""A search that scores every legal layout. It is in the native subset, as the stepper would take minutes."""

from superclub_dsl.bots.arranging.puzzle import EMPTY, Puzzle, Scored, Texture
from superclub_dsl.bots.senses import LayoutJudge


def best_of_all(puzzle: Puzzle, judge: LayoutJudge, texture: Texture) -> list[int]:
    best = Scored(-(1 << 62), puzzle.blank)
    _go_on(puzzle, judge, puzzle.blank.copy(), 0, 0, best)
    return best.layout


def _go_on(
    puzzle: Puzzle, judge: LayoutJudge, layout: list[int], number: int, length: int, best: Scored
) -> None:
    """That row ends at this length, or takes one more card as far left as it may stand."""
    if number == len(puzzle.rows):
        if puzzle.is_legal(layout) and judge.score(layout) > best.score:
            best.score, best.layout = judge.score(layout), layout.copy()
        return
    _go_on(puzzle, judge, layout, number + 1, 0, best)
    row = puzzle.rows[number]
    for card in puzzle.spare(layout):
        slot = row.first_slot(card, length)
        if slot < row.size:
            layout[row.start + slot] = card
            _go_on(puzzle, judge, layout, number, slot + 1, best)
            layout[row.start + slot] = EMPTY
