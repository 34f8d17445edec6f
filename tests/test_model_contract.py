"""What every kind of model promises."""

from pathlib import Path

import pytest
from support import SAMPLE, jsonl, read, run, scores, srlkit

from srlkit.models.store import Models

TRAINED = {
    "knn": (["--learner", "knn", "--binary"], ["--learner", "knn", "--granularity", "pos"]),
    "perceptron": (["--learner", "perceptron"], ["--learner", "perceptron", "--granularity", "lemma"]),
    "roles only": (None, ["--granularity", "shared", "--candidates", "nodes", "--relative-clauses"]),
    "frames only": (["--binary"], None),
}
KINDS = ["bundled", "classic", *TRAINED, pytest.param("tiny_neural", marks=pytest.mark.train)]
TEXT = (SAMPLE / "corpus.txt").read_text(encoding="utf-8") + "\nHmm.\n\nPandas eat bamboo.\n"


@pytest.fixture(scope="module", params=KINDS)
def model(request, sample, tmp_path_factory):
    if request.param not in TRAINED:
        return "bundled" if request.param == "bundled" else request.getfixturevalue(request.param)
    folder = tmp_path_factory.mktemp("model")
    for command, options in zip(("train-wsd", "train-srl"), TRAINED[request.param]):
        if options:
            srlkit(command, sample / "train.jsonl", "-o", folder, *options)
    return folder


def only_where_it_serves(model, stage):
    unused = stage != "preprocess" and Models([Path(model)]).source(stage) == "the bundled model"
    return [] if unused else ["--model", model]


def test_parse_equals_the_chain_byte_for_byte(model):
    data = TEXT.encode()
    for stage in ("preprocess", "wsd", "argrec", "arglab"):
        data = srlkit(stage, *only_where_it_serves(model, stage), stdin=data).stdout_bytes
    assert data == srlkit("parse", "--model", model, stdin=TEXT).stdout_bytes


def test_a_result_does_not_depend_on_its_neighbours(model):
    records = run("preprocess", stdin=TEXT)
    together = run("parse", "--model", model, stdin=records)
    assert run("parse", "--model", model, stdin=records[::-1]) == together[::-1]
    assert run("parse", "--model", model, stdin=records[3:4]) == together[3:4]


@pytest.mark.parametrize("candidates", ["xue-palmer", "nodes", "spans"])
def test_arguments_are_well_formed(model, candidates):
    lexicon, seen = Models([Path(model)]).roles.lexicon, 0
    for record in run("parse", "--model", model, "--candidates", candidates, stdin=TEXT):
        for frame in record["frames"]:
            assert frame["target"]["text"] == " ".join(
                record["text"][s:e] for s, e in frame["target"]["spans"]
            )
            free = 0
            for argument in frame["arguments"]:
                assert argument["role"] in lexicon.frames[frame["frame"]].roles
                assert argument["text"] == record["text"][argument["start"] : argument["end"]]
                assert argument["start"] >= free
                assert 0 <= argument["score"] <= 1
                free, seen = argument["end"], seen + 1
    assert seen


def test_empty_input_gives_no_records(model):
    assert run("parse", "--model", model, stdin="") == []
    assert run("parse", "--model", model, stdin=jsonl([{"text": " ", "tokens": []}]))[0]["frames"] == []


def test_it_beats_the_baseline_on_unseen_sentences(model):
    found = scores(SAMPLE / "test.jsonl", "--model", model, "--train", SAMPLE / "train.jsonl")
    assert found["labelling"]["f1"] > found["labelling_commonest_in_training"]["f1"] + 20
    assert found["arguments_exact"]["f1"] > 50
    assert found["frames"]["f1"] > 50
    assert found["frames"]["gold"] == len(read(SAMPLE / "test.jsonl"))
