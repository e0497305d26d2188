"""What to say of a line that can't be read, and what to keep of it."""
