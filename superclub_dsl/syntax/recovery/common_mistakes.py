"""Slips that people often make, each recognised for a message of its own."""

from superclub_dsl.syntax import words
from superclub_dsl.syntax.grammar import END
from superclub_dsl.syntax.lexing.keywords import is_dice
from superclub_dsl.syntax.lexing.lexer import shorten
from superclub_dsl.syntax.recovery.error_context import ErrorContext, Explanation

_NAMING = (words.DECLARATIONS | words.CHOICES | {"let", "choose", "any"}) - {"for", "example", "cards", "may"}
_NAMING -= words.LOOKS


def _decimal_comma(spot: ErrorContext) -> Explanation | None:
    for offset in (0, -1):  # a block of fields takes the comma, and stops at the digits after it
        whole, comma, part = spot.near(offset - 1), spot.near(offset), spot.near(offset + 1)
        touching = whole.end == comma.start and comma.end == part.start
        if (whole.kind, comma.kind, part.kind) == ("NUMBER", ",", "NUMBER") and touching:
            units, places = shorten(whole.text), shorten(part.text)
            help = f"write `{units}.{places}`"
            if len(places) == 3 and units != "0":
                help = f"write `{units}{places}`, or `{units}.{places}` for a decimal"
            return (whole.start, part.end), "a number can't hold a comma", help
    return None


def _equals(spot: ErrorContext) -> Explanation | None:
    kind = spot.token.kind
    if kind == "==" and "=" in spot.expected:
        return spot.span, "`==` compares two things", "write `=` to give something its value"
    if kind == "=" and spot.lead == "set" and "to" in spot.expected:
        return spot.span, "`set` takes `to`", "write `set name to amount`"
    if kind == "=" and "==" in spot.expected:
        if spot.near(-2).kind in ("(", ",") and spot.near(-3).symbol == "NAME":
            help = "give arguments in order, without their names; or write `==` to compare"
        else:
            help = "write `==` to compare"
        return spot.span, "`=` gives something a value, which can't be done here", help
    if kind == "=" and spot.start == "value_line":
        return spot.span, "a field is given its value with `:`", f"write `{shorten(spot.before.text)}: …`"
    if spot.token.text == "is" and "==" in spot.expected:
        return (
            spot.span,
            "`is` isn't part of the language",
            f"write `{'!=' if spot.after.text == 'not' else '=='}`",
        )
    return None


def _conditions(spot: ErrorContext) -> Explanation | None:
    word = spot.token.text
    if word in ("elif", "elseif", "elsif") and "else" in spot.expected:
        return spot.span, f"`{word}` isn't part of the language", "write `else if`"
    if word in ("if", "when", "where", "unless", "while") and not spot.wants_operand:
        for ours in ("when", "where"):
            if ours in spot.expected:
                help = f"write `{ours} not`" if word == "unless" else f"write `{ours}`"
                return spot.span, f"a condition here starts with `{ours}`, not `{word}`", help
    if word in ("when", "where") and spot.after_operand:
        if spot.has("order") or spot.has("prefer"):
            return spot.span, f"this `{word}` comes too late", "put `where` before `order by` and `prefer`"
        if spot.has(word):
            return spot.span, f"this line has a `{word}` already", "join the conditions with `and`"
    if word in ("if", "when") and spot.after_operand:
        if spot.start == "statement" and spot.lead != "let" and END in spot.expected:
            return spot.span, "a step can't end in a condition", "put `if condition { … }` round it"
        return spot.span, f"`{word}` can't follow a formula", "write `if condition then this else that`"
    if word == "not" and spot.wants_operand:
        return spot.span, "`not` needs brackets here", "write `(not …)`"
    return None


def _abilities(spot: ErrorContext) -> Explanation | None:
    word, after = spot.token.text, spot.after
    if word == "agrees" and spot.after_operand:
        help = 'write `if seat agrees "Question?" { … }`; on a hook, that `if` comes last'
        return spot.span, "`agrees` must be the whole condition of an `if`", help
    if spot.before.symbol == "once" and "per" in spot.expected:
        return spot.span, "`once` goes with `per` and a phase", "write `once per phase_name`"
    if spot.before.symbol == "resets" and "after" in spot.expected:
        return spot.span, "`resets` goes with `after` and a phase", "write `resets after phase_name`"
    if spot.lead in words.HOOKS and spot.start == "clause":
        if word in ("when", "once") and (spot.has("agrees") or (word == "when" and spot.has("once"))):
            order = "`when …`, then `once per …`, then `if … agrees`"
            return spot.span, f"this `{word}` comes too late", f"a hook has {order}"
        tests = [token for token in spot.line[: spot.at] if token.symbol == "if"]
        if tests and "agrees" in spot.expected and not spot.has("then"):
            return tests[0].span, "a condition here starts with `when`, not `if`", "write `when`"
    if word == "once" and after.text == "per":
        return spot.span, "only a hook can be `once per` phase", "write `after name(…) once per … { … }`"
    if spot.has("taking") and "as" in spot.expected and spot.start == "statement":
        return spot.span, "what is taken needs a name", "write `taking 2 as picked`"
    return None


def _blocks(spot: ErrorContext) -> Explanation | None:
    if spot.token.kind == ":" and "BLOCK" in spot.expected and spot.after.kind == END:
        return (
            spot.span,
            "a block is written in braces, not after `:`",
            "put `{` here, and `}` after its lines",
        )
    if spot.before.symbol == "then" and spot.lead == "if" and spot.start == "statement":
        return spot.before.span, "steps go in braces, with no `then`", "write `if condition { … }`"
    if spot.token.text in ("then", "do") and "BLOCK" in spot.expected:
        return spot.span, f"steps go in braces, with no `{spot.token.text}`", f"write `{spot.lead} … {{ … }}`"
    if spot.token.kind == "BLOCK" and "then" in spot.expected:
        return spot.span, "a formula has no braces", "write `if condition then this else that`"
    if spot.token.kind == "BLOCK" and spot.wants_operand and spot.before.text in ("=", "in", ":", "from"):
        return spot.span, "a formula has no braces", "a list is written `[a, b]`"
    if spot.token.kind == END and spot.before.symbol == "end":
        return (
            spot.before.span,
            "`end` can't stand alone",
            "a block ends with `}`, a game with `end game with …`",
        )
    return None


def _dice(spot: ErrorContext) -> Explanation | None:
    token, before = spot.token, spot.before
    if token.kind == "THROW" and spot.wants_operand:
        return spot.span, "dice have to be rolled", f"write `roll {shorten(token.text)}`"
    if token.kind in ("NAME", "THROW") and is_dice(token.text) and spot.after_operand:
        if before.kind == "NUMBER":
            help = f"write `roll {shorten(before.text + token.text)}`"
            return (before.start, token.end), "dice are written as one word", help
        if spot.has("roll"):
            help = f"for a varying number, roll `{shorten(token.text)}` inside a `for` loop"
            return spot.span, "the number of dice must be written in digits", help
    return None


def _broken_name(spot: ErrorContext) -> Explanation | None:
    """A name written with spaces or hyphens, where it is declared."""
    token, before, line = spot.token, spot.before, spot.line
    if before.symbol != "NAME":
        return None
    opener = spot.near(-2)
    in_fields = spot.start.endswith("_line") and ":" in spot.expected
    member = spot.start == "declaration" and spot.at == 2 and opener.symbol == "NAME"
    hyphen = token.kind == "-" and before.end == token.start and token.end == spot.after.start
    if not (hyphen or opener.symbol in _NAMING or in_fields or member):
        return None
    stop = spot.at
    while (
        stop < len(line)
        and line[stop].kind in ("NAME", "NUMBER", "-")
        and line[stop].text not in spot.expected
    ):
        stop += 1
    follower = spot.near(stop - spot.at)
    if stop == spot.at or stop > spot.at + 10 or line[stop - 1].kind == "-":
        return None
    if not hyphen and (not {follower.kind, follower.text} & spot.expected or token.text in words.RESERVED):
        return None
    joined = "_".join(part.text for part in line[spot.at - 1 : stop] if part.kind != "-")
    help = f"write `{shorten(joined)}`"
    if hyphen and spot.lead in words.HEADERS | {"use"}:
        help += ", and name the file likewise"
    elif not hyphen and "TEXT" in spot.expected:
        help += "; a description goes in quotes after the name"
    return (before.start, line[stop - 1].end), f"a name can't hold {'a hyphen' if hyphen else 'spaces'}", help


def _names(spot: ErrorContext) -> Explanation | None:
    token = spot.token
    if token.text == "any" and spot.wants_operand:
        help = "to ask whether anything fits, write `some(condition for x in list)`"
        return spot.span, "`any` belongs only in the pattern of a clause", help
    if "NAME" in spot.expected and not spot.wants_operand and spot.at:
        if token.kind == "TEXT" and spot.before.symbol in words.DECLARATIONS - {"for", "cards", "extend"}:
            what = spot.before.text
            return (
                spot.span,
                f"this {what} needs a name",
                f'put one before the text, as in `{what} my_name "…"`',
            )
        if token.text in words.RESERVED and spot.before.symbol != token.text:
            message = f"expected a name here, but `{token.text}` is a reserved word"
            return spot.span, message, "add the missing name, or pick another"
    if spot.before.symbol == "NAME" and spot.before.text in spot.expected & words.LINKS:
        missing = "a formula" if spot.after_operand else "a name"
        return spot.before.span, f"{missing} is missing before `{spot.before.text}`", None
    if spot.before.symbol == "NAME" and ":" in spot.expected and spot.start != "value_line":
        declares = spot.start == "field_line" or spot.lead in (
            "value",
            "phase",
            "trait",
            "state",
            "effect",
            "phrase",
            "gap",
        )
        if declares and token.kind in (",", ")", "=", END, "TEXT"):
            name = shorten(spot.before.text)
            default = spot.after if token.kind == "=" else token
            guess = (
                "bool"
                if default.text in ("true", "false", "on", "off")
                else "text"
                if default.kind == "TEXT" and default is not token
                else "number"
            )
            help = f"write `{name}: {guess}`, or another type"
            if spot.start == "field_line" and all(other.kind != ":" for other in spot.line):
                help += "; a plain set of names is written `kind Name = one, two`"
            return spot.before.span, f"`{name}` needs a type", help
    return None


def _lists(spot: ErrorContext) -> Explanation | None:
    token = spot.token
    if token.text in ("descending", "desc", "reversed", "ascending", "asc") and spot.has("order"):
        help = "it always goes from low to high; write `order by -x` for high to low"
        return spot.span, f"`order by` takes no `{token.text}`", help
    if (
        token.text == "for"
        and spot.after_operand
        and "BLOCK" not in spot.expected
        and spot.near(2).text == "in"
    ):
        return spot.span, "this list needs square brackets", "write `[x for x in list]`"
    if token.text == "supposing" and spot.after_operand:
        return spot.span, "`supposing` needs round brackets", "write `(formula supposing name = value)`"
    if (token.kind == "[" and spot.before.text.lower() == "list") or (
        token.kind == "<" and "of" in spot.expected
    ):
        return spot.span, f"a type has no `{token.kind}`", "write `list of Type`"
    if (spot.before.kind == "%" and spot.near(-2).kind == "NUMBER") or (
        spot.near(-2).kind == "%" and spot.before.text in words.LINKS
    ):
        sign = spot.before if spot.before.kind == "%" else spot.near(-2)
        return (
            sign.span,
            "`%` gives a remainder, not a percentage",
            "write a decimal, such as `0.5` for a half",
        )
    if token.kind == "+" and spot.wants_operand and spot.after.kind == "NUMBER":
        return spot.span, "a number needs no `+` in front", f"write `{shorten(spot.after.text)}`"
    return None


def _plain_english(spot: ErrorContext) -> Explanation | None:
    token, before = spot.token, spot.before
    if (
        before.text in ("each", "every")
        and spot.near(-2).text in ("for", "before", "after", "finally")
        and token.kind == "NAME"
    ):
        return before.span, f"`{before.text}` isn't needed here", "leave it out"
    if token.text == "and" and spot.lead in ("expansion", "module") and "," in spot.expected:
        return spot.span, "games are listed with commas", "write `,`"
    if token.text == "where" and spot.after_operand and ")" in spot.expected:
        return (
            spot.span,
            "`where` needs a name for each item",
            "write `count(x for x in list where x.field > 1)`",
        )
    if token.text == "or" and spot.has("choose") and "from" in spot.expected:
        help = 'for yes or no, write `if seat agrees "Question?" { … }`'
        return spot.span, "a choice has a name and a list of options", help
    if (
        token.kind == "NUMBER"
        and before.kind == "NAME"
        and spot.near(-2).text in (":", "[")
        and spot.has(":")
        and spot.line[0].text == "traits"
    ):
        return (
            (before.start, token.end),
            "a rating goes in brackets",
            f"write `[{shorten(before.text)}({shorten(token.text)})]`",
        )
    return None


HABITS = (
    _plain_english,
    _decimal_comma,
    _equals,
    _abilities,
    _conditions,
    _blocks,
    _dice,
    _broken_name,
    _names,
    _lists,
)
