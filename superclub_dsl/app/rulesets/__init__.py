"""Finding, loading and checking rules."""
