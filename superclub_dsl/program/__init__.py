"""The small typed form that the checker writes and the engines read."""

from typing import TYPE_CHECKING

from superclub_dsl.base.lazy import exports

if TYPE_CHECKING:
    from superclub_dsl.program.analysis import (
        always_leaves,
        called_from,
        decisions_from,
        expressions,
        free_locals,
        is_place,
        is_quiet,
        known_zone,
        modifier_parts,
        parts,
        reach,
        statement_parts,
        statements,
        value_parts,
        walk,
    )
    from superclub_dsl.program.code import (
        Apply,
        Assign,
        Branch,
        Break,
        Call,
        Carrier,
        Comprehension,
        Const,
        Create,
        Decide,
        EndGame,
        Expr,
        Field,
        Invoke,
        Local,
        Loop,
        Modifier,
        Moment,
        Move,
        Parameter,
        Pass,
        Procedure,
        Read,
        ResetCards,
        Return,
        Role,
        RollDice,
        Rule,
        Say,
        Sayable,
        Script,
        Site,
        Stmt,
        Suppose,
        Symbol,
        Trait,
        Value,
        Verb,
        Write,
        locate,
        quoted,
    )
    from superclub_dsl.program.endings import may_end_by_choice
    from superclub_dsl.program.knowledge import knowledge_of, leaks_of, speaks
    from superclub_dsl.program.knowledge.facts import Sort
    from superclub_dsl.program.knowledge.findings import Leak
    from superclub_dsl.program.model import (
        Check,
        Entity,
        Example,
        Gap,
        Granting,
        ListedCard,
        Member,
        Phrase,
        Picture,
        Pricing,
        Program,
        Saying,
        Settings,
        Zone,
    )
    from superclub_dsl.program.operations import Op
    from superclub_dsl.program.showing import (
        Plain,
        allowed_text,
        as_code,
        as_plain,
        as_setting,
        as_text,
        saying_of,
        signature,
        worded,
    )
    from superclub_dsl.program.types import (
        BOOL,
        CARD,
        NONE,
        NUMBER,
        PICTURE,
        RAW,
        SEAT,
        TEXT,
        TRAIT,
        UNKNOWN,
        Tag,
        Type,
        common,
        described,
        fits,
        innermost,
        list_depth,
        list_of,
        zone_of,
    )
else:
    __getattr__ = exports(__name__)
