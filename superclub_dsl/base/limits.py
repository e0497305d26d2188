"""The bounds that keep any input quick to refuse."""

FILE_BYTES = 2_000_000
CARDS = 20_000
NESTING = 100
CALL_DEPTH = 100
LIST_LENGTH = 100_000
TEXT_LENGTH = 100_000
DICE = 1_000
NUMBER = 10**12
STEPS = 1_000_000
SEATS = 26
SLOTS = 1_000
UNKNOWN_NAMES_SHOWN = 100
RIVAL_CLAUSES = 500  # `set` on one value, or `instead of` on one phase
# Formulas go through lists without taking steps, so they draw on a budget of their own.
ITEMS_PER_STEP = 5
READING_COST = 3  # of a value that is more than a few words long, in items
FREE_TEXT = 256  # characters that a text may have before making it costs items
ADVICE_BUDGETS = 100  # how many of those budgets the bots' advice may use up in one game
HEAP_BYTES = 512 << 20  # for the lists of one game between bots
BULK = 16  # a built-in goes through this many items for the price of one
