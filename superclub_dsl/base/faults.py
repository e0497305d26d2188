"""What goes wrong in play, before anyone knows on which line."""


class Fault(Exception):
    """A broken rule of the table. The engine adds the place in the rules."""

    def __init__(self, code: str, message: str, help: str | None = None) -> None:
        super().__init__(code, message, help)
        self.code = code
        self.message = message
        self.help = help
