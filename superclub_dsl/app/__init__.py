"""Every use case, with plain data in and out. The front ends import nothing else."""

from superclub_dsl.base.garbage import collect_rarely

__all__ = ["collect_rarely"]
