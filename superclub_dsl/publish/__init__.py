"""Cards, rulebooks and starter files."""
