"""Text to logical lines of tokens."""
