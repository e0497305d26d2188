"""Gives expressions and statements their types, and turns them into the program form."""
