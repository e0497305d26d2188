"""Each format of card list as a grid, and back."""
