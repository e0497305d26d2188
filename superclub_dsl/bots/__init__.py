"""Players that are not people."""

from typing import TYPE_CHECKING

from superclub_dsl.base.lazy import exports

if TYPE_CHECKING:
    from superclub_dsl.bots.arranging.puzzle import (
        EMPTY,
        KEPT,
        Puzzle,
        PuzzleRow,
        Texture,
        any_layout,
        positions,
    )
    from superclub_dsl.bots.arranging.search import MOST_ESTIMATED, best_layout
    from superclub_dsl.bots.choosing import any_option, any_several, best_option, best_several, shuffle
    from superclub_dsl.bots.players import (
        Answer,
        BuiltInBot,
        Counsel,
        advised_answer,
        as_answer,
        meaning,
        seat_bot,
    )
    from superclub_dsl.bots.registry import (
        BOTS,
        EXPERT,
        GREEDY,
        GUIDED,
        LEARNER,
        PLANNER,
        RANDOM,
        TRAINED,
        bot_number,
        thinks,
        would_look_ahead,
        would_think,
    )
    from superclub_dsl.bots.senses import ANSWERING, AT_RANDOM, Conduct, ImaginedAnswer, Playout
    from superclub_dsl.bots.thinking.deciding import think
    from superclub_dsl.bots.thinking.mixing import SURE
    from superclub_dsl.bots.trained import TrainedBot
else:
    __getattr__ = exports(__name__)
