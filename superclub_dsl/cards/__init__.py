"""Card lists as grids to edit."""
