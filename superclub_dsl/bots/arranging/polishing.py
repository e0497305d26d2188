"""Improves a layout one change at a time, assuming nothing about the advice."""

from superclub_dsl.base import room_for
from superclub_dsl.bots.arranging.puzzle import Puzzle, PuzzleRow, Scored, are_equal
from superclub_dsl.bots.senses import LayoutJudge

_MOST_TRIES = 20_000


class Polisher:
    puzzle: Puzzle
    judge: LayoutJudge
    best: Scored
    tries: int
    trial: list[int]
    lengths: list[int]  # of the trial's rows
    line: list[int]  # the cards of one of them

    def __init__(self, puzzle: Puzzle, judge: LayoutJudge, start: Scored) -> None:
        self.puzzle, self.judge, self.best, self.tries = puzzle, judge, start, 0
        self.trial, self.lengths = start.layout.copy(), [0] * len(puzzle.rows)
        self.line = room_for(puzzle.cards)

    def polished(self) -> Scored:
        """Goes round the slots, taking each change that helps, until a whole round has brought nothing."""
        fruitless = 0
        while True:
            for row in self.puzzle.rows:
                for slot in range(row.size):
                    while self.best.layout[row.start + slot] > 0 and self._improves(row, slot):
                        fruitless = 0
                    fruitless += 1
                    if fruitless >= len(self.trial) or self.tries >= _MOST_TRIES:
                        return self.best
            if not self.trial:
                return self.best

    def _improves(self, row: PuzzleRow, slot: int) -> bool:
        """Tries every substitute for the card there, every swap, and every way to take it out and put it
        or a spare one in."""
        layout, at = self.best.layout, row.start + slot
        card, spare = layout[at], self.puzzle.spare(layout)
        for other in spare:
            if row.allowed[other][slot] and self._swap_helps(at, other, at, other):
                return True
        for target in self.puzzle.rows:
            for place in range(max(at + 1, target.start), target.start + target.size):
                other = layout[place]
                may_swap = (
                    other > 0 and row.allowed[other][slot] and target.allowed[card][place - target.start]
                )
                if may_swap and self._swap_helps(at, other, place, card):
                    return True
        for target in self.puzzle.rows:
            held = sum(int(0 < layout[target.start + each] != card) for each in range(target.size))
            if any(self._packing_helps(card, target, before, card) for before in range(held + 1)):
                return True
            if target is not row and any(self._packing_helps(card, target, held, other) for other in spare):
                return True
        return False

    def _swap_helps(self, at: int, card: int, other_at: int, other: int) -> bool:
        for place, held in enumerate(self.best.layout):
            self.trial[place] = held
        self.trial[at], self.trial[other_at] = card, other
        return self._trial_helps()

    def _packing_helps(self, leaving: int, target: PuzzleRow, before: int, joining: int) -> bool:
        """Every row's cards keep their order, and stand as far left as they may."""
        for place, held in enumerate(self.puzzle.blank):
            self.trial[place] = held
        for number, row in enumerate(self.puzzle.rows):
            self.line.clear()
            for place in range(row.start, row.start + row.size + 1):
                if row is target and len(self.line) == before:
                    self.line.append(joining)
                if place < row.start + row.size and 0 < self.best.layout[place] != leaving:
                    self.line.append(self.best.layout[place])
            length = 0
            for card in self.line:
                length = row.first_slot(card, length) + 1
                if length > row.size:
                    return False
                self.trial[row.start + length - 1] = card
            self.lengths[number] = length
        is_new = not are_equal(self.trial, self.best.layout)
        return is_new and self.puzzle.has_room(self.lengths) and self._trial_helps()

    def _trial_helps(self) -> bool:
        if self.tries >= _MOST_TRIES:
            return False
        self.tries += 1
        score = self.judge.score(self.trial)
        if score <= self.best.score or not self.puzzle.is_legal(self.trial):
            return False
        self.best = Scored(score, self.trial.copy())
        return True
