"""Putting a choice to a person."""

from collections.abc import Sequence
from itertools import pairwise
from string import ascii_lowercase
from typing import Any

from superclub_dsl.base.problems import listed
from superclub_dsl.frontends.cli.display.faces import face
from superclub_dsl.frontends.cli.display.lines import Lines, paragraph
from superclub_dsl.frontends.cli.display.menus import menu
from superclub_dsl.frontends.cli.display.zones import spaced
from superclub_dsl.frontends.cli.terminal_play.dialogue import Dialogue
from superclub_dsl.frontends.cli.terminal_play.naming import WrongEntry, exactly, meant
from superclub_dsl.frontends.cli.terminal_play.screen import Screen
from superclub_dsl.match import reasons
from superclub_dsl.match.news import News
from superclub_dsl.match.plain import number_in
from superclub_dsl.match.questions import Choosing, Option
from superclub_dsl.match.reasons import Note

DECLINING = ("pass", "p", "no", "n", "none", "done", "skip")
_ACCEPTING = ("yes", "y")
_RANKED = 5
_LISTED_NUMBERS = 40


def _letters(position: int) -> str:
    earlier, last = divmod(position, len(ascii_lowercase))
    return (_letters(earlier - 1) if earlier else "") + ascii_lowercase[last]


class ChoiceDialogue(Dialogue):
    """Options that are numbers are typed as they are. Others have menu numbers, or letters if some
    of their names could be taken for menu numbers."""

    def __init__(self, asking: Choosing, screen: Screen, recent: Sequence[News]) -> None:
        super().__init__(asking, screen, recent)
        self.choosing, self.optional = asking, asking.question.optional
        self.options = asking.distinct()
        read = [number_in(option.label) for option in self.options]
        plain = not any(option.card and (face(option.card) or option.card.note) for option in self.options)
        direct = plain and None not in read and len(set(read)) == len(read)
        self.by_number = dict(zip(read, self.options, strict=True)) if direct else {}
        lettered = any(each is not None for each in read)
        self.keys = [] if direct else [_letters(n) if lettered else str(n + 1) for n in range(len(read))]
        self.lone = self.optional and len(self.options) == 1
        key = "letter" if lettered else "number"
        self.entries = [
            ("a number", f"your answer: {self._range()}")
            if direct
            else (f"a {key}", "that option, or type its name"),
            *([("yes", "take it")] if self.lone else []),
            *([("no" if self.lone else "pass", "take nothing")] if self.optional else []),
        ]
        answer = self._range() if direct else f"a {key} or a name"
        self.how = (
            "yes or no" if self.lone and not direct else answer + (", or pass" if self.optional else "")
        )
        if asking.is_yes_or_no:
            self.how, self.entries = "yes or no", [("yes, no", "your answer")]

    def _range(self) -> str:
        values = sorted(each for each in self.by_number if each is not None)
        runs = [[values[0]]]
        for before, value in pairwise(values):
            runs[-1].append(value) if value - before == 1 else runs.append([value])
        words = [
            word for run in runs for word in ([f"{run[0]} to {run[-1]}"] if len(run) > 2 else map(str, run))
        ]
        if len(words) > _LISTED_NUMBERS:
            words[_LISTED_NUMBERS - 1 : -1] = ["…"]
        return listed(words, "or")

    def _named(self, option: Option) -> Option:
        if self.choosing.is_yes_or_no:
            return Option("yes" if option.value else "no", option.value)
        return Option(spaced(option.label), option.value) if self.choosing.offers_names else option

    def question(self) -> Lines:
        width, asked = self.screen.width, self.choosing.question
        usual = "Do you agree?" if asked.name == "agrees" else f"Choose {spaced(asked.name)}"
        lines = paragraph(asked.prompt or usual, width, "bold", hanging=0)
        how = paragraph(f"Type {self.how}. (help, table, why, advice)", width, "dim", hanging=0)
        if self.keys and not self.choosing.is_yes_or_no:
            room = self.screen.height - len(lines) - len(how) - 4
            notes = list(map(self.choosing.note, self.options))
            lines += menu(self.keys, list(map(self._named, self.options)), notes, width, room)
        return lines + how

    def numbered(self, entry: str) -> Option | None:
        if self.by_number:
            return self.by_number.get(number_in(entry))
        key = entry.lower()
        return self.options[self.keys.index(key)] if key in self.keys else None

    def take(self, entry: str, strictly: bool) -> bool:
        named = [(option.label, option) for option in self.options]
        found = [option] if (option := self.numbered(entry)) else []
        if self.choosing.is_yes_or_no and entry.lower() in (*_ACCEPTING, "no", "n"):
            found = [each for each in self.options if each.value == (entry.lower() in _ACCEPTING)]
        if entry and not self.by_number:
            found = found or (exactly if strictly else meant)(entry, named)
        if len(found) > 1:
            keys = [f"{self.keys[self.options.index(each)]} ({each.label})" for each in found[:6]]
            raise WrongEntry(f"That could be {listed(keys + ['…'] * (len(found) > 6), 'or')}.")
        if not found and self.lone and entry.lower() in _ACCEPTING:
            found = self.options
        if found:
            self.choosing.answer(found[0])
        elif entry.lower() in DECLINING and self.optional:
            self.choosing.answer(None)
        elif strictly:
            return False
        elif entry.lower() in DECLINING:
            raise WrongEntry(f"You have to choose here. Type {self.how}.")
        elif not entry or number_in(entry) is not None:
            span = f"{self.keys[0]} to {self.keys[-1]}" if len(self.keys) > 1 else ""
            raise WrongEntry(f"Type {self.how}." + (f" The menu goes from {span}." if entry and span else ""))
        else:
            return False
        self.answered = True
        return True

    def in_words(self, answer: Any) -> str:
        return self._named(answer).label if answer else "pass"

    def ask_expert(self) -> None:
        self.screen.say(f"The expert's choice: {self.in_words(self.choosing.expert_suggestion())}.", "bold")

    def advise(self) -> None:
        ranking = self.choosing.ranking()
        if ranking is None:
            self.screen.say("The rules give no advice here. Type `expert` to have a bot look ahead.", "dim")
            return
        scores = [f"{self._named(each).label}: {score}" for score, each in ranking[:_RANKED]]
        self.screen.say(f"Advice: {self.in_words(self.choosing.suggestion())}.", "bold")
        passing = " Passing scores 0." if self.optional else ""
        self.screen.say(f"Best scores: {'; '.join(scores)}.{passing}", "dim")

    def why_advice(self) -> list[Note]:
        ranking = self.choosing.ranking()
        if not ranking:
            return []
        self.advise()
        return reasons.why_advice(self.choosing, self.choosing.judged(ranking[0][1]))
