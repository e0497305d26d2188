"""Help while typing, in plain spans."""
