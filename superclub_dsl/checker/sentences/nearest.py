"""What a sentence that matches nothing may have been meant to say."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher, get_close_matches

from superclub_dsl.checker.sentences.chart import CellChart
from superclub_dsl.checker.sentences.offering import Templates
from superclub_dsl.checker.sentences.patterns import Patterns
from superclub_dsl.checker.sentences.wordings import Either, Wording, first_way
from superclub_dsl.checker.sentences.words import Word, words_of
from superclub_dsl.program import TRAIT, UNKNOWN, Role, fits

_MOST_RESPELT = 3
_MOST_SHOWN = 3
_FOLLOWED = 0.45  # the likeness of a wording that is right up to its gap


def _texts(wording: Wording) -> Iterator[str]:
    for item in wording:
        if isinstance(item, Either):
            yield from (text for way in item.ways for text in _texts(way))
        elif isinstance(item, str):
            yield item


def respelt(patterns: Patterns, text: str) -> str | None:
    """With each word that no sentence has put right, if there are only a few."""
    texts = {each for _, _, wording in patterns.wordings for each in _texts(wording)}
    for _, declared, _ in patterns.wordings:
        texts |= {declared.name} if declared.role == Role.TRAIT else set()
        texts |= {
            it.words for each in declared.parameters for some in patterns.names(each).values() for it in some
        }
    spellings = {word.stem: each[word.start : word.end] for each in sorted(texts) for word in words_of(each)}
    strange = [it for it in words_of(text) if it.stem.isalpha() and it.stem not in spellings]
    if not 0 < len(strange) <= _MOST_RESPELT:
        return None
    for word in reversed(strange):
        close = get_close_matches(word.stem[:100], spellings, n=1, cutoff=0.6)
        if not close:
            return None
        spelling = spellings[close[0]]
        first = spelling[0].upper() if text[word.start].isupper() else spelling[0].lower()
        text = text[: word.start] + first + spelling[1:] + text[word.end :]
    return text


def nearest_wordings(chart: CellChart, start: int, end: int) -> list[str]:
    """Those that are like the whole sentence, or like the part where the matching stopped."""
    whole = {TRAIT, chart.effect}
    tries = [(start, whole)]
    if stuck := [at for at in chart.wanted if start < at < end]:
        tries.append((max(stuck), {each.type for each in chart.wanted[max(stuck)]}))
    if read := [each.end for sort in whole for each in chart.at(start, sort) if each.end < end]:
        tries.append((max(read), {sort for sort, _, _ in chart.patterns.wordings}))
    scores, templates = dict[str, float](), Templates(chart.patterns)
    for at, sorts in tries:
        stems = _telling(chart.words[at:end])
        for sort, declared, wording in chart.patterns.wordings:
            if sort in sorts and (chart.card is UNKNOWN or fits(chart.card, declared.card_type)):
                shown = templates.of(declared, _likest(wording, set(stems)))
                own = _telling(words_of(re.sub(r"{\w+}", " ", shown)))
                score = SequenceMatcher(None, own, stems).ratio() if own else 0
                if own and at == start and stuck and own == stems[: len(own)] != stems:
                    score = _FOLLOWED
                scores[shown] = max(scores.get(shown, 0), score)
    for parameter in chart.wanted[max(stuck)] if stuck else ():
        for named in (each for some in chart.patterns.names(parameter).values() for each in some):
            there = chart.said(max(stuck), min(max(stuck) + len(named.stems), end))
            scores[named.words] = (
                SequenceMatcher(None, named.words.casefold(), there.casefold()).ratio() - 0.2
            )
    best = sorted(scores, key=lambda each: -scores[each])[:_MOST_SHOWN]
    return [each for each in best if scores[each] > max(0.3, 0.6 * scores[best[0]])]


def _stems(wording: Wording) -> list[str]:
    return _telling(words_of(" ".join(each for each in first_way(wording) if isinstance(each, str))))


def _telling(words: list[Word]) -> list[str]:
    return [each.stem for each in words if each.stem.isalpha()]


def _likest(wording: Wording, stems: set[str]) -> Wording:
    """With each choice made in the way that shares most words."""
    chosen: Wording = []
    for item in wording:
        if isinstance(item, Either):
            ways = [_likest(way, stems) for way in item.ways]
            shared = [len(stems.intersection(_stems(way))) for way in ways]
            chosen += ways[shared.index(max(shared))]
        else:
            chosen.append(item)
    return chosen
