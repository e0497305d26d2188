"""The engine that defines what a program means. It stops at every die, shuffle and decision."""
