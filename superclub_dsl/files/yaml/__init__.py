"""YAML to located data."""
