"""The workshop's protocol, with no transport: JSON in and out, on one folder. See web/README.md."""
