"""Workers, shards and resuming, in real processes."""

import gzip
import os
import random
import resource
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
from support import COMMAND, SAMPLE, process, read, refused, run, srlkit, write

from srlkit.batch.run import SHORT_INPUT
from srlkit.batch.workers import Workers

pytestmark = [
    pytest.mark.usefixtures("here"),
    pytest.mark.skipif(sys.platform != "linux", reason="reads /proc"),
]

PART = Path("out.jsonl.part")


@pytest.fixture(scope="module")
def job(tmp_path_factory):
    """An input that is long enough for workers, and what one process makes of it."""
    chance, texts = random.Random(0), [record["text"] for record in read(SAMPLE / "train.jsonl")]
    documents = [{"text": " ".join(chance.sample(texts, 3)), "n": n} for n in range(SHORT_INPUT // 2)]
    path = write(tmp_path_factory.mktemp("job") / "in.jsonl", documents)
    return path, srlkit("parse", path, "-j", 1).stdout_bytes


def start(*arguments, **options):
    return subprocess.Popen(
        [*COMMAND, *map(str, arguments)], start_new_session=True, stderr=subprocess.PIPE, **options
    )


def until(condition):
    deadline = time.monotonic() + 120
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return result


def written():
    return PART.stat().st_size if PART.exists() else 0


def alive_in(session):
    found = {}
    for folder in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            state, _, _, own = (folder / "stat").read_text().rpartition(")")[2].split()[:4]
            if int(own) == session and state != "Z":
                found[int(folder.name)] = (folder / "cmdline").read_text()
    return found


def workers_of(running):
    return [pid for pid, command in alive_in(running.pid).items() if "spawn_main" in command]


def interrupted(path):
    running = start("parse", path, "-j", 1, "-o", "out.jsonl", "--resume")
    until(written)
    running.kill()
    running.communicate()


def test_workers_give_the_same_bytes(job):
    path, expected = job
    assert process("parse", path, "-j", 3).stdout == expected


def test_one_document_is_spread_and_a_killed_worker_is_replaced(job):
    Path("one.txt").write_text(" ".join(document["text"] for document in read(job[0])))
    running = start("preprocess", "one.txt", "-j", 2, "-o", "out.jsonl", "--resume")
    until(written)
    workers = workers_of(running)
    assert len(workers) == 2
    os.kill(workers[0], signal.SIGKILL)
    assert (running.communicate(timeout=120)[1], running.returncode) == (b"", 0)
    assert Path("out.jsonl").read_bytes() == srlkit("preprocess", "one.txt", "-j", 1).stdout_bytes


def test_a_task_that_kills_every_worker_ends_the_run():
    from srlkit.errors import SrlkitError

    with Workers(2) as workers, pytest.raises(SrlkitError, match="workers died"):
        list(workers.map(os._exit, [(1,)]))


def test_a_short_input_starts_no_workers(monkeypatch):
    monkeypatch.delattr("srlkit.batch.workers.Workers.map")
    assert len(run("parse", "-j", 8, stdin="One. Two.")) == 2


def test_the_default_respects_affinity():
    program = "import os; from srlkit.batch.workers import Workers; print(set(Workers().map(os.getpid, [()] * 9)) == {os.getpid()})"
    pinned = subprocess.check_output(
        [sys.executable, "-c", program],
        preexec_fn=lambda: os.sched_setaffinity(0, {min(os.sched_getaffinity(0))}),
    )
    assert pinned == b"True\n"


def test_shards_joined_in_order_are_the_whole(job):
    path, expected = job
    shards = [srlkit("parse", path, "-j", 1, "--shard", f"{number}/3").stdout_bytes for number in (1, 2, 3)]
    assert b"".join(shards) == expected
    assert min(map(len, shards)) > len(expected) / 4


def test_a_shard_never_divides_a_document():
    records = run("preprocess", stdin=[{"id": name, "text": "One. Two. Three."} for name in "abc"])
    shards = [{r["doc"] for r in run("wsd", "--shard", f"{number}/2", stdin=records)} for number in (1, 2)]
    assert sorted(name for shard in shards for name in shard) == ["a", "b", "c"]


@pytest.mark.parametrize("shard", ["0/2", "3/2", "half"])
def test_a_bad_shard(shard):
    assert "I from 1 to N" in refused("parse", "--shard", shard, status=2)


def test_twenty_kills_lose_and_repeat_nothing(job):
    path, expected = job
    chance, kills = random.Random(0), 0
    while kills < 20:
        before, running = (
            written(),
            start("parse", path, "-j", 1 + (kills % 7 == 0), "-o", "out.jsonl", "--resume"),
        )
        if kills % 4 == 3:
            time.sleep(chance.random() / 2)
        else:
            goal = before + chance.randrange(1, 9000)
            until(lambda: written() > goal or running.poll() is not None)  # noqa: B023
        running.kill()
        running.communicate()
        until(lambda: not alive_in(running.pid))  # noqa: B023
        assert not Path("out.jsonl").exists()
        kills += 1
    assert b"resuming" in process("parse", path, "-o", "out.jsonl", "--resume").stderr
    assert Path("out.jsonl").read_bytes() == expected
    assert [file.name for file in Path().iterdir()] == ["out.jsonl"]


@pytest.mark.parametrize(("stop", "how"), [(os.kill, signal.SIGTERM), (os.killpg, signal.SIGINT)])
def test_a_polite_stop(job, stop, how):
    path, expected = job
    running = start(
        "parse",
        path,
        "-j",
        2,
        "-o",
        "out.jsonl",
        "--resume",
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    until(written)
    stop(running.pid, how)
    assert b"Traceback" not in running.communicate(timeout=60)[1]
    assert running.returncode != 0
    until(lambda: not alive_in(running.pid))
    srlkit("parse", path, "-j", 1, "-o", "out.jsonl", "--resume")
    assert Path("out.jsonl").read_bytes() == expected


def test_a_full_disk(job):
    path, expected = job
    arguments = "parse", path, "-j", 1, "-o", "out.jsonl.gz", "--resume"
    failed = process(
        *arguments, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100_001, 100_001))
    )
    assert (failed.returncode, b"Traceback" in failed.stderr, Path("out.jsonl.gz").exists()) == (
        1,
        False,
        False,
    )
    assert "resuming" in srlkit(*arguments).stderr
    assert gzip.decompress(Path("out.jsonl.gz").read_bytes()) == expected


def test_a_changed_run_is_refused(job, classic):
    path = write("in.jsonl", read(job[0]))
    interrupted(path)
    arguments, kept = ("parse", path, "-o", "out.jsonl", "--resume"), PART.read_bytes()
    assert "--threshold changed" in refused(*arguments, "--threshold", 0.5)
    assert "the model changed" in refused(*arguments, "--model", classic)
    write(path, read(path)[1:])
    assert "the input changed" in refused(*arguments)
    assert PART.read_bytes() == kept


def test_a_malformed_line_stops_the_run_unless_told_to_go_on():
    Path("in.jsonl").write_text('{"text": "One."}\n{"text": oops\n{"text": "Three."}\n')
    arguments = "parse", "in.jsonl", "-o", "out.jsonl", "--resume"
    assert "in.jsonl:2" in refused(*arguments)
    assert not Path("out.jsonl").exists()
    assert "1 of 3 sentences failed" in refused(*arguments, "--keep-going")
    assert ["error" in record for record in read("out.jsonl")] == [False, True, False]


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"a", b"in.txt:1: a line of over"), (bytes(range(256)), b"in.txt:1")],
    ids=["token", "binary"],
)
def test_a_huge_token_or_a_binary_file_is_refused_in_little_memory(content, cause):
    Path("in.txt").write_bytes(content * (10**8 // len(content)))
    failed = process(
        "parse", "in.txt", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
    )
    Path("in.txt").unlink()
    assert (failed.returncode, failed.stdout) == (1, b"")
    assert cause in failed.stderr


@contextmanager
def dask(*arguments):
    running = subprocess.Popen(
        [
            sys.executable,
            "-m",
            "dask",
            *arguments,
            "--host",
            "127.0.0.1",
            "--no-dashboard",
            "--dashboard-address",
            "127.0.0.1:0",
        ],
        stderr=subprocess.DEVNULL,
    )
    try:
        yield running
    finally:
        running.kill()
        running.wait()


@pytest.mark.cluster
def test_a_dask_cluster_that_loses_a_worker(job, sample):
    from distributed import Client

    path, expected = job
    worker = "worker", "--scheduler-file", "where.json", "--nthreads", "1", "--no-nanny"
    with (
        dask("scheduler", "--port", "0", "--scheduler-file", "where.json"),
        dask(*worker) as doomed,
        dask(*worker) as last,
    ):
        with Client(scheduler_file="where.json") as client:
            client.wait_for_workers(2, timeout=120)
            address = client.scheduler.address
        running = start("parse", path, "--scheduler", address, "-o", "out.jsonl", "--resume")
        until(written)
        doomed.kill()
        assert written() < len(expected)
        assert (running.communicate(timeout=120)[1], running.returncode) == (b"", 0)
        assert Path("out.jsonl").read_bytes() == expected

        select = "select-features", sample / "train.jsonl", "--length", 3, "--budget", 3000
        assert (
            srlkit(*select, "--scheduler", address, "--scores", "a").stdout
            == srlkit(*select, "-j", 1, "--scores", "b").stdout
        )

        last.kill()
        assert "no worker" in refused("parse", path, "--scheduler", address, "--worker-wait", 1)
