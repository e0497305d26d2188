"""One module for each screen. `rules.check` is the function `check` in `rules.py`."""
