"""Each decoder against exhaustive enumeration."""

from itertools import combinations, product
from math import prod

import numpy as np
import pytest

from srlkit.decoding.arborescence import best_heads
from srlkit.decoding.spans import best_disjoint, best_nested, span_marginals

SEEDS = range(40)


def overlap(a, b):
    return a[0] < b[1] and b[0] < a[1]


def cross(a, b):
    return a[0] < b[0] < a[1] < b[1] or b[0] < a[0] < b[1] < a[1]


def legal_sets(spans, clash):
    subsets = (subset for size in range(len(spans) + 1) for subset in combinations(spans, size))
    return [subset for subset in subsets if not any(clash(a, b) for a, b in combinations(subset, 2))]


def random_gains(seed, length=6, count=10):
    chance, spans = np.random.default_rng(seed), list(combinations(range(length + 1), 2))
    return {spans[place]: chance.random() for place in chance.permutation(len(spans))[:count]}


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(("decode", "clash"), [(best_disjoint, overlap), (best_nested, cross)])
def test_best_spans(decode, clash, seed):
    gains = random_gains(seed)
    assert decode(gains) == sorted(
        max(legal_sets(gains, clash), key=lambda spans: sum(map(gains.get, spans)))
    )


@pytest.mark.parametrize("seed", range(10))
def test_span_marginals(seed):
    weights = {span: np.exp(30 * gain - 15) for span, gain in random_gains(seed).items()}
    table = np.zeros((1, 7, 7))
    for span, weight in weights.items():
        table[0][span] = weight
    sets = {spans: prod(map(weights.get, spans)) for spans in legal_sets(weights, overlap)}
    found = span_marginals(table)[0]
    for span in weights:
        assert found[span] == pytest.approx(sum(w for s, w in sets.items() if span in s) / sum(sets.values()))


def is_tree(heads):
    def reaches_root(word):
        for _ in heads:
            word = word and heads[word - 1]
        return word == 0

    return heads.count(0) == 1 and all(map(reaches_root, range(1, len(heads) + 1)))


@pytest.mark.parametrize("seed", SEEDS)
def test_best_heads(seed):
    length = 1 + seed % 5
    scores = np.random.default_rng(seed).normal(size=(length, length + 1))
    trees = filter(is_tree, product(range(length + 1), repeat=length))
    assert tuple(best_heads(scores)) == max(trees, key=lambda heads: scores[range(length), heads].sum())


def test_a_whole_window_of_noise_gives_a_tree():
    assert is_tree(best_heads(np.random.default_rng(0).normal(size=(254, 255))))
