"""A Dask cluster as an executor."""

import time
from collections.abc import Callable
from concurrent.futures import Executor, Future
from typing import Any

from srlkit.errors import SrlkitError

_CONNECT_SECONDS = 30


class Cluster(Executor):
    """The scheduler gives a dead worker's tasks to another."""

    def __init__(self, address: str, patience: float) -> None:
        try:
            from distributed import Client
        except ModuleNotFoundError:
            raise SrlkitError(
                '--scheduler needs Dask. In the checkout, run: pip install ".[cluster]"'
            ) from None
        self._address, self._patience = address, patience
        try:
            self._client = Client(address, timeout=min(patience, _CONNECT_SECONDS), set_as_default=False)
        except (OSError, ValueError, TypeError) as error:
            raise SrlkitError(
                f"no Dask scheduler answers at {address}: {error}. Check the address."
            ) from None
        self._executor = self._client.get_executor(pure=False)
        self._last_staffed = time.monotonic()

    def submit(self, function: Callable[..., Any], /, *arguments: Any) -> Future[Any]:  # type: ignore[override]
        future: Future[Any] = self._executor.submit(function, *arguments)
        return future

    def threads(self) -> int:
        """How many tasks can run at once now. Asking is also how a dead cluster is noticed."""
        try:
            if self._client.status != "running":
                raise OSError("the connection closed")
            count = sum(self._client.nthreads().values())
        except (OSError, RuntimeError, AttributeError) as error:
            raise SrlkitError(
                f"lost the Dask scheduler at {self._address}: {error}. Start it again."
            ) from None
        if count:
            self._last_staffed = time.monotonic()
        elif time.monotonic() - self._last_staffed > self._patience:
            raise SrlkitError(
                f"the cluster has had no worker for {self._patience:g} s. Start some, or raise --worker-wait."
            )
        return int(count)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._client.close()
