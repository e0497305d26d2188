"""Bytes to located data, and back."""
