"""Card lists in rows and columns: CSV and workbooks."""
