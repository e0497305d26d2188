"""The manual, beside the editor."""

from superclub_dsl import publish
from superclub_dsl.protocol.calls import MethodCall, method


@method
def pages(call: MethodCall) -> list[tuple[str, str]]:
    return list(publish.pages().items())
