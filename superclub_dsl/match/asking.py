"""The question for whatever a game is waiting for."""

from superclub_dsl.kernel import requests
from superclub_dsl.match.arranging import Arranging
from superclub_dsl.match.questions import Choosing, Taking
from superclub_dsl.match.session import Session


def asking(session: Session) -> Choosing | Arranging | None:
    request = session.pending
    if request is None:
        return None
    if not isinstance(request, requests.Choice):
        return Arranging(session, request)
    return Taking(session, request, request.taking) if request.taking else Choosing(session, request)
