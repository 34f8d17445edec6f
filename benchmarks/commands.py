"""Running srlkit commands under a stopwatch."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

SRLKIT = [str(Path(sys.executable).with_name("srlkit"))]
CONFIGS = Path(__file__).resolve().parent.parent / "configs"


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    """The peak resident memory of the largest process."""


def timed(*commands: list[object], output: Path | None = None) -> Cost:
    """Run the commands as a pipe, start-up included, where no default config is found."""
    with tempfile.TemporaryDirectory() as empty, (output or Path(os.devnull)).open("wb") as sink:
        log = Path(empty, "log")
        began, processes = time.perf_counter(), []
        with log.open("wb") as messages:
            for command in commands:
                source = processes[-1].stdout if processes else subprocess.DEVNULL
                target = sink if command is commands[-1] else subprocess.PIPE
                arguments = [*SRLKIT, *map(str, command)]
                processes.append(
                    subprocess.Popen(arguments, stdin=source, stdout=target, stderr=messages, cwd=empty)
                )
                if len(processes) > 1:
                    source.close()
        endings = [os.wait4(process.pid, 0) for process in processes]
        seconds = time.perf_counter() - began
        if any(status for _, status, _ in endings):
            sys.exit(f"{commands} failed:\n{log.read_text()}")
    per_megabyte = 1e6 if sys.platform == "darwin" else 1e6 / 1024
    return Cost(seconds, max(usage.ru_maxrss for *_, usage in endings) / per_megabyte)


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def print_heading(*cells: str) -> None:
    print()
    print_row(*cells)
    print_row("---", *["---:"] * (len(cells) - 1))
