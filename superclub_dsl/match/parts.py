"""A choice with several parts, put to a person one part at a time."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from superclub_dsl.match.questions import Choice, Choosing, IllegalAnswer, Option, Question


class Part(Choosing):
    """Among the whole options that are still `open`. Answering it only narrows them."""

    def __init__(self, whole: Choosing, at: int, still_open: list[Option]) -> None:
        values = {each.parts[at].position: whole.value_of(each)[at] for each in still_open}
        Question.__init__(self, whole.session, whole.type.of[at], list(values.values()))
        self.whole, self.open, self._at = whole, still_open, at
        asked, earlier = whole.question, still_open[0].parts[:at]
        so_far = "".join(f"{name} {part.label}, " for name, part in zip(asked.parts, earlier, strict=False))
        prompt = f"{asked.prompt} ({so_far}{asked.parts[at]}?)".replace("_", " ").strip()
        self.question = Choice(
            self.seat_name, asked.parts[at], prompt, self.options, asked.optional and not at
        )

    def _leading_to(self, option: object, among: list[Option]) -> list[Option]:
        value = self.value_of(option)
        return [each for each in among if self.whole.value_of(each)[self._at] == value]

    def answer(self, option: object) -> None:
        if option is None and not self.question.optional:
            raise IllegalAnswer("this choice can't be declined")
        self.open = [] if option is None else self._leading_to(option, self.open)

    def _best_wholes(self) -> list[tuple[Decimal, Option]]:
        positions = {each.position for each in self.open}
        return [pair for pair in self.whole.ranking() or [] if pair[1].position in positions]

    def ranking(self) -> list[tuple[Decimal, Option]] | None:
        """Each option scores what the best way to go on from it does."""
        best: dict[int, Decimal] = {}
        for score, each in self._best_wholes():
            best.setdefault(self.values.index(self.whole.value_of(each)[self._at]), score)
        return [(score, self.options[position]) for position, score in best.items()] or None

    def expert_suggestion(self) -> Any:
        """Once the earlier parts have left the expert's way, only the advice can go on."""
        best = self.whole.expert_suggestion()
        if best is None and self.question.optional:
            return None
        return self._meant(self.whole.value_of(best)[self._at]) if best in self.open else self.suggestion()

    def judged(self, option: Option) -> object:
        return self.whole.value_of(self._leading_to(option, [each for _, each in self._best_wholes()])[0])


def part_by_part(whole: Choosing) -> Iterator[Choosing]:
    """Each must be answered before the next is taken. A part with only one answer isn't asked."""
    if not whole.question.parts:
        yield whole
        return
    still_open = whole.distinct()
    for at in range(len(whole.question.parts)):
        part = Part(whole, at, still_open)
        if len(part.options) > 1 or part.question.optional:
            yield part
            still_open = part.open
        if not still_open:
            break
    whole.answer(still_open[0] if still_open else None)
