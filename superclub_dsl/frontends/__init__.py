"""The ways in. Each is thin, and imports only `app`."""
