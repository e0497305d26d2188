"""The workshop's local server, and the listener for guests."""
