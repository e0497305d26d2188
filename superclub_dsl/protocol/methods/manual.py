"""The manual, beside the editor."""

from superclub_dsl.protocol.calls import MethodCall, method
from superclub_dsl.publish import manual


@method
def pages(call: MethodCall) -> list[tuple[str, str]]:
    return list(manual.pages().items())
