import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import superclub_dsl as dsl
from tests.playing import KUHN, PARLOUR, tiny
from tests.support import write

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")

EVERY_KIND = tiny("""
  for who in seats { for n in 1..4 { new Pip { name: "Pip {n % 3}", rank: n } into who.hand } }
  for who in seats secretly {
    who chooses pip from who.hand taking 1..2 as pips
    who may choose gift from pips, friend from seats
    who arranges each from who.hand into shown as [[1], [2]] where each.rank > 1 or each.slot > 1
  }
  A arranges each from B.hand into A.shown where each.rank > 2
  A may choose stolen from B.hand
  B chooses bid from 0..40
  if A agrees { end game with [A, B] }
  end game with if bid > roll d20 then B else none
""")


@pytest.mark.parametrize(
    ("text", "options"),
    [(EVERY_KIND, {}), (EVERY_KIND, {"actions": 3}), (PARLOUR, {"seats": ["random", "human"]})],
    ids=["every kind", "long menus", "against a bot"],
)
def test_it_passes_pettingzoos_own_tests(folder, text, options):
    rules = dsl.load(write(f"{text.split()[1]}.rules", text))
    api_test(rules.env(**options), num_cycles=100)
    seed_test(lambda: rules.env(**options), num_cycles=100)


def test_rivals_passes_them_too():
    api_test(dsl.load("rivals", variants={"match_limit": 1, "draft_size": 4}).env(), num_cycles=150)


def test_an_action_keeps_its_meaning_and_the_rewards_are_the_games_payoffs():
    rules = dsl.load(KUHN)
    env, game, meanings, rewards = rules.env(), rules.start(seed=5), {}, {}
    env.reset(seed=5)
    with pytest.raises(dsl.IllegalAnswer):
        env.step(next(each for each in range(9) if each not in env.labels))
    for agent in env.agent_iter():
        observation, rewards[agent], over, _, _ = env.last()
        assert list(np.flatnonzero(observation["action_mask"])) == sorted(env.labels)
        assert all(meanings.setdefault(action, label) == label for action, label in env.labels.items())
        if not over:
            assert env.view(agent).zones == game.view(agent).zones
            last = game.pending.options[-1]
            game.answer(last)
        env.step(None if over else {label: action for action, label in env.labels.items()}[last.label])
    assert rewards == game.payoffs and any(rewards.values())


def test_an_observation_holds_the_agents_own_card_and_not_its_rivals():
    env, seen = dsl.load(KUHN).env(), {}
    for seed in range(30):
        env.reset(seed=seed)
        deal = tuple(env.view(seat).zones[f"{seat}.hand"].cards[0].name for seat in "AB")
        seen[deal] = env.observe("A")["observation"].tobytes()
    assert len(seen) == 6
    assert all((seen[one] == seen[other]) == (one[0] == other[0]) for one in seen for other in seen)
