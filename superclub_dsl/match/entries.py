"""Answers as entries of a game's log, and back. Entries hold names and values, never the engine's numbers."""

import json
from collections import Counter
from functools import partial
from typing import Any

from superclub_dsl.base import numbers
from superclub_dsl.files import LogEntry, kind_of
from superclub_dsl.kernel import ArrangeRequest, ChooseRequest, Request, Roll, Rows, Shuffle, State, seat_name
from superclub_dsl.program import Program, Tag, Type, as_plain


class Misfit(Exception):
    """An entry is not a legal answer to what the rules ask."""


def _spelt(data: Any) -> str:
    """One spelling for equal data. It tells `true` from `1`, as `==` doesn't."""
    return json.dumps(data, sort_keys=True, ensure_ascii=False)


def _brief(data: Any) -> str:
    text = _spelt(data)
    return text if len(text) <= 60 else text[:59] + "…"


class Entries:
    def __init__(self, program: Program, state: State) -> None:
        self._program = program
        self._state = state
        self._names: list[str] = []
        self._references: list[Any] = []

    def _card(self, card: int | None) -> Any:
        """Its name. The second card of a name to come into the game is `{"name": …, "copy": 2}`."""
        return card and self._references[card]

    def _refresh(self) -> None:
        if self._names != self._state.name:
            self._names, self._references = self._state.name[:], [None]
            copies: Counter[str] = Counter()
            for name in self._names[1:]:
                copies[name] += 1
                self._references.append(name if copies[name] == 1 else {"name": name, "copy": copies[name]})

    def _value(self, of: Type, value: Any) -> Any:
        if of.tag == Tag.LIST:
            return [self._value(of.of, item) for item in value]
        if of.tag == Tag.PARTS:
            return [*map(self._value, of.of, value)]
        return self._card(value) if of.tag == Tag.CARD else as_plain(self._program, self._state, of, value)

    def _spelt_alike(self, choice: ChooseRequest, written: Any) -> list[Any]:
        """The different options that are written so. Two files may each have a zone of one name."""
        of, found = self._program.decisions[choice.decision].options.type.of, []
        for option in [*choice.options, None] if choice.optional else choice.options:
            value = option if option is None else self._value(of, option)
            if value == written and _spelt(value) == _spelt(written) and option not in found:
                found.append(option)
        return found

    def _question(self, request: Request) -> LogEntry:
        if isinstance(request, Roll):
            return {}
        if isinstance(request, Shuffle):
            return {"shuffle": self._state.place_name(request.place)}
        seat, name = seat_name(request.seat), self._program.decisions[request.decision].name
        if isinstance(request, ChooseRequest):
            return {"seat": seat, "choose": name}
        return {"seat": seat, "arrange": name}

    def write(self, request: Request, answer: Any) -> LogEntry:
        if isinstance(request, Roll):
            return {"roll": numbers.to_plain(answer)}
        self._refresh()
        entry = self._question(request)
        if isinstance(request, Shuffle):
            return {**entry, "order": list(map(self._card, answer))}
        if isinstance(request, ArrangeRequest):
            return {**entry, "rows": [list(map(self._card, _trimmed(row))) for row in answer]}
        of = self._program.decisions[request.decision].options.type.of
        taken = answer if request.taking else [answer]
        written = [None if each is None else self._value(of, each) for each in taken]
        which = [
            self._spelt_alike(request, name).index(each) + 1
            for name, each in zip(written, taken, strict=True)
        ]
        entry["answer"] = written if request.taking else written[0]
        if any(number > 1 for number in which):
            entry["namesake"] = which if request.taking else which[0]
        return entry

    def read(self, request: Request, entry: LogEntry) -> Any:
        """The answer that an entry gives. Raises Misfit."""
        if isinstance(request, Roll):
            return self._face(request, entry)
        question = self._question(request)
        if kind_of(entry) != kind_of(question) or entry | question != entry:
            raise Misfit(f"the rules ask for {_brief(question)} here, but the line holds something else")
        self._refresh()
        if isinstance(request, Shuffle):
            order = self._cards(entry["order"], request.cards)
            if None in order or sorted(filter(None, order)) != sorted(request.cards):
                raise Misfit(f"these are not the cards in `{question['shuffle']}`")
            return order
        if isinstance(request, ArrangeRequest):
            return self._rows(request, entry["rows"])
        if request.taking:
            return self._taken(request, request.taking, entry)
        return self._option(request, entry["answer"], entry.get("namesake", 1))

    def _option(self, choice: ChooseRequest, written: Any, which: Any) -> Any:
        alike = self._spelt_alike(choice, written)
        if type(which) is not int or not 1 <= which <= len(alike):
            raise Misfit(f"{_brief(written)} is not one of {seat_name(choice.seat)}'s options here")
        return alike[which - 1]

    def _taken(self, choice: ChooseRequest, counts: range, entry: LogEntry) -> list[Any]:
        written: Any = entry["answer"]
        which = entry.get("namesake") or [1] * len(written) if isinstance(written, list) else None
        if isinstance(which, list) and len(which) == len(written) and len(written) in counts:
            taken = choice.in_order([*map(partial(self._option, choice), written, which)])
            if taken is not None:
                return taken
        raise Misfit(f"{seat_name(choice.seat)} can't take {_brief(written)} here")

    def _face(self, roll: Roll, entry: LogEntry) -> int:
        if kind_of(entry) != "roll":
            raise Misfit("the rules roll a die here, but the line holds something else")
        shown = entry["roll"]
        if isinstance(roll.faces, range):  # which may be vast
            if type(shown) is int and shown * numbers.ONE in roll.faces:
                return shown * numbers.ONE
        else:
            for face in roll.faces:
                if numbers.to_plain(face) == shown:
                    return face
        raise Misfit(f"this die can't show {_brief(shown)}")

    def _cards(self, written: list[Any], among: list[int]) -> list[int | None]:
        known = {_spelt(self._card(card)): card for card in among}
        for each in written:
            if each is not None and _spelt(each) not in known:
                raise Misfit(f"there is no card {_brief(each)} to use here")
        return [None if each is None else known[_spelt(each)] for each in written]

    def _rows(self, arrangement: ArrangeRequest, written: list[Any]) -> Rows:
        if not all(isinstance(row, list) for row in written):
            raise Misfit("each row of an arrangement must be a list")
        among = [*arrangement.cards, *(card for row in arrangement.empty for card in row if card)]
        rows = arrangement.completed([self._cards(row, among) for row in written])
        if problem := arrangement.problem(rows):
            raise Misfit(problem)
        return rows


def _trimmed(row: list[int | None]) -> list[int | None]:
    return row[: max((slot + 1 for slot, card in enumerate(row) if card), default=0)]
