"""Files, streams, configs and exit codes."""

import gzip
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from support import COMMAND, LENAPE, ROOT, SAMPLE, jsonl, process, read, refused, run, srlkit

from srlkit.formats import files

PROSE = "The inn sold “quiet” rooms\nfor £40\u00a0a night.\n\nBo ate.\n"


@pytest.mark.parametrize(
    "variant",
    [
        b"\xef\xbb\xbf" + PROSE.encode(),
        PROSE.replace("\n", "\r\n"),
        PROSE.replace("\n", "\r"),
        PROSE.rstrip(),
    ],
)
def test_text_as_people_save_it(variant):
    assert run("preprocess", stdin=variant) == run("preprocess", stdin=PROSE)


def test_output_is_utf8_in_any_locale():
    environment = os.environ | {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    assert (
        process("parse", input=PROSE.encode(), env=environment).stdout
        == srlkit("parse", stdin=PROSE).stdout_bytes
    )


def test_raw_documents_keep_their_fields():
    records = run("preprocess", stdin=[{"id": 7, "text": " Bo ate. Al ran.", "year": 1999}, {"text": "Hi."}])
    assert [(r["id"], r["doc"], r["offset"], r.get("meta")) for r in records] == [
        ("7:1", "7", 1, {"year": 1999}),
        ("7:2", "7", 9, {"year": 1999}),
        ("stdin:2:1", "stdin:2", 0, None),
    ]


def test_one_per_line_and_forced_text():
    assert [r["text"] for r in run("preprocess", "--one-per-line", stdin="a. B.\n\n c\n")] == ["a. B.", "c"]
    assert run("preprocess", "--input-format", "text", stdin='{"a": 1}')[0]["text"] == '{"a": 1}'


def test_gzip_both_ways_and_in_place(here):
    Path("a.txt.gz").write_bytes(gzip.compress(LENAPE.encode()))
    srlkit("preprocess", "a.txt.gz", "-o", "a.jsonl.gz")
    srlkit("wsd", "a.jsonl.gz", "-o", "a.jsonl.gz")
    assert b"Commerce_sell" in gzip.decompress(Path("a.jsonl.gz").read_bytes())
    Path("a.txt.gz").write_bytes(Path("a.txt.gz").read_bytes()[:30])
    assert "a.txt.gz:1: damaged gzip" in refused("parse", "a.txt.gz")


def test_a_failed_run_leaves_the_output_as_it_was(here):
    before = jsonl(run("preprocess", stdin=LENAPE)) + "{broken\n"
    Path("a.jsonl").write_text(before)
    assert "a.jsonl:2:" in refused("wsd", "a.jsonl", "-o", "a.jsonl")
    assert {file.name: file.read_text() for file in here.iterdir()} == {"a.jsonl": before}


def token(text, start, end, **fields):
    return {"text": text, "start": start, "end": end, **fields}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b'{"text": "caf\xe9"}', "byte 0xe9 at column 14 is not UTF-8"),
        (b"\x00\x01", "byte 0x00"),
        (b'{"text": "a"', "one whole JSON object"),
        (b'{"text": "a", "meta": {"a": ' + b"[" * 100_000, "nested too deeply"),
        (b'[{"text": "a"}]', "a JSON array"),
        (b'{"text": "a", "x": NaN}', "null for NaN"),
        ({"body": "a"}, "there is no `text` field"),
        ({"text": 5}, "Expected `str`"),
        ({"text": "a", "schema": 2}, "Upgrade srlkit"),
        ({"text": "ab", "tokens": [token("b", 0, 1)]}, "which hold 'a'"),
        ({"text": "ab", "tokens": [token("b", 1, 2), token("a", 0, 1)]}, "in order"),
        ({"text": "a", "tokens": [token("a", 0, 1, head=5)]}, "has head 5"),
        ({"text": "a", "tokens": [token("a", 0, 1)], "tree": "(S (X a) (X b))"}, "2 words but there are 1"),
        ({"text": "a", "frames": [{"target": {"spans": [[0, 9]]}}]}, "outside the text"),
        ({"text": "a", "k": 1, "meta": {"k": 2}}, "both a field and a key"),
    ],
)
def test_bad_records_name_file_line_and_cause(here, line, cause):
    Path("in.jsonl").write_bytes(b"\n" + (line if isinstance(line, bytes) else jsonl([line]).encode()))
    message = refused("parse", "in.jsonl")
    assert "in.jsonl:2: " in message
    assert cause in message


def test_an_endless_line_is_refused(monkeypatch):
    monkeypatch.setattr(files, "MAX_LINE", 1_000)
    assert "stdin:1: a line of over 1,000" in refused("parse", stdin="x" * 5_000)


def test_missing_files_and_bad_usage():
    assert "nowhere.txt: No such file" in refused("parse", "nowhere.txt")
    assert "--targets given" in refused("wsd", "--keep-lu", status=2)
    assert "--parser stanza" in refused("parse", "--lang", "de", status=2)


@pytest.mark.parametrize("command", ["train-wsd", "train-srl", "train-neural", "eval"])
def test_without_a_corpus_a_command_says_what_to_pass(command):
    assert "pass " in refused(command, status=2)


def test_a_closed_pipe_ends_quietly(here):
    Path("long.txt").write_text(f"{LENAPE}\n" * 5_000)
    with subprocess.Popen(
        [*COMMAND, "parse", "long.txt"], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as parse:
        parse.stdout.readline()
        parse.stdout.close()
        assert (parse.stderr.read(), parse.wait()) == (b"", 0)


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [
        (["--help"], {"numpy", "msgspec", "onnxruntime"}),
        (["parse"], {"torch", "nltk", "sklearn", "scipy", "lark"}),
        (["lookup", "drop"], {"nltk", "onnxruntime"}),
    ],
)
def test_heavy_libraries_load_only_when_needed(arguments, unwanted):
    command = [sys.executable, "-X", "importtime", "-m", "srlkit", *arguments]
    log = subprocess.run(command, input=LENAPE, capture_output=True, text=True, check=True).stderr
    imported = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "click" in imported
    assert not unwanted & imported


def test_the_command_line_wins_over_the_config(here):
    Path("configs").mkdir()
    Path("configs/default.toml").write_text(
        '\ufeffskip = "tree"\n[preprocess]\none_per_line = true\noutput = "a.jsonl"'
    )
    assert "configs/default.toml" in srlkit("preprocess", stdin="A b. C d.").stderr
    (record,) = read("a.jsonl")
    assert "tree" not in record
    assert "tree" in run("preprocess", "-o", "-", "--skip", "lemmas", stdin="A b.")[0]
    Path("other.toml").write_text("")
    assert len(run("preprocess", "--config", "other.toml", stdin="Bo ate. Al ran.")) == 2


@pytest.mark.parametrize(
    ("config", "cause", "status"),
    [
        ("[parse]\ntarget = 'given'", "Did you mean targets?", 1),
        ("[prase]", "Did you mean parse?", 1),
        ("targets = given", "line 1", 1),
        ("targets = 'all'", "'all' is not one of", 2),
    ],
)
def test_config_mistakes(here, config, cause, status):
    Path("c.toml").write_text(config)
    assert cause in refused("parse", "--config", "c.toml", status=status)


def test_the_three_lines_work_in_a_fresh_checkout(here):
    shutil.copytree(ROOT / "configs", "configs")
    shutil.copytree(SAMPLE, "data/sample")
    first = srlkit("preprocess", "corpus.txt")
    assert "data/sample/corpus.txt" in first.stderr
    assert '"tree"' in first.stdout
    second = srlkit("train-srl", "--granularity", "lemma").stderr
    assert "data/sample/train.jsonl" in second
    assert "models/sample" in second
    third = srlkit("eval", "--confusion-matrix")
    assert "data/sample/test.jsonl" in third.stderr
    assert "models/sample" in third.stderr
    assert "Roles: " in third.stdout
