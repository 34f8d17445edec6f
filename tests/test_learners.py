import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from srlkit.arrays import padded
from srlkit.keys import BIAS, SLOT_SHIFT
from srlkit.learners.bank import BankBuilder
from srlkit.learners.examples import Examples
from srlkit.learners.knn import NearestNeighbours, gain_ratios
from srlkit.learners.matrix import MatrixBuilder
from srlkit.learners.maxent import Maxent
from srlkit.learners.perceptron import Perceptron
from srlkit.vocabulary import Vocabulary

LEARNERS = [Maxent(1.0), NearestNeighbours(), Perceptron()]


def rows_of(values):
    values = np.asarray(values)
    return np.hstack(
        [np.full((len(values), 1), BIAS), values | np.arange(1, values.shape[1] + 1) << SLOT_SHIFT]
    )


def matrix_of(values):
    return MatrixBuilder([rows_of(values)]).build()


def planted(seed, classes, count=300, noise=0.0):
    """The first of five features gives the class away."""
    chance = np.random.default_rng(seed)
    values = chance.integers(0, classes * 2, (count, 5))
    labels = np.where(
        chance.random(count) < noise, chance.integers(0, classes, count), values[:, 0] % classes
    )
    return Examples(matrix_of(values), labels)


NO_DEV = planted(0, 2, count=0)


@pytest.mark.parametrize("learner", LEARNERS)
@pytest.mark.parametrize("classes", [2, 4])
def test_finds_the_telling_feature(learner, classes):
    classifier, test = learner.fit(planted(0, classes), NO_DEV), planted(1, classes)
    probabilities = classifier.probabilities(test.matrix.rows())
    assert probabilities.sum(1) == pytest.approx(1)
    assert (probabilities.argmax(1) == test.classes).mean() > 0.97
    assert classifier.evidence(test.matrix.rows()[0], test.classes[0]).argmax() == 1
    assert np.array_equal(classifier.probabilities(test.matrix.rows()[7:8])[0], probabilities[7])


@pytest.mark.parametrize("learner", LEARNERS)
def test_a_bank_answers_in_labels(learner):
    rows, classes = planted(0, 3)
    builder, nothing = BankBuilder(), (NO_DEV.matrix, classes[:0])
    builder.fit("three", learner, (rows, np.array(["a", "b", "c"])[classes]), nothing)
    builder.fit("one", learner, (rows.take(np.arange(2)), np.array(["b", "b"])), nothing)
    bank, unseen = builder.build(), rows_of([[2, 99, 99, 99, 99]])
    assert bank.get("three").probabilities(unseen, ["z", "c", "a"]).argsort().tolist() == [[0, 2, 1]]
    assert bank.get("one").probabilities(unseen, ["a", "b"]).tolist() == [[0, 1]]
    assert bank.get("other") is None


def test_gain_ratio():
    values = [[0, 0, 0, 7], [0, 1, 1, 7], [1, 0, 2, 7], [1, 1, 3, 7]]
    ratios = gain_ratios(Examples(matrix_of(values), np.array([0, 0, 1, 1])))
    assert ratios[1:] == pytest.approx([1, 0, 0.5, 0])


def test_the_perceptron_equals_the_textbook_loop():
    matrix, classes = planted(0, 3, count=60, noise=0.3)
    columns = matrix.columns.reshape(60, -1)
    weights, chance = np.zeros((columns.max() + 1, 3)), np.random.default_rng(0)
    total = np.zeros_like(weights)
    for example in np.concatenate([chance.permutation(60) for _ in range(3)]):
        guess = (weights[columns[example]].sum(0) - 0.5 * np.eye(3)[classes[example]]).argmax()
        weights[columns[example], classes[example]] += 1
        weights[columns[example], guess] -= 1
        total += weights
    *_, average = Perceptron(passes=3)._averages(matrix, classes)
    assert average == pytest.approx(total / 180)


def test_the_perceptron_keeps_the_pass_that_is_best_on_dev():
    train, dev = planted(0, 3, count=40, noise=0.5), planted(1, 3)

    def accuracy(classifier):
        return (classifier.probabilities(dev.matrix.rows()).argmax(1) == dev.classes).mean()

    each_pass = [accuracy(Perceptron(passes).fit(train, NO_DEV)) for passes in range(1, 11)]
    assert accuracy(Perceptron(10).fit(train, dev)) == max(each_pass) > each_pass[-1]


@given(st.lists(st.lists(st.integers(1, 40), unique=True, max_size=6), min_size=1, max_size=30), st.data())
def test_a_matrix_keeps_its_rows(rows, data):
    def as_lists(matrix):
        return [[key for key in row if key] for row in matrix.rows().tolist()]

    matrix = MatrixBuilder([padded(rows[:3], 0), padded(rows[3:], 0)]).build()
    chosen = data.draw(st.lists(st.integers(0, len(rows) - 1)))
    assert as_lists(matrix.take(np.array(chosen, np.intp))) == [rows[place] for place in chosen]
    even = matrix.numbered_by(Vocabulary(np.arange(2, 41, 2)))
    assert as_lists(even) == [[key for key in row if key % 2 == 0] for row in rows]
