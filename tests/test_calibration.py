import json
import random
import zipfile

import pytest
from support import jsonl, read, run, srlkit, write

from srlkit import calibrating
from srlkit.decoding.settings import Decoding
from srlkit.evaluation.calibration import expected_calibration_error


def test_expected_calibration_error():
    outcomes = [(0.9, True)] * 5 + [(0.9, False)] * 5 + [(0.2, True)] * 2 + [(0.2, False)] * 8
    assert expected_calibration_error(outcomes) == pytest.approx(0.2)
    assert expected_calibration_error([(1.0, True), (0.0, False)]) == 0


def test_fitting_undoes_a_known_distortion():
    chance = random.Random(0)
    truths = [chance.uniform(0.5, 0.99) for _ in range(4_000)]
    rights = [chance.random() < truth for truth in truths]
    bold = [Decoding(frame_temperature=0.5).calibrated_frames([truth, 1 - truth]) for truth in truths]
    assert calibrating.fit_temperature(list(zip(bold, rights))) == pytest.approx(2, abs=0.15)
    timid = [Decoding(role_calibration=(0.5, -0.5)).calibrated_role(truth) for truth in truths]
    assert calibrating.fit_platt(list(zip(timid, rights))) == pytest.approx((2, 1), abs=0.2)


def test_training_calibrates_on_dev_and_changes_no_decision(sample, classic, here, monkeypatch):
    monkeypatch.setattr(calibrating, "ENOUGH", 20)
    dev = write("dev.jsonl", read(sample / "test.jsonl"))
    for command in ("train-wsd", "train-srl"):
        assert (
            "calibrated the scores" in srlkit(command, sample / "train.jsonl", "--dev", dev, "-o", "m").stderr
        )
    assert json.loads(zipfile.ZipFile("m/wsd.npz").read("model.json"))["decoding"]["frame-temperature"] != 1

    before, after = (
        json.loads(srlkit("eval", dev, "--model", model, "--json").stdout) for model in (classic, "m")
    )
    assert before["scores"] == after["scores"]
    assert after["calibration_error"]["roles"] < before["calibration_error"]["roles"]


def test_options_keep_parse_equal_to_the_chain():
    text, options = "She dropped the case after prices ran high.", ["--threshold", 0.7]
    framed = srlkit("wsd", "--top-frames", 2, *options, stdin=jsonl(run("preprocess", stdin=text))).stdout
    assert run("arglab", *options, stdin=run("argrec", stdin=framed)) == run(
        "parse", "--top-frames", 2, *options, stdin=text
    )
