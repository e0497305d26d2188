"""What must hold throughout any football game, checked at every decision and at the end."""

import os

from superclub_dsl.app.play.bot_games import Games

FORMATIONS = [(3, 3, 4), (3, 4, 3), (3, 5, 2), (4, 3, 3), (4, 4, 2)]


def game_count(usual):
    """SUPERCLUB_DSL_GAMES multiplies the number of games that each test plays."""
    return max(1, round(usual * float(os.environ.get("SUPERCLUB_DSL_GAMES", "1"))))


class WatchedGames(Games):
    """Bot games that raise AssertionError as soon as an invariant breaks. `money` names the seats' field."""

    def __init__(self, rules, bots, money, **options):
        super().__init__(rules, bots, **options)
        self.money = money
        self.lineups = 0
        self.empty_goals = 0
        self._cards = list(self.state.cards)
        self._keeper = next(each.number for each in rules.program.members if each.name == "keeper")
        self._zones = {zone.name: zone.number for zone in rules.program.zones}
        self._columns = {field.name: field.column for field in rules.program.fields}
        for seat, bot in self.players.items():
            self.players[seat] = _Watcher(self, bot)

    def column(self, name):
        return self.state.columns[self._columns[name]]

    def play(self, seed):
        try:
            winner = super().play(seed)
            self.check_table()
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

    def check_lineup(self, arrangement, rows):
        """Judged from the rulebook, not by the `where` and `as` of the rules under test."""
        seat, injured = arrangement.seat, self.column("injured")
        thirds = [self._zones[name] + seat for name in ("defence", "midfield", "attack")]
        if arrangement.places != thirds:
            return
        goal, *defence = rows[0]
        lines = [defence, rows[1], rows[2]]
        outfield = [card for line in lines for card in line if card]
        counts = [sum(map(bool, line)) for line in lines]
        fit_keepers = [card for card in arrangement.cards if self._is_keeper(card)]
        assert all(self.state.owner[card] == seat and not injured[card] for card in arrangement.cards), (
            "an injured or foreign player may be picked"
        )
        assert goal in (fit_keepers or [None]), "the goal is not kept by a fit keeper"
        assert not any(map(self._is_keeper, outfield)), "a keeper plays outfield"
        assert len(set(outfield)) == len(outfield) and set(outfield) <= set(arrangement.cards), "a bad pick"
        assert all(all(line[:count]) for line, count in zip(lines, counts, strict=True)), "a row has a gap"
        assert len(outfield) == min(10, len(arrangement.cards) - len(fit_keepers)), "the side is not full"
        assert any(all(map(int.__le__, counts, each)) for each in FORMATIONS), f"{counts} is no formation"
        self.lineups += 1
        self.empty_goals += goal is None

    def _is_keeper(self, card):
        return self.column("position")[card] == self._keeper


class _Watcher:
    def __init__(self, games, bot):
        self.games = games
        self.bot = bot

    def choose(self, choice):
        self.games.check_table()
        return self.bot.choose(choice)

    def arrange(self, arrangement):
        self.games.check_table()
        rows = self.bot.arrange(arrangement)
        self.games.check_lineup(arrangement, rows)
        return rows
