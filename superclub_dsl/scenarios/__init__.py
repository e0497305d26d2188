"""Tables, and what is asked of them: one playing, the odds, totals, and better line-ups."""
