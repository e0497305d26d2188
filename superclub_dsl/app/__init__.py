"""Every use case, with plain data in and out. The front ends import nothing else."""
