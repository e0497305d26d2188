"""`review` of 500 saves, against replaying them."""

import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import median

import superclub_dsl as dsl
from benchmarks.timing import ROOT, Figure, ratio, times_by_turns
from superclub_dsl.lab import RunPlan, review_saves
from superclub_dsl.match import Match, following, read_save, reopened
from superclub_dsl.workspace import Workspace

_SAVES = 500


def review_of_many_saves() -> Iterator[Figure]:
    """The round that warms up trains the learner. Replaying loads the rules once, as the review does."""
    rules, workspace = dsl.load(ROOT / "examples" / "goofspiel.rules"), Workspace()
    with tempfile.TemporaryDirectory() as folder:
        files = [str(Path(folder, f"{seed}.jsonl")) for seed in range(_SAVES)]
        for seed, file in enumerate(files):
            game = rules.start(["human", "random"], seed=seed)
            while game.pending:
                game.answer(game.advice())
            game.save(file)

        def replay() -> None:
            saved = reopened(workspace, read_save(workspace, files[0]), None, None).rules
            for file in files:
                save = read_save(workspace, file)
                for _ in following(Match(saved, save.header.seats, save.header.seed), save):
                    pass

        def review() -> None:
            (found,) = review_saves(workspace, files, plan=RunPlan(jobs=1)).versions
            assert found.summary.finished == _SAVES and found.bots and found.summary.unlike

        reviews, replays = times_by_turns(review, replay, rounds=3)
    longer = ratio(reviews, replays)
    yield Figure(
        f"`review` of {_SAVES} saves of Goofspiel, once the learner is trained",
        "replaying their moves",
        f"{longer:.2f}× ({median(reviews):.1f} s)",
        "at most 2×",
        longer <= 2,
    )
