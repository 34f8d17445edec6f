"""How far a long job has come: a bar on a terminal, and a line now and then in a log."""

import sys
import time
from collections.abc import Callable

from tqdm import tqdm

_SECONDS_BETWEEN_LINES = 60


class Progress:
    def __init__(self, title: str, unit: str, total: int, report: Callable[[str], None]) -> None:
        self._bar = tqdm(desc=title, unit=f" {unit}", total=total, disable=None, delay=2, leave=False)
        self._title, self._total, self._report = title, total, report
        self._done, self._began = 0, time.monotonic()
        self._reported = self._began

    def __enter__(self) -> "Progress":
        return self

    def __exit__(self, *_: object) -> None:
        self._bar.close()

    def advance(self, count: int) -> None:
        self._bar.update(count)
        self._done, now = self._done + count, time.monotonic()
        if not sys.stderr.isatty() and now - self._reported > _SECONDS_BETWEEN_LINES:
            left = tqdm.format_interval((now - self._began) / self._done * (self._total - self._done))
            self._report(f"{self._title}: {self._done:,} of {self._total:,}, {left} left")
            self._reported = now
