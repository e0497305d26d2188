"""The search for an arrangement. It is in the native subset of Python, so both engines run this code."""
