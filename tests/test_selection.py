"""Estimating information, and choosing features by it."""

import math
import random
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linear_sum_assignment
from support import refused, scores, srlkit, write

from srlkit.features.featlets.files import parse_featlets
from srlkit.records import spaced_tokens
from srlkit.selection.budget import slots_by_order
from srlkit.selection.duplicates import Likeness
from srlkit.selection.entropy import bub, information, plug_in
from srlkit.selection.ranking import rank
from srlkit.selection.residuals import _gain
from srlkit.selection.scoring import VARIANTS, Scores

pytestmark = pytest.mark.usefixtures("here")

TEMPLATES = [
    ("ArgHead", "LeftSibD", "Word"),
    ("ArgHead", "RightSibD", "Word"),
    ("ArgSpan", "Span1StartToEndL", "SeqMapPos", "Bag"),
    ("TargetHead", "Lemma"),
    ("Frame",),
]
SMALL = "--length", 3, "--budget", 4000, "-j", 1


@pytest.mark.parametrize(("bins", "samples"), [(200, 50), (1000, 500), (1000, 1000), (20, 15)])
@pytest.mark.parametrize("skew", [0, 0.5, 1])
def test_bub_beats_the_plug_in_estimate_on_sparse_samples(bins, samples, skew):
    weights = 1 / np.arange(1, bins + 1) ** skew
    draws = np.random.default_rng(0).multinomial(samples, weights / weights.sum(), 30)
    bub_error = np.mean([(bub(counts[counts > 0], bins) - plug_in(weights)) ** 2 for counts in draws])
    assert bub_error < np.mean([(plug_in(counts) - plug_in(weights)) ** 2 for counts in draws])


def test_information_of_known_tables():
    assert information(np.array([[5000, 0], [0, 5000]])) == pytest.approx(math.log(2), abs=1e-3)
    assert information(np.array([[3000, 1000], [6000, 2000]])) == pytest.approx(0, abs=1e-3)


def test_noise_with_many_values_gains_less_than_by_plug_in():
    counts = np.random.default_rng(0).multinomial(2000, np.full(2000, 1 / 2000)).reshape(-1, 2)
    naive = plug_in(counts.sum(0)) + plug_in(counts.sum(1)) - plug_in(counts.ravel())
    assert information(counts) < 0.2 * naive


def test_the_budget_is_shared_as_in_the_paper():
    assert [round(slots / 30_000) for slots in slots_by_order(3_000_000, 10**6, 3)] == [21, 32, 47]
    assert slots_by_order(1000, 50, 3) == [50, 380, 570]


@given(*[st.lists(st.integers(0, 4), min_size=1, max_size=3, unique=True)] * 2, st.booleans())
def test_likeness_is_the_best_matching(one, other, by_longer):
    def padded(row):
        return np.array([*row, -1, -1][:3])

    likeness = Likeness(TEMPLATES, by_longer)
    weights = np.array([[likeness.between(padded([a]), padded([b])) for b in other] for a in one])
    best = weights[linear_sum_assignment(weights, maximize=True)].sum()
    assert likeness.between(padded(one), padded(other)) == pytest.approx(
        best / (max if by_longer else min)(weights.shape)
    )


def test_ranking_weighs_entropy_and_drops_a_planted_near_duplicate():
    products = np.array([[template * VARIANTS, -1, -1] for template in range(3)])
    found = Scores(products, np.zeros(3, int), np.array([0.5, 0.49, 0.3]), np.array([6.0, 6.0, 1.0]))
    order = {
        beta: list(rank(TEMPLATES, found, beta, 9, False).products[:, 0] // VARIANTS) for beta in (0.01, 10)
    }
    assert order == {0.01: [0, 2], 10: [2, 0]}


def planted(count, seed):
    """The first word is an argument just when its tag and the target's agree. Neither says anything alone."""
    chance = random.Random(seed)
    for number in range(count):
        tags = [chance.choice("AB") for _ in range(2)]
        text, plain = spaced_tokens(["it", "goes"])
        tokens = [{"text": t.text, "start": t.start, "end": t.end, "tag": tag} for t, tag in zip(plain, tags)]
        arguments = [{"role": "Theme" if tags[0] == "A" else "Goal", "start": 0, "end": 2}] * (
            tags[0] == tags[1]
        )
        frames = [{"target": {"spans": [[3, 7]]}, "frame": "Motion", "arguments": arguments}]
        yield {
            "id": number,
            "text": text,
            "tokens": tokens,
            "tree": f"(S ({tags[0]} it) ({tags[1]} goes))",
            "frames": frames,
        }


def test_selection_finds_a_planted_product():
    write("train.jsonl", planted(400, 0))
    write("test.jsonl", planted(100, 1))
    found = {}
    for order in (1, 3):
        srlkit(
            "select-features",
            "train.jsonl",
            "-o",
            "f.featlets",
            *SMALL,
            "--size",
            1,
            "--order",
            order,
            "--beta",
            0.01,
        )
        srlkit("train-srl", "train.jsonl", "--features", "f.featlets", "--builtins", "none", "-o", "m")
        found[order] = scores("test.jsonl", "--model", "m")["arguments_unlabelled"]["f1"]
    assert found[1] < 80
    assert found[3] == 100


@pytest.mark.parametrize("order", [1, 2])
def test_products_that_were_never_scored_grow_from_the_first_hundred(sample, monkeypatch, order):
    monkeypatch.setattr("srlkit.selection.search.Search._tasks", lambda *_: ())
    found = srlkit("select-features", sample / "train.jsonl", *SMALL, "--size", 150, "--order", order).stdout
    orders = list(map(len, parse_featlets("", found)["argrec"]))
    assert (max(orders[:100]), max(orders[100:])) == (1, order)


def test_a_feature_gains_only_by_what_other_parts_of_the_corpus_teach():
    folds, doubts = np.arange(8, dtype=np.int32) // 2, np.full(8, 0.25)
    errors = np.array([0.5, 0.5, -0.5, -0.5] * 2)
    local, general = (np.array(values, np.uint16) for values in (folds + 1, folds % 2 + 1))
    assert _gain(local, folds, errors, doubts) == 0
    assert _gain(general, folds, errors, doubts) == 2


def test_scores_are_reused_and_resumed(sample):
    select = "select-features", sample / "train.jsonl", *SMALL
    first = srlkit(*select, "--size", 30).stdout
    again = srlkit(*select, "--size", 10)
    assert again.stderr.count(" 0 of them anew") == 4
    assert parse_featlets("", again.stdout) == {
        step: own[:10] for step, own in parse_featlets("", first).items()
    }
    assert srlkit(*select, "--size", 30, "--beta", 100).stdout.split("\n")[1:] != first.split("\n")[1:]
    for file in sorted(Path("featlet-scores").glob("*/[0-9a-f]*.npz"))[::2]:
        file.unlink()
    assert srlkit(*select, "--size", 30).stdout == first


def test_corpora_with_nothing_to_choose():
    assert "no data to train on" in refused("select-features", write("empty.jsonl", []))
