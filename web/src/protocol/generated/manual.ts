// Generated from the Python's annotations. To update it, run .venv/bin/python web/generate_types.py

export const LONG: string[] = [];
