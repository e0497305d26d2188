"""Playing the games of a job: one after another, on local workers, or on a Dask cluster."""
