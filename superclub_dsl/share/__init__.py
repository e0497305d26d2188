"""`share`: the workshop and some rules as one file, which runs in a browser. See web/README.md."""
