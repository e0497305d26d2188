"""The workshop's local server."""
