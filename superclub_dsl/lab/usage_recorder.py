"""Turns what the native engine has counted into a tally."""

from collections import Counter, defaultdict
from typing import Any, get_args

from superclub_dsl.base.numbers import ONE
from superclub_dsl.engine.native.machine import Machine
from superclub_dsl.engine.native.runtime import tallies
from superclub_dsl.engine.native.runtime.numbers import NONE
from superclub_dsl.lab.tally import Fate, Moments, Tally
from superclub_dsl.program.code import Decide
from superclub_dsl.program.types import BOOL, TEXT, Tag, innermost

# Cards have figures of their own, so among a decision's options they all count as this one.
ANY_CARD = "any card"
_HISTOGRAM_DIGITS = 4


def offers_cards(decision: Decide) -> bool:
    offered = innermost(decision.options.type)
    return any(
        innermost(each).tag == Tag.CARD for each in (offered.of if offered.tag == Tag.PARTS else [offered])
    )


def take_tally(machine: Machine, measures: list[str]) -> Tally:
    """`measures` names the machine's readings, in order."""
    tally, decode, program = Tally(), machine.decoder.value, machine.instance.program
    counts, values = tally.counts, defaultdict[str, Counter[int]](Counter)
    for topic, number, key, figures in machine.take_counts():
        times, picked = figures[:2]
        if topic == tallies.WIN:
            counts["wins"][key] = times
        elif topic == tallies.READING and key != NONE:
            values[measures[number]][key * ONE if machine.readings[number].type == BOOL else key] = times
        elif topic == tallies.RULE:
            counts["rules"].update({(key, "times"): times, (key, "games"): picked})
        elif topic in (tallies.GUESS, tallies.UNTHOUGHT):
            counts["unadvised" if topic == tallies.GUESS else "unthought"][key] = times
        elif topic == tallies.OPTION:
            decision = program.decisions[number]
            option = (
                ANY_CARD
                if offers_cards(decision) and key != NONE
                else _frozen(decode(key, decision.options.type.of))
            )
            counts["options"].update({(number, option, "offered"): times, (number, option, "chosen"): picked})
        elif topic in (tallies.CARD, tallies.TRAIT):
            subject = (number, decode(key, TEXT)) if topic == tallies.CARD else (key,)
            fates = {
                (*subject, fate): figure
                for fate, figure in zip(get_args(Fate), figures, strict=True)
                if figure
            }
            counts["cards" if topic == tallies.CARD else "traits"].update(fates)
    for name, found in values.items():
        tally.measures[name] = Moments.of(found)
        for value, times in found.items():
            counts["values"][name, round(value, _HISTOGRAM_DIGITS - len(str(abs(value))))] += times
    return tally


def _frozen(option: Any) -> Any:
    return tuple(map(_frozen, option)) if isinstance(option, list | tuple) else option
