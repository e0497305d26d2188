"""Checks files as a designer wrote them: on every game that they are for, with their examples."""
