"""Invite, on the Play screen. Nobody can reach a game until it is opened here."""

from superclub_dsl.executors import executor_for
from superclub_dsl.hosting import HostDesk, HostedGame, Invitation, Invitations, Reach
from superclub_dsl.protocol.calls import MethodCall, long_method, method
from superclub_dsl.workspace import SAVE_SUFFIX


def _name(call: MethodCall, file: str) -> str:
    return call.workspace.own(file, [SAVE_SUFFIX])


def _invitation(call: MethodCall, file: str) -> Invitation:
    return call.kept(Invitations).of(_name(call, file))


@long_method
def invite(call: MethodCall, file: str, reach: Reach) -> HostDesk:
    """The bots may first have to learn the game."""
    name = _name(call, file)

    def game() -> HostedGame:
        return HostedGame(call.workspace, name, watch=call.watch, executor=executor_for(None))

    return call.kept(Invitations).invite(name, game, reach).desk()


@method
def desk(call: MethodCall, file: str) -> HostDesk | None:
    """None unless the game is open to guests."""
    invitation = call.kept(Invitations).open.get(_name(call, file))
    return invitation.desk() if invitation else None


@method
def replace_link(call: MethodCall, file: str, holder: str) -> None:
    _invitation(call, file).replace(holder)


@long_method
def give_seat(call: MethodCall, file: str, seat: str, player: str) -> None:
    _invitation(call, file).game.give_seat(seat, player, call.watch, executor_for(None))


@long_method
def close(call: MethodCall, file: str) -> None:
    """It waits for a move that is being made."""
    call.kept(Invitations).close(_name(call, file))
