"""Many games between bots: simulation, comparison, sweeps and worth."""
