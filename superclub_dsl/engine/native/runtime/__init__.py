"""The kernel and the operations of the native engine, in the native subset of Python.

These modules are read by the translator, and only tests run them as Python. They do what `kernel` and the
stepper do, and tests/engine/test_agreement.py holds them to that.
"""
