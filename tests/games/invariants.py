"""What must hold throughout any football game, checked at every decision and at the end."""

import os

from superclub_dsl.seating.bot_games import Games

FORMATIONS = [(3, 3, 4), (3, 4, 3), (3, 5, 2), (4, 3, 3), (4, 4, 2)]
# Beside those that are checked at every decision, so many are checked at their end.
GAMES_PER_SET_UP = int(os.environ.get("SUPERCLUB_DSL_GAMES_EACH", "40"))


def game_count(usual):
    """SUPERCLUB_DSL_GAMES multiplies the number of games that each test plays."""
    return max(1, round(usual * float(os.environ.get("SUPERCLUB_DSL_GAMES", "1"))))


class WatchedGames:
    """Native games that raise AssertionError when an invariant breaks. `money` names the seats' field."""

    def __init__(self, rules, bots, money):
        self.rules, self.bots = rules, bots
        self.games = Games(rules, bots)
        self.state = rules.new_state(len(bots))
        self.money = money
        self.lineups = 0
        self.empty_goals = 0
        self._cards = list(self.state.cards)
        self._keeper = next(each.number for each in rules.program.members if each.name == "keeper")
        self._zones = {zone.name: zone.number for zone in rules.program.zones}
        self._columns = {field.name: field.column for field in rules.program.fields}

    def column(self, name):
        return self.state.columns[self._columns[name]]

    def play(self, seed, closely=True):
        """Checks the table at the end, and if `closely` at every decision too."""
        machine = self.games.machine
        try:
            question = machine.start(seed, 1) if closely else None
            while question:
                machine.read_table(self.state)
                self.check_table()
                asked, question = question, machine.resume(None, machine.decisions + 1)
                if self.rules.program.decisions[asked.decision].zones:
                    self.check_lineup(asked.seat, asked.options, [*machine.answers()][-1])
            if closely:
                machine.read_table(self.state)
            paused = self.state.winner
            winner, *self.measures = self.games.play(seed)
            machine.read_table(self.state)
            self.check_table()
            assert not closely or paused == winner, "pausing has changed the game"
        except AssertionError as error:
            raise AssertionError(
                f"{error}\n{self.rules.command('play')} --seats {','.join(self.bots)} --seed {seed}"
            ) from error
        return winner

    def check_table(self):
        state = self.state
        lying = sorted((card, place) for place, row in state.rows.items() for card in row if card)
        assert lying == [(card, state.place[card]) for card in self._cards], "a card is lost or doubled"
        assert all(self.column(self.money)[seat] >= 0 for seat in state.seats), "a club is in debt"

    def check_lineup(self, seat, cards, layout):
        """Judged from the rulebook, not by the `where` and `as` of the rules under test."""
        injured = self.column("injured")
        goal, *placed = (cards[number - 1] if number else None for number in layout)
        lines = [placed[:4], placed[4:9], placed[9:]]
        outfield = [card for line in lines for card in line if card]
        counts = [sum(map(bool, line)) for line in lines]
        fit_keepers = [card for card in cards if self._is_keeper(card)]
        assert all(self.state.owner[card] == seat and not injured[card] for card in cards), (
            "an injured or foreign player may be picked"
        )
        assert goal in (fit_keepers or [None]), "the goal is not kept by a fit keeper"
        assert not any(map(self._is_keeper, outfield)), "a keeper plays outfield"
        assert len(set(outfield)) == len(outfield) and set(outfield) <= set(cards), "a bad pick"
        assert all(all(line[:count]) for line, count in zip(lines, counts, strict=True)), "a row has a gap"
        assert len(outfield) == min(10, len(cards) - len(fit_keepers)), "the side is not full"
        assert any(all(map(int.__le__, counts, each)) for each in FORMATIONS), f"{counts} is no formation"
        self.lineups += 1
        self.empty_goals += goal is None

    def _is_keeper(self, card):
        return self.column("position")[card] == self._keeper
