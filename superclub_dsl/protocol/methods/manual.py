"""The manual, beside the editor."""

from superclub_dsl.protocol import manual
from superclub_dsl.protocol.calls import Call, method


@method
def pages(call: Call) -> dict[str, str]:
    return manual.pages()
