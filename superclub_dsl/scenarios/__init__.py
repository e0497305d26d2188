"""Scenarios, which users call table files: one situation, played out or weighed."""
