"""Through Stanza's real Pipeline, with models small enough to train here."""

import os
import socket
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pytest
from support import frame, process, read, refused, roles_of, run, srlkit, write

from srlkit.syntax.tree import parse_tree

pytestmark = [pytest.mark.stanza, pytest.mark.usefixtures("here")]

TRAIN, BREAD = "Der Zug kommt im Dorf an.", "Anna kauft das Brot."


@pytest.fixture(scope="module")
def models(tmp_path_factory):
    from tiny_stanza import write_models

    return write_models(tmp_path_factory.mktemp("stanza"))


@pytest.fixture
def stanza(models):
    return lambda lang="de": ["--parser", "stanza", "--lang", lang, "--stanza-dir", models]


def test_offsets_refer_to_the_users_text_and_nothing_is_downloaded(stanza, monkeypatch):
    monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("used the network"))
    text = f"\n  {BREAD} {TRAIN}\n\n{BREAD}"
    records = run("preprocess", *stanza("German"), stdin=text)
    assert [text[r["offset"] :][: len(r["text"])] for r in records] == [BREAD, TRAIN, BREAD]
    tokens = records[1]["tokens"]
    assert all(TRAIN[token["start"] : token["end"]] == token["text"] for token in tokens)
    assert [(t["text"], t.get("word"), t["lemma"]) for t in tokens[2:5]] == [
        ("kommt", None, "kommen"),
        ("im", "in", "in"),
        ("im", "dem", "der"),
    ]
    assert [token["head"] for token in tokens] == [2, 3, 0, 6, 6, 3, 3, 3]
    assert [leaf.word for leaf in parse_tree(records[1]["tree"]).leaves()][3:6] == ["in", "dem", "Dorf"]
    assert run("preprocess", *stanza(), stdin=records) == records


def test_supplied_tokens_are_kept(stanza):
    tokens = [{"text": "Anna", "start": 2, "end": 6}, {"text": "(kauft)", "start": 9, "end": 16}]
    (record,) = run("preprocess", *stanza(), stdin=[{"text": "  Anna   (kauft)", "tokens": tokens}])
    assert [{key: token[key] for key in ("text", "start", "end")} for token in record["tokens"]] == tokens
    assert parse_tree(record["tree"]).end == 2


def test_a_language_without_constituents_trains_and_parses(stanza):
    arrival = frame(TRAIN, "kommt|an", "Arriving", ("Theme", "Der Zug"), ("Goal", "im Dorf"))
    corpus = write("corpus.jsonl", [{"text": TRAIN, "frames": [arrival]}] * 5)
    srlkit("preprocess", *stanza("lv"), corpus, "-o", corpus)
    assert "tree" not in read(corpus)[0]
    for command in ("train-wsd", "train-srl"):
        srlkit(command, corpus, "-o", "m")
    (record,) = run("parse", *stanza("lv"), "--model", "m", stdin=TRAIN)
    assert record["frames"][0]["target"]["text"] == "kommt an"
    assert roles_of(record, "Arriving") == {"Theme": "Der Zug", "Goal": "im Dorf"}


def test_a_failing_sentence_costs_only_itself(stanza, monkeypatch):
    from stanza.pipeline.constituency_processor import ConstituencyProcessor

    def drop_a_tree(self, document, real=ConstituencyProcessor.process):
        assert "Zug" not in document.text, "Number of list elements must match"
        return real(self, document)

    monkeypatch.setattr(ConstituencyProcessor, "process", drop_a_tree)
    assert "1 of 3 sentences failed" in refused(
        "preprocess", *stanza(), "-o", "out", stdin=f"{BREAD} {TRAIN} {BREAD}"
    )
    assert [("error" in record, "tree" in record) for record in read("out")] == [
        (False, True),
        (True, False),
        (False, True),
    ]


def test_missing_models_name_the_command_that_gets_them(stanza):
    assert "srlkit data fetch stanza --lang de" in refused(
        "preprocess", *stanza(), "--stanza-dir", ".", stdin=BREAD
    )
    assert "lists no language 'xx'" in refused("preprocess", *stanza("xx"), stdin=BREAD)


def test_data_fetch_gets_the_models(models):
    class Mirror(SimpleHTTPRequestHandler):
        def translate_path(self, path):
            return super().translate_path("/resources.json" if path.endswith(".json") else path)

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Mirror, directory=models)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}"
        mirror = {
            "STANZA_RESOURCES_URL": url,
            "STANZA_MODEL_URL": url + "/{lang}/{filename}",
            "no_proxy": "127.0.0.1",
        }
        fetched = process(
            "data", "fetch", "stanza", "--lang", "de", "--stanza-dir", "got", env=os.environ | mirror
        )
        server.shutdown()
    assert fetched.returncode == 0, fetched.stderr
    assert Path("got/de/pretrain/tiny.pt").exists()
    assert run("preprocess", "--parser", "stanza", "--lang", "de", "--stanza-dir", "got", stdin=BREAD)[0][
        "tree"
    ]
