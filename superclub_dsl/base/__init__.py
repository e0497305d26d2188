"""What every layer shares: diagnostics, limits, numbers and the cache."""
