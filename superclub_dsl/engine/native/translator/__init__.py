"""Turns the native subset of Python into `ir`. Anything outside the subset is refused with its line."""
