"""The manual, beside the editor."""

from superclub_dsl.protocol.calls import Call, method
from superclub_dsl.publish import manual


@method
def pages(call: Call) -> list[tuple[str, str]]:
    return list(manual.pages().items())
