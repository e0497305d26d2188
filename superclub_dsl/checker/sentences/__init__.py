"""Cards written as they are printed: a cell's words, matched against declared sentences."""
