"""Editing a workbook in place. A library that loads and saves it whole drops charts, pictures and results."""
