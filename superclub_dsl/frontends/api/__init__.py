"""The Python API. Import its names from `superclub_dsl`."""
