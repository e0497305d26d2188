"""From a choice of game, expansions and variants to rules that are ready to run."""
