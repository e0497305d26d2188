"""The functions that the runtime calls and `lowering` writes, anew for each game."""


def play_from_the_top() -> int:
    """Runs the procedure that is played, or goes back into it where it paused."""
    raise NotImplementedError


def take_readings() -> list[int]:
    """The measures, or what a table shows."""
    raise NotImplementedError


def advice(decision: int, frame: int, option: int) -> int:
    raise NotImplementedError


def may_stand(decision: int, frame: int, card: int) -> bool:
    """The `where` of an `arranges`."""
    raise NotImplementedError


def visible(seat: int, card: int) -> int:
    raise NotImplementedError


def game_stage() -> int:
    raise NotImplementedError


def prospects(seat: int) -> int:
    raise NotImplementedError


def payoff(seat: int) -> int:
    """Or its prospects, if a table has left the game unfinished."""
    raise NotImplementedError


def winners() -> list[int]:
    raise NotImplementedError
