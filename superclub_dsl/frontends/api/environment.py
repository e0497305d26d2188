"""Any rules as a PettingZoo environment. An agent gets its seat's view as numbers, and nothing else.

Rules may make any card and offer any number, so features and actions are placed by a hash of their names.
"""

from collections.abc import Generator, Iterator, Sequence
from typing import Any, cast
from zlib import crc32

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv  # type: ignore[import-untyped]

from superclub_dsl.kernel import Stream
from superclub_dsl.match import Arrangement, Choice, IllegalAnswer, Match, View
from superclub_dsl.program import Plain
from superclub_dsl.rulesets import Ruleset

_LINES_HEARD = 8
_LARGEST = float(np.finfo(np.float32).max)

_Menu = list[tuple[str, Any]]
_Picks = Generator[_Menu, Any, object]
"""Offers menus of labels and values, is sent each value that is picked, and ends with the whole answer."""


def _choice_picks(choice: Choice) -> _Picks:
    left, passing = [each for each in choice.options if not each.repeats], [("pass", None)]
    if choice.taking:
        taken: list[int] = []
        while len(taken) < choice.taking[1]:
            menu = [(each.label, each.position) for each in left if each.position not in taken]
            if (picked := (yield menu + passing * (len(taken) >= choice.taking[0]))) is None:
                break
            taken.append(picked)
        return taken
    for at in range(len(choice.parts) or 1):
        parts = [(each.parts[at] if choice.parts else each, each) for each in left]
        labels = {part.position: part.label for part, _ in parts}
        picked = yield [(label, n) for n, label in labels.items()] + passing * (choice.optional and not at)
        if picked is None:
            return None
        left = [whole for part, whole in parts if part.position == picked]
    return left[0].position


def _arrangement_picks(match: Match, asked: Arrangement) -> _Picks:
    """The counts, and then a card for each slot that any may fill."""
    example = [[each and each.position for each in row] for row in asked.example]
    slots, left = match.draft(asked.seat, asked.id, example).slots, list(asked.cards)
    rows: list[list[int | None]] = [[None] * len(row) for row in example]
    for row, slot in (
        yield [(str(each), spots) for each, spots in zip(asked.counts, asked.spots, strict=True)]
    ):
        if menu := [(each.label, each) for each in left if slot in slots[each.position][row]]:
            left.remove(card := (yield menu))
            rows[row][slot] = card.position
    # Where unseen cards may stand isn't told beforehand.
    return example if match.draft(asked.seat, asked.id, rows).problem else rows


def _valued(name: str, value: Plain) -> Iterator[tuple[str, float]]:
    if isinstance(value, list):
        for at, each in enumerate(value):
            yield from _valued(f"{name} {at}", each)
    elif value is not None:
        yield (f"{name} {value}", 1) if isinstance(value, str) else (name, value)


def _features(view: View, picked: Sequence[str]) -> Iterator[tuple[str, float]]:
    yield from _valued("seat", view.seat)
    yield from _valued("heard", list(view.history[: -_LINES_HEARD - 1 : -1]))
    if question := view.question:
        yield from _valued("asked", [question.name, question.prompt, *picked])
        yield "picks", len(picked)
    for holder, fields in [
        ("state", view.state),
        *((name, each.fields) for name, each in view.seats.items()),
    ]:
        for name, value in fields.items():
            yield from _valued(f"{holder} {name}", value)
    for name, zone in view.zones.items():
        for slot, card in enumerate(zone.cards):
            where = f"{name} {slot}" if zone.slots else name
            for part in (card.name, *card.traits) if card else ():
                yield f"{where} holds {part}", 1
            for field, value in card.fields.items() if card else ():
                yield from _valued(f"{where} {field}", value)


def _place(name: str, room: int) -> int:
    return crc32(name.encode(errors="replace")) % room


class Environment(AECEnv[str, dict[str, Any], Any]):  # type: ignore[misc]
    """The agents are the `human` seats, and each one's reward is its payoff, at the end."""

    def __init__(self, rules: Ruleset, seats: Sequence[str], actions: int, features: int) -> None:
        if actions < 2 or features < 1:
            raise ValueError("an environment needs two actions and one feature at least")
        self.metadata = {"name": rules.program.name, "render_modes": [], "is_parallelizable": False}
        self._match = Match(rules, seats)
        self._seeds: Stream | None = None
        self._menu: dict[int, tuple[str, Any]] = {}  # by action
        self._actions, self._features = actions, features
        self.possible_agents = self._match.people[:]
        if not self.possible_agents:
            raise ValueError('an environment needs a "human" seat, for an agent to take')
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(-_LARGEST, _LARGEST, (features,), np.float32),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[Any]":
        return self.action_spaces[agent]

    def view(self, agent: str | None) -> View:
        return self._match.view(agent)

    @property
    def labels(self) -> dict[int, str]:
        """What each action that the selected agent may take now means."""
        return {action: label for action, (label, _) in self._menu.items()}

    def observe(self, agent: str) -> dict[str, Any]:
        observation, mask = np.zeros(self._features, np.float32), np.zeros(self._actions, np.int8)
        is_asked = agent == self.agent_selection
        for name, value in _features(self.view(agent), self._picked if is_asked else ()):
            observation[_place(name, self._features)] += value
        mask[list(self._menu)] = is_asked
        return {"observation": observation, "action_mask": mask}

    def reset(self, seed: int | None = None, options: object = None) -> None:
        """With no seed, the next after the last one that was given."""
        if seed is not None:
            self._seeds = Stream(int(seed), "episodes")
        elif self._seeds:
            seed = self._seeds.below(10**15)
        self._match = Match(self._match.rules, self._match.seats, None if seed is None else int(seed))
        self.agents = self.possible_agents[:]
        self.rewards, self._cumulative_rewards = (dict.fromkeys(self.agents, 0.0) for _ in range(2))
        self.terminations, self.truncations = (dict.fromkeys(self.agents, False) for _ in range(2))
        self.infos: dict[str, dict[str, object]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[0]
        self._match.play_on()
        self._go_on(None)

    def step(self, action: Any) -> None:
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
        elif action is None or int(action) not in self._menu:
            raise IllegalAnswer(f"{action!r} is not among the actions that the mask allows")
        elif int(action) == self._actions - 1:
            self._offer(self._menu[int(action)][1])
        else:
            self._go_on(self._menu[int(action)])

    def _go_on(self, pick: tuple[str, Any] | None) -> None:
        """To the next menu with more than one entry, after that pick or at a new question."""
        match = self._match
        while asked := match.asked and match.asked.question:
            if pick is None:
                self._picks = (
                    _choice_picks(asked) if isinstance(asked, Choice) else _arrangement_picks(match, asked)
                )
                self.agent_selection, self._picked = asked.seat, []
            else:
                self._picked.append(pick[0])
            try:
                menu = self._picks.send(pick and pick[1])
            except StopIteration as whole:
                match.answer(asked.seat, asked.id, whole.value)
                pick = None
                continue
            if menu[1:]:
                self._offer(menu)
                return
            pick = menu[0]
        self._menu, payoffs = {}, match.result().payoffs
        self.rewards = {agent: float(cast(float, payoffs[agent] or 0)) for agent in self.agents}
        self.terminations = dict.fromkeys(self.agents, True)
        self._accumulate_rewards()

    def _offer(self, menu: _Menu) -> None:
        """The last action turns to the rest of a menu that doesn't fit."""
        room = self._actions - 1
        self._menu = {room: ("more", menu[room:])} if menu[room:] else {}
        for label, value in menu[:room]:
            action = _place(label, room)
            while action in self._menu:
                action = (action + 1) % room
            self._menu[action] = label, value
