"""People at a terminal: showing them the game, and taking their answers."""
