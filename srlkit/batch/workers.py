"""Running tasks in order: in this process, in worker processes or on a cluster."""

import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Executor, Future, wait
from typing import Any, TypeVar

from srlkit.batch.cluster import Cluster
from srlkit.errors import SrlkitError

Result = TypeVar("Result")

_TASKS_AHEAD = 3
"""For each worker. This bounds memory, and keeps workers busy while a slow task holds up the output."""
_SECONDS_BETWEEN_CHECKS = 2.0


class Workers:
    """Nothing is started until there is enough to do."""

    def __init__(self, jobs: int | None = None, scheduler: str | None = None, patience: float = 600) -> None:
        self._jobs = jobs
        self._cluster = Cluster(scheduler, patience) if scheduler else None
        self._executor: Executor | None = self._cluster
        self._checked = -_SECONDS_BETWEEN_CHECKS

    def __enter__(self) -> "Workers":
        return self

    def __exit__(self, *_: object) -> None:
        if self._executor:
            self._executor.shutdown()

    @property
    def is_serial(self) -> bool:
        """Whether the user asked for no workers. Counting the CPUs would cost a short run too much."""
        return self._cluster is None and self._jobs == 1

    @property
    def is_remote(self) -> bool:
        return self._cluster is not None

    def map(
        self, function: Callable[..., Result], tasks: Iterable[tuple[Any, ...]], few: bool = False
    ) -> Iterator[Result]:
        """With `few`, the tasks are not worth starting processes for."""
        if self._cluster is None and (few or self._capacity() == 1):
            yield from (function(*task) for task in tasks)
            return
        if self._executor is None:
            from srlkit.batch.processes import Processes

            self._executor = Processes(self._capacity())
        running: deque[Future[Result]] = deque()
        for task in tasks:
            running.append(self._executor.submit(function, *task))
            while running and (running[0].done() or len(running) >= _TASKS_AHEAD * self._capacity()):
                yield self._result(running.popleft())
        while running:
            yield self._result(running.popleft())

    def _result(self, future: Future[Result]) -> Result:
        while not wait([future], _SECONDS_BETWEEN_CHECKS).done and not future.cancelled():
            self._capacity()
        try:
            return future.result()
        except (SrlkitError, OSError):
            raise
        except (Exception, CancelledError) as error:
            if self._cluster is None:
                raise
            remedy = (
                "Check that it is up, and that its workers have this release of srlkit and enough memory."
            )
            raise SrlkitError(f"the Dask cluster failed a task: {error!r:.300}. {remedy}") from None

    def _capacity(self) -> int:
        if self._cluster and time.monotonic() - self._checked > _SECONDS_BETWEEN_CHECKS:
            self._jobs, self._checked = max(1, self._cluster.threads()), time.monotonic()
        if self._jobs is None:
            from joblib import cpu_count  # It knows of affinity masks and cgroup quotas.

            self._jobs = int(cpu_count())
        return self._jobs
