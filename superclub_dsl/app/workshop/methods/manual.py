"""The manual, beside the editor."""

from superclub_dsl.app.workshop import manual
from superclub_dsl.app.workshop.calls import Call, method


@method
def pages(call: Call) -> dict[str, str]:
    return manual.pages()
