"""Situations that are laid out by hand on a screen, and kept as table files."""
