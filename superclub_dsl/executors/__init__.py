"""Playing the games of a job: one after another, on local workers, or on a Dask cluster."""

from typing import TYPE_CHECKING

from superclub_dsl.base.lazy import exports

if TYPE_CHECKING:
    from superclub_dsl.executors.batch_queue import BatchQueue
    from superclub_dsl.executors.execution import Executor, execute, executor_for, serially
    from superclub_dsl.executors.jobs import Job, Result
    from superclub_dsl.executors.rounds import Rounds
else:
    __getattr__ = exports(__name__)
