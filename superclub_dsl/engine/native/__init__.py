"""The fast engine: a whole game, with its kernel and its bots, as one WebAssembly module.

    runtime/ and bots  --translator-->  ir  --optimiser, encoder-->  module  --hosts-->  machine
    the program form   --lowering---->

It says only that a game failed. The stepper plays that game again, and says what and where.
"""
