"""Clauses: their patterns, their order and conflicts, and hooks woven into phases."""
