"""Text to tree, and back."""

from typing import TYPE_CHECKING

from superclub_dsl.base.lazy import exports

if TYPE_CHECKING:
    from superclub_dsl.syntax.formatter import format_text
    from superclub_dsl.syntax.lalr import LineParser
    from superclub_dsl.syntax.lexing.lexer import Lexer, Token
    from superclub_dsl.syntax.parser import parse, parse_expression, parse_statements
    from superclub_dsl.syntax.report import GiveUp, SyntaxReport
    from superclub_dsl.syntax.walking import children, walk
    from superclub_dsl.syntax.words import (
        AFTER_AN_OPERAND,
        ASSIGNMENTS,
        CLAUSES,
        CONTINUERS,
        DECLARATIONS,
        KEYWORDS,
        LIST_PARTS,
        MODIFIERS,
        OPERATORS,
        RESERVED,
        STATEMENTS,
    )
else:
    __getattr__ = exports(__name__)
