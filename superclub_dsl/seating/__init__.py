"""Who answers a game's requests: scripts, seeds and bots, on either engine."""
