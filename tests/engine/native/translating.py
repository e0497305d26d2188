"""Runs functions of two whole numbers as WebAssembly."""

import importlib.util
import sys
import textwrap
from collections import defaultdict

from superclub_dsl.engine.native import ir
from superclub_dsl.engine.native.encoder import PAGE, encode
from superclub_dsl.engine.native.hosts import instantiate
from superclub_dsl.engine.native.optimiser import optimise
from superclub_dsl.engine.native.runtime.memory import POINTER
from superclub_dsl.engine.native.translator.library import Links, Routines
from superclub_dsl.engine.native.translator.statements import translate

HEAP, SPACE, ARGUMENTS, ANY_OTHER, HEAP_START = 64, 128, 256, 512, 4096
PAGES = 64


def build(*routines, checked=True):
    """A module whose `run N` reads two arguments from memory, and leaves the result there."""
    supplied = defaultdict(lambda: ANY_OTHER, heap=HEAP, space=SPACE)
    library = Routines(Links(supplied, {}, lambda items: ANY_OTHER, checked))
    arguments = ir.Load(ir.Immediate(ARGUMENTS)), ir.Load(ir.Immediate(ARGUMENTS + 8))
    runs = {
        f"run {at}": ir.Function(
            f"run {at}", 0, [], [ir.Store(ir.Immediate(ARGUMENTS), library.call(routine, *arguments))]
        )
        for at, routine in enumerate(routines)
    }
    return optimise(runs, lambda name: runs.get(name) or translate(library, name))


def all_translated(routines, checked=True):
    names = [f"run {at}" for at in range(len(routines))]
    host = instantiate(encode(build(*routines, checked=checked), names, PAGES, PAGES))

    def caller(name):
        def call(a, b):
            words = {
                HEAP + 8: POINTER + HEAP_START,
                SPACE + 8: POINTER + PAGES * PAGE,
                ARGUMENTS: a,
                ARGUMENTS + 8: b,
            }
            for address, word in words.items():
                host.write(address, word.to_bytes(8, "little", signed=True))
            host.call(name)
            return int.from_bytes(host.read(ARGUMENTS, 8), "little", signed=True)

        return call

    return [caller(name) for name in names]


def translated(routine, checked=True):
    return all_translated([routine], checked)[0]


def written(folder, preamble, bodies):
    """A function of `a` and `b` for each body, in a module of their own."""
    functions = (
        f"def f{at}(a: int, b: int) -> int:\n{textwrap.indent(body, '    ')}"
        for at, body in enumerate(bodies)
    )
    path = folder / f"subset_{len(sys.modules)}.py"
    path.write_text("\n".join([textwrap.dedent(preamble), *functions, ""]), encoding="utf-8")
    spec = importlib.util.spec_from_file_location(path.stem, path)
    module = sys.modules[path.stem] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return [getattr(module, f"f{at}") for at in range(len(bodies))]
