"""Untyped cells to typed values: card lists, and chosen variants."""
