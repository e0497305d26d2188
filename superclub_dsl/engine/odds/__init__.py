"""Exact odds: a third way to run a program, which follows every roll, shuffle and choice at once."""
