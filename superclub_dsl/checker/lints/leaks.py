"""A secret that reaches a seat from which the rules keep it: by advice, by words, or by a public field."""

from superclub_dsl.base import Source, where_text
from superclub_dsl.checker.context import Context
from superclub_dsl.program import Leak, Site, Sort, leaks_of, locate, quoted

_SECRETS = {
    Sort.CARD: "a card that {} can't see",
    Sort.FIELD: "a private field that {} can't see",
    Sort.DIE: "a die that {} wasn't told",
    Sort.CHOICE: "a choice that {} wasn't told",
}
_ONLY_KNOWN = (
    "advice may use only what a person in that seat would know: first `show` or `say` it to that seat"
)
_TELL_FIRST = "if the seat is meant to learn it, first `show` or `say` it to that seat"


def check_leaks(context: Context, own: set[Source]) -> None:
    knowledge, reported = leaks_of(context.program), set[Site]()
    if knowledge.too_tangled:
        message = "these rules call one another in too many ways to check that they keep their secrets"
        context.refuse(
            knowledge.too_tangled, "limit", message, "nest fewer loops, or pass fewer unseen cards"
        )
    for leak in knowledge.leaks:
        # Where the game's own line gives it away, the fault is with whoever brought the secret there.
        site = leak.source if leak.site[0].bundled else leak.site
        if site not in reported and site[0] in own:
            reported.add(site)
            code = "peeking" if leak.outlet in ("advice", "twins") else "leak"
            context.refuse(site, code, *(_worded(leak) if site == leak.site else _worded_at_source(leak)))


def _worded(leak: Leak) -> tuple[str, str, str]:
    secret = _SECRETS[leak.sort].format("this seat")
    source = f"it comes from `{quoted(leak.source)}`, at {where_text(locate(leak.source))}"
    match leak.outlet:
        case "advice":
            return f"`{quoted(leak.site)}` depends on {secret}, so this advice peeks", _ONLY_KNOWN, source
        case "twins":
            return f"which advice is given depends on {secret}, so this advice peeks", _ONLY_KNOWN, source
        case "say":
            help = "add `to` and the seats who may hear it; to reveal it on purpose, write `to seats`"
            return (
                f"everyone hears this, but it names {_SECRETS[leak.sort].format('some seat')}",
                help,
                source,
            )
        case "prompt":
            return f"this prompt names {secret}", _TELL_FIRST, source
        case "options":
            return f"these options give away {secret}", _TELL_FIRST, source
        case "field":
            help = "keep it in a seat's field that is marked `private`, or `say` it to everyone"
            return (
                "this die is told to only some seats, but it lies in a field that all can see",
                help,
                source,
            )


def _worded_at_source(leak: Leak) -> tuple[str, str, str]:
    if leak.outlet in ("advice", "twins"):
        message = "the game's advice to bots comes to depend on this, which their seat can't see"
    else:
        message = "the game comes to name this to seats that can't see it"
    help = "keep a card face up: first move it to a zone that every seat sees, or `show` it"
    return message, help, f"that is at {where_text(locate(leak.site))}"
