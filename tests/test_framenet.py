"""The real FrameNet 1.7, through the commands."""

import pytest
from support import ROOT, jsonl, read, scores, srlkit
from test_fdl_commands import disagreements

from srlkit.records import fingerprint

pytestmark = pytest.mark.corpus


@pytest.mark.parametrize(("part", "expected"), [("dev", (326, 2272, 4031)), ("test", (1354, 6728, 11343))])
def test_the_standard_split(framenet, part, expected):
    sentences = [record["frames"] for record in read(framenet / f"{part}.jsonl") if record["frames"]]
    frames = [frame for sentence in sentences for frame in sentence]
    assert (len(sentences), len(frames), sum(len(frame["arguments"]) for frame in frames)) == expected


def test_no_held_out_text_is_in_training(framenet):
    def texts(*parts):
        return {fingerprint(record["text"]) for part in parts for record in read(framenet / f"{part}.jsonl")}

    training = texts("train", "exemplars")
    assert len(training) > 170_000
    assert not training & texts("dev", "test")


def test_the_official_scorers_count_for_the_test_set(framenet):
    found = scores(framenet / "test.jsonl", framenet / "test.jsonl")["full_structure"]
    assert found["matched"] == found["predicted"] == found["gold"] == 16715.0


def test_the_bundled_model_on_dev(framenet):
    found = scores(framenet / "dev.jsonl")
    floors = {"targets": 77, "frames": 90, "arguments_weighted": 75, "end_to_end_roles": 56}
    assert {name: found[name]["f1"] for name, floor in floors.items() if found[name]["f1"] < floor} == {}


def test_feature_based_models_on_dev(framenet, here):
    annotated = [record for record in read(framenet / "train.jsonl") if record["frames"]]
    srlkit("preprocess", "-o", "train.jsonl", stdin=jsonl(annotated))
    for command in ("train-wsd", "train-srl"):
        srlkit(command, "train.jsonl", "-o", "model")
    found = scores(framenet / "dev.jsonl", "--model", "model")
    assert found["frames"]["f1"] > 87
    assert found["arguments_weighted"]["f1"] > 66


def test_fdl_builtins_agree_with_pythons_on_dev(framenet, here):
    srlkit("preprocess", framenet / "dev.jsonl", "-o", "dev.jsonl")
    assert disagreements(ROOT / "configs/builtins.fdl", here / "dev.jsonl") == []
