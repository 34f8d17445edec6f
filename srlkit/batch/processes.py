"""An executor of worker processes, each with a pipe of its own.

ProcessPoolExecutor's workers share a queue. One that is killed while writing to it hangs the pool, and all
of them outlive a parent that is killed. A private pipe closes with either end, so neither can happen.
"""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any

from srlkit.errors import SrlkitError

_TRIES = 2
_ONE_THREAD = dict.fromkeys(
    ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "RAYON_NUM_THREADS"), "1"
)


class Processes(ThreadPoolExecutor):
    """Each thread starts one worker and waits on it. One that dies is replaced, and its task run again."""

    def __init__(self, count: int) -> None:
        super().__init__(count)
        self._own = threading.local()
        self._workers: list[BaseProcess] = []
        self._starting = threading.Lock()
        self._is_open = True

    def submit(self, function: Callable[..., Any], /, *arguments: Any) -> Future[Any]:  # type: ignore[override]
        return super().submit(self._call, function, arguments)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """Workers hold nothing worth saving, so they are simply killed."""
        with self._starting:
            self._is_open = False
        for worker in self._workers:
            worker.kill()
        super().shutdown(wait, cancel_futures=True)
        for worker in self._workers:
            worker.join()

    def _call(self, function: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
        for _ in range(_TRIES):
            pipe = getattr(self._own, "pipe", None) or self._start()
            try:
                pipe.send((function, arguments))
                result, error = pipe.recv()
            except (EOFError, OSError):
                self._own.pipe = None
                continue
            if error is not None:
                raise error
            return result
        raise SrlkitError(
            f"{_TRIES} workers died on one task, perhaps for lack of memory. Give more, or lower --jobs."
        )

    def _start(self) -> Connection:
        # Forking would copy the threads and models of this process in an unknown state.
        context = multiprocessing.get_context("spawn")
        with self._starting:
            if not self._is_open:
                raise SrlkitError("the run is over.")
            self._own.pipe, far_end = context.Pipe()
            worker = context.Process(target=_serve, args=(far_end,), daemon=True)
            # Ctrl-C reaches the whole group. The worker inherits this mask, and leaves the stopping to us.
            if hasattr(signal, "pthread_sigmask"):
                signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
            worker.start()
            far_end.close()
            self._workers.append(worker)
        pipe: Connection = self._own.pipe
        return pipe


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.environ.update(_ONE_THREAD)
    threading.Thread(target=_die_with_parent, daemon=True).start()
    try:
        while True:
            function, arguments = pipe.recv()
            answer: tuple[Any, Exception | None]
            try:
                answer = function(*arguments), None
            except Exception as error:
                answer = None, error
            pipe.send(answer)
    except (EOFError, OSError):
        os._exit(0)


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
