"""The files that take part in a game: which they are, what each can see, and their order."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property

from superclub_dsl.base import Diagnostic, Location, RulesError, Source, did_you_mean, listed
from superclub_dsl.syntax import nodes, parse
from superclub_dsl.workspace import Library, stem

# How near another file's names are.
OWN, USED, GAME, GAME_MODULE, BUILT_IN = range(5)


class Unit:
    """One file."""

    def __init__(self, source: Source, tree: nodes.File) -> None:
        self.source = source
        self.name = stem(source.file)
        self.header = tree.header
        self.tree = tree
        self.role = tree.header.role if tree.header else "module"
        self.games = [game.text for game in tree.header.games] if tree.header else []
        self.declarations: list[nodes.Declaration] = []  # those that hold in this game
        self.uses: list[Unit] = []
        self.distance: dict[Unit, int] = {self: OWN}
        self.in_game = False  # the game, or a file that it uses
        self.incomplete = False  # something that it sees could not be loaded, so unknown names prove nothing

    @cached_property
    def reaches(self) -> dict[Unit, None]:
        """What it uses, directly or not."""
        found: dict[Unit, None] = {}
        waiting = list(self.uses)
        while waiting:
            unit = waiting.pop()
            if unit not in found:
                found[unit] = None
                waiting += unit.uses
        return found

    def builds_on(self, other: Unit) -> bool:
        if other.in_game and not self.in_game:
            return True
        return other in self.reaches and self not in other.reaches


class Loader:
    def __init__(self, library: Library, diagnostics: list[Diagnostic]) -> None:
        self.library = library
        self.diagnostics = diagnostics
        self.units: dict[str, Unit] = {}
        self.game_names: list[str] = []
        self._waiting: list[Unit] = []

    def load(self, game: str | None, others: Sequence[str]) -> list[Unit]:
        """Every file in play, in order. Raises RulesError when a named file can't be read."""
        if game is not None:
            root = self._unit(game)
            if root.header and root.role != "game":
                self._refuse_as_game(root)
            self._follow(in_game=True)
        for key in sorted(others, key=lambda key: (stem(key), key)):
            self._check_games(self._unit(key), None)
        self._follow(in_game=False)
        units = _ordered(list(self.units.values()))
        for unit in units:
            self._measure_distances(unit, units)
        unread = {unit for unit in units if unit.incomplete}
        for unit in units:
            unit.incomplete = not unread.isdisjoint(unit.distance)
        return units

    def _refuse_as_game(self, unit: Unit) -> None:
        game = unit.games[0] if unit.games else "GAME"
        message = f"`{unit.name}` is {'an' if unit.role == 'expansion' else 'a'} {unit.role}, not a game"
        advice = f"name its game, and add it to that: `{game} --with {unit.name}`"
        raise RulesError(Diagnostic("not-a-game", message, _header_location(unit), advice))

    def _unit(self, key: str) -> Unit:
        if key not in self.units:
            source = self.library.source(key)
            tree, problems = parse(source)
            self.diagnostics += problems
            unit = self.units[key] = Unit(source, tree)
            unit.incomplete = tree.header is None
            self._waiting.append(unit)
            if tree.header and tree.header.name.text != unit.name:
                message = f"the header says `{tree.header.name.text}`, but the file's name is `{unit.name}`"
                advice = "other files know it by its file name, so make the two the same"
                self.diagnostics.append(
                    Diagnostic("header", message, _header_location(unit), advice, "warning")
                )
        return self.units[key]

    def _follow(self, in_game: bool) -> None:
        while self._waiting:
            unit = self._waiting.pop(0)
            unit.in_game = in_game
            if in_game and unit.role == "game":
                self.game_names.append(unit.name)
            unit.declarations = self._in_force(unit, unit.tree.declarations)
            for declaration in unit.declarations:
                if isinstance(declaration, nodes.Use):
                    self._use(unit, declaration)

    def _in_force(self, unit: Unit, declarations: list[nodes.Declaration]) -> list[nodes.Declaration]:
        kept: list[nodes.Declaration] = []
        for declaration in declarations:
            if isinstance(declaration, nodes.ForGames | nodes.ExampleDeclaration) and declaration.games:
                self._check_named_games(unit, declaration.games)
                if not any(game.text in self.game_names for game in declaration.games):
                    continue
            if isinstance(declaration, nodes.ForGames):
                kept += self._in_force(unit, declaration.declarations)
            else:
                kept.append(declaration)
        return kept

    def _check_named_games(self, unit: Unit, games: list[nodes.Name]) -> None:
        known = [unit.name] if unit.role == "game" else unit.games
        for game in games:
            if game.text in known or game.text in self.game_names or unit.header is None:
                continue
            if known or self.library.find(game.text, unit.source.file) is None:
                advice = did_you_mean(game.text, known or self.library.names_near(unit.source.file))
                message = f"this file is not for a game called `{game.text}`"
                where = unit.source.locate(game.span)
                self.diagnostics.append(
                    Diagnostic("wrong-game", message, where, advice or "add that game to the header's `for`")
                )

    def _use(self, unit: Unit, use: nodes.Use) -> None:
        name, here = use.target.text, unit.source.file
        key = self.library.relative(name, here) if use.quoted else self.library.find(name, here)
        try:
            if key is None:
                advice = did_you_mean(name, self.library.names_near(here))
                message = f"there is no file called `{name}.rules`, beside this one or bundled"
                raise RulesError(Diagnostic("unknown-file", message, None, advice))
            used = self._unit(key)
        except RulesError as error:
            unit.incomplete = True
            where = unit.source.locate(use.target.span)
            for found in error.diagnostics:
                message = found.message if key is None else f"`{name}` can't be used: {found.message}"
                self.diagnostics.append(Diagnostic(found.code, message, where, found.help))
            return
        if unit.in_game and used.role == "game" and used.name not in self.game_names:
            self.game_names.append(used.name)
        if not unit.in_game and not self._check_games(used, (unit, use)):
            unit.incomplete = True
            if used in self._waiting:
                self._waiting.remove(used)
                del self.units[key]
        elif used is not unit:
            unit.uses.append(used)

    def _check_games(self, unit: Unit, user: tuple[Unit, nodes.Use] | None) -> bool:
        games = [unit.name] if unit.role == "game" and not unit.in_game else unit.games
        if not games or any(game in self.game_names for game in games):
            return True
        playing = f"not for {self.game_names[0]}" if self.game_names else "and this file names no game"
        message = f"`{unit.name}` is for {listed(games)}, {playing}"
        if unit.role == "game":
            message = f"`{unit.name}` is a game of its own, so it can't be added to another"
        if user is None:
            raise RulesError(Diagnostic("wrong-game", message, _header_location(unit)))
        advice = f"put this inside `for {games[0]} {{ … }}`, or say `for {games[0]}` in the header"
        self.diagnostics.append(
            Diagnostic("wrong-game", message, user[0].source.locate(user[1].target.span), advice)
        )
        return False

    def _measure_distances(self, unit: Unit, units: list[Unit]) -> None:
        # Where one game is built on another, each file sees the game that it was written for.
        games = [other for other in units if other.role == "game" and other.in_game]
        own = [game for game in games if game is unit or unit in game.reaches or game.name in unit.games]
        for game in own[:1] or games[-1:]:
            unit.distance.update(dict.fromkeys(game.reaches, GAME_MODULE))
            unit.distance[game] = GAME
        unit.distance.update(dict.fromkeys(unit.reaches, USED))
        unit.distance[unit] = OWN


def _header_location(unit: Unit) -> Location:
    return unit.source.locate(unit.header.name.span if unit.header else (0, 0))


def _ordered(units: list[Unit]) -> list[Unit]:
    """What is used before what uses it, the game before expansions, otherwise by name."""
    waiting = sorted(units, key=lambda unit: (not unit.in_game, unit.name, unit.source.file))
    needs = {unit: {other for other in unit.reaches if unit.builds_on(other)} for unit in units}
    placed: dict[Unit, None] = {}
    while waiting:
        ready = next(unit for unit in waiting if placed.keys() >= needs[unit])
        waiting.remove(ready)
        placed[ready] = None
    return list(placed)
