"""What is known of a procedure before it is written: its frame, and whether it can pause or end the game."""

from superclub_dsl.engine.native.ir import WORD, Get, Load
from superclub_dsl.program import Procedure, code, statements

FRAME = Get(0)
"""The first parameter of every function that has a frame."""

RESUME_AT = Load(FRAME)
ASKED = 4  # a decision's seat, options, zones and counts


class FrameLayout:
    """A procedure's locals are in memory, so that a pause, a fork and the collector all find them.

    A loop keeps its items and its place among them, and a decision what it asks, past the named locals.
    """

    def __init__(self, procedure: Procedure) -> None:
        body = list(statements(procedure.body))
        keys = [getattr(each, name, None) for each in body for name in ("key", "ended_key")]
        own = dict.fromkeys([*range(len(procedure.parameters)), *(key for key in keys if key is not None)])
        self.offsets = {key: WORD * at for at, key in enumerate(own, 1)}
        self.size = WORD * (len(own) + 1)
        self._extras: dict[int, int] = {}
        for each in body:
            if isinstance(each, code.Loop) and each.items:
                self._extras[id(each)], self.size = self.size, self.size + 2 * WORD
        self._asked = self.size
        self.size += ASKED * WORD * any(isinstance(each, code.Decide) for each in body)

    def local(self, key: int) -> Load:
        return Load(FRAME, self.offsets[key])

    def loop(self, loop: code.Loop) -> tuple[Load, Load]:
        return Load(FRAME, self._extras[id(loop)]), Load(FRAME, self._extras[id(loop)] + WORD)

    def asked(self) -> list[Load]:
        return [Load(FRAME, self._asked + WORD * at) for at in range(ASKED)]


class CallGraph:
    """The procedures that one can come to."""

    def __init__(self, entry: Procedure) -> None:
        self.frames = {entry: FrameLayout(entry)}
        self.decisions: dict[int, tuple[code.Decide, FrameLayout]] = {}
        self._callers: dict[Procedure, list[Procedure]] = {}
        deciding, ending, waiting = [], [], [entry]
        self.is_secretive = self.has_chance = False
        self.whiles: list[code.Site] = []  # as they are written
        for procedure in waiting:
            for each in statements(procedure.body):
                if isinstance(each, code.Invoke):
                    self._callers.setdefault(each.procedure, []).append(procedure)
                    if each.procedure not in self.frames:
                        self.frames[each.procedure] = FrameLayout(each.procedure)
                        waiting.append(each.procedure)
                elif isinstance(each, code.Decide):
                    self.decisions[each.number] = each, self.frames[procedure]
                    deciding.append(procedure)
                elif isinstance(each, code.EndGame):
                    ending.append(procedure)
                self.has_chance |= isinstance(each, code.RollDice | code.ShufflePlace | code.Decide)
                self.is_secretive |= isinstance(each, code.Loop) and each.secretly
        self.pausing, self.ending = self._with_callers(deciding), self._with_callers(ending)

    def _with_callers(self, waiting: list[Procedure]) -> set[Procedure]:
        found: set[Procedure] = set()
        for procedure in waiting:
            if procedure not in found:
                found.add(procedure)
                waiting += self._callers.get(procedure, ())
        return found


def function_name(procedure: Procedure) -> str:
    return f"{procedure.role} {procedure.name}#{procedure.number}"
