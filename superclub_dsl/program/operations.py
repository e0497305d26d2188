"""Every built-in operation, with all that is true of it. What it does is for each engine to say."""

from enum import Enum, Flag, auto


class Is(Flag):
    PLAIN = 0
    LAZY = auto()  # it decides for itself which of its arguments are worked out
    READING_TABLE = auto()  # so it can't be worked out before the game starts
    LOOKING_INTO_PLACE = auto()  # its first argument, which advice must be able to see
    LOOKING_AT_CARD = auto()
    READING_NAMES = auto()  # of the cards in its first argument
    GIVING_NEIGHBOURS = auto()
    PASSING_CARDS_ON = auto()  # any card that it gives is in one of its arguments
    COMPARING = auto()  # a failed `expect` shows both its sides
    FORGIVING = auto()  # it never gives none, and short of the limits fails only on an argument that is none


_ARITHMETIC = "it can't be used in arithmetic"
_ORDERING = "it is neither more nor less than anything"
_LOOKUP = "there is nothing to look up"
_AT_CARD = Is.READING_TABLE | Is.LOOKING_AT_CARD
_BY_NAME = Is.READING_TABLE | Is.READING_NAMES | Is.PASSING_CARDS_ON
_INTO_PLACE = Is.READING_TABLE | Is.LOOKING_INTO_PLACE | Is.PASSING_CARDS_ON


class Op(Enum):
    """Each has its word, what can't be done when an argument is none (if that is a mistake), and more."""

    ADD = "add", _ARITHMETIC, Is.FORGIVING
    SUBTRACT = "subtract", _ARITHMETIC, Is.FORGIVING
    MULTIPLY = "multiply", _ARITHMETIC
    DIVIDE = "divide", _ARITHMETIC
    REMAINDER = "remainder", _ARITHMETIC
    NEGATE = "negate", _ARITHMETIC, Is.FORGIVING
    ABS = "abs", _ARITHMETIC, Is.FORGIVING
    FLOOR = "floor", _ARITHMETIC, Is.FORGIVING
    CEIL = "ceil", _ARITHMETIC, Is.FORGIVING
    MIN = "min", _ORDERING, Is.FORGIVING
    MAX = "max", _ORDERING, Is.FORGIVING

    LESS = "less", _ORDERING, Is.FORGIVING | Is.COMPARING
    AT_MOST = "at_most", _ORDERING, Is.FORGIVING | Is.COMPARING
    GREATER = "greater", _ORDERING, Is.FORGIVING | Is.COMPARING
    AT_LEAST = "at_least", _ORDERING, Is.FORGIVING | Is.COMPARING
    EQUAL = "equal", None, Is.FORGIVING | Is.COMPARING
    UNEQUAL = "unequal", None, Is.FORGIVING | Is.COMPARING
    SAME_TRAIT = "same_trait", None, Is.COMPARING

    NOT = "not", "it is neither true nor false", Is.FORGIVING
    AND = "and", None, Is.LAZY
    OR = "or", None, Is.LAZY
    IF = "if", None, Is.LAZY | Is.PASSING_CARDS_ON
    MAY_HOLD = "may_hold", None, Is.LAZY  # true, too, if its argument can't be worked out
    OPENLY = "openly", None, Is.LAZY | Is.PASSING_CARDS_ON  # its argument, which may read unseen cards
    REFUSE = "refuse", None, Is.READING_TABLE  # a mistake, with that code, message and help
    ROLL = "roll", None, Is.LAZY  # the checker turns each into a statement, so no engine meets one

    TEXT = "text", None, Is.LAZY | Is.FORGIVING
    JOIN_TEXT = "join_text", "it can't be joined to text", Is.FORGIVING

    LIST = "list", None, Is.FORGIVING | Is.PASSING_CARDS_ON
    TUPLE = "tuple", None  # a trait, or something that only the engines read
    PART = "part", None
    BUT_LAST = "but_last", None
    REVERSED = "reversed", None
    COUNT = "count", None, Is.FORGIVING
    ITEM = "item", _LOOKUP, Is.PASSING_CARDS_ON
    INNER_LIST = "inner_list", _LOOKUP, Is.PASSING_CARDS_ON
    RANGE = "range", "a range can't end there"
    JOIN = "join", None, Is.PASSING_CARDS_ON
    NESTED = "nested", None, Is.PASSING_CARDS_ON  # checks the whole size of a list of lists
    WITHOUT = "without", None
    WITHOUT_TRAITS = "without_traits", None
    DISTINCT = "distinct", None, Is.PASSING_CARDS_ON
    TAKE = "take", _ARITHMETIC, Is.PASSING_CARDS_ON
    IN = "in", None, Is.COMPARING
    HAS_TRAIT = "has_trait", None, Is.COMPARING
    INDEX = "index", None
    INDEX_OF_TRAIT = "index_of_trait", None
    SUM = "sum", None
    LEAST = "least", None
    MOST = "most", None
    SOME = "some", None
    EVERY = "every", None
    BY_KEYS = "by_keys", None

    SEATS = "seats", None
    SEAT = "seat", None
    NEXT = "next", "it has no `next`"
    PREVIOUS = "previous", "it has no `previous`"
    PLACE = "place", "there is no such zone"
    CONTENTS = "contents", _LOOKUP, _INTO_PLACE
    CARD_AT = "card_at", _LOOKUP, _INTO_PLACE
    PILE = "pile", None, _BY_NAME
    PILES = "piles", None, _BY_NAME
    SIZE = "size", _LOOKUP, Is.READING_TABLE
    SLOT = "slot", "it has no `slot`", _AT_CARD
    NEIGHBOURS = "neighbours", "it has no `neighbours`", _AT_CARD | Is.GIVING_NEIGHBOURS
    LEFT_OF = "left_of", "nothing is beside it", _AT_CARD | Is.GIVING_NEIGHBOURS
    RIGHT_OF = "right_of", "nothing is beside it", _AT_CARD | Is.GIVING_NEIGHBOURS
    IN_PLAY = "in_play", "it has no traits", _AT_CARD
    IS_TYPE = "is_type", None, _AT_CARD
    OPEN_TO = "open_to", "it can't be seen or unseen", Is.READING_TABLE  # a card's zone, to a seat
    CARRIERS = "carriers", _LOOKUP, Is.READING_TABLE

    __hash__ = object.__hash__

    def __init__(self, word: str, on_none: str | None, facts: Is = Is.PLAIN) -> None:
        self.word = word
        self.on_none = on_none
        self.is_lazy = Is.LAZY in facts
        self.reads_table = Is.READING_TABLE in facts
        self.looks_into_place = Is.LOOKING_INTO_PLACE in facts
        self.looks_at_card = Is.LOOKING_AT_CARD in facts
        self.reads_names = Is.READING_NAMES in facts
        self.gives_neighbours = Is.GIVING_NEIGHBOURS in facts
        self.passes_cards_on = Is.PASSING_CARDS_ON in facts
        self.compares = Is.COMPARING in facts
        self.is_forgiving = Is.FORGIVING in facts

    @classmethod
    def called(cls, word: str) -> "Op":
        return cls[word.upper()]
