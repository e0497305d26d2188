"""`validate --playtest`: bot games that flush out mistakes, and rules that never apply."""

from collections import Counter
from collections.abc import Iterator

import attrs

from superclub_dsl.base import Diagnostic, Progress, RulesError, Watch, counted, listed
from superclub_dsl.engine import tallies
from superclub_dsl.kernel import Stream
from superclub_dsl.program import BOOL, Const, Role, Rule, Settings, Tag, Trait, locate
from superclub_dsl.rulesets import Ruleset, Standing
from superclub_dsl.seating import Games
from superclub_dsl.validation.validation import Checked, Validation

# Games played on one set-up before the next is drawn. Fewer would spend the time on compiling.
_BATCH = 5
_TRIES = 20


@attrs.frozen
class Playtested:
    games: int
    never_applied: list[str]


def playtest_all(report: Validation, games: int, watch: Watch) -> Playtested:
    """Adds to the report any failure, and a warning for each of its rules that applied in no game."""
    played, total = 0, games * len(report.playable)
    watched: dict[object, Rule] = {}
    applied: set[object] = set()
    in_force: Counter[object] = Counter()  # the games in which each rule was on
    disablers: dict[object, list[str]] = {}

    for checked, rules in report.playable:
        if played and watch.should_stop():
            break
        watched |= {
            locate(rule.site): rule
            for rule in rules.program.rules
            if rule.site[0].file in checked.own and _acts_in_play(rules, rule)
        }
        try:
            for player, seeds in _batches(checked, rules, games):
                for seed in seeds:
                    player.play_all(range(seed, seed + 1))
                    played += 1
                counted = {each.key for each in player.machine.take_counts() if each.topic == tallies.RULE}
                standing = Standing(player.rules, len(player.bots))
                for rule in rules.program.rules:
                    key = locate(rule.site)
                    in_force[key] += len(seeds) * standing.is_on(rule)
                    disablers[key] = standing.acting_on(rule) or disablers.get(key, [])
                    if rule.number in counted:
                        applied.add(key)
                watch.on_progress(Progress(played, total))
                if watch.should_stop():
                    break
        except RulesError as error:
            report.found += error.diagnostics
            return Playtested(played, [])
    idle = {key: rule for key, rule in watched.items() if key not in applied}
    report.found += [_never_applied(idle[key], played, in_force[key], disablers[key]) for key in idle]
    return Playtested(played, [rule.name for rule in idle.values()])


def _never_applied(rule: Rule, played: int, in_force: int, disablers: list[str]) -> Diagnostic:
    message = f"the {rule.role} `{rule.name}` never applied in {counted(played, 'game')}"
    if in_force < played:
        message += f"; it was on in {in_force or 'none'} of them"
    if not in_force and disablers:
        help = f"it is disabled by {listed(f'`{name}`' for name in disablers)}"
    elif not in_force:
        help = f"playtest with `--variant {rule.name}` to switch it on"
    elif rule.role == Role.TRAIT:
        help = "does any card carry it, and reach play?"
    else:
        help = "can its pattern and its `when` ever hold?"
        if rule.role == Role.VARIANT and in_force < played:
            help += f" `--variant {rule.name}` has it on in every game"
    return Diagnostic("never-applied", message, locate(rule.site), help, "warning")


def _acts_in_play(rules: Ruleset, rule: Rule) -> bool:
    """Checks, display hints, rules for `worth`, `disable` and unsaid sentences have no moment of applying."""
    hints = rules.program.unplayed_values
    if isinstance(rule, Trait) and rule.is_spare and rule not in rules.context.phrasebook.played:
        return False
    return not rule.is_for_pricing and any(
        verb != "disable" and target not in hints for verb, target, _ in rule.targets
    )


def _batches(checked: Checked, rules: Ruleset, games: int) -> Iterator[tuple[Games, range]]:
    """The first batch plays the rules as chosen, and the second with the designer's own switches on.
    Later ones vary the seats, the bots, and whichever switches and kinds the user left alone, since a
    rule may apply only with some of them."""
    stream = Stream(0, "playtest")
    low, high = rules.program.seat_range
    size = min(_BATCH, max(1, games // 2))
    for first in range(0, games, size):
        for attempt in range(_TRIES + 1):
            plain = first == 0 or attempt == _TRIES
            seats = rules.program.usual_seats if plain else stream.pick(range(low, high + 1))
            bots = ["greedy", *(stream.pick(["greedy", "greedy", "random"]) for _ in range(seats - 1))]
            try:
                all_on = first == size and attempt == 0
                varied = rules if plain else rules.with_settings(_varied(checked, rules, stream, all_on))
                player = Games(varied, bots, counts_advice=True)
            except RulesError:
                if plain:
                    raise
                continue  # the rules refuse this set-up
            yield player, range(first + 1, min(games, first + size) + 1)
            break


def _varied(checked: Checked, rules: Ruleset, stream: Stream, all_on: bool) -> Settings:
    settings: Settings = {}
    for variant in rules.program.variants:
        default = variant.formula
        if variant.type == BOOL and isinstance(default, Const) and variant.site[0].file in checked.own:
            settings[variant] = stream.pick([not default.value, default.value, default.value]) or all_on
        elif variant.type.tag == Tag.KIND and variant.type.of.members:
            members = [member.number for member in variant.type.of.members]
            settings[variant] = stream.pick(variant.allowed or members)
    return settings | rules.settings
