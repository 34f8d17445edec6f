"""The matcher against a naive one, and the parser against noise."""

import random
import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import CREEPING, ROOT, sentence_from

from srlkit.errors import SrlkitError
from srlkit.features.fdl import expressions as fdl
from srlkit.features.fdl.detectors import compile_detectors
from srlkit.features.fdl.parser import parse_definitions
from srlkit.features.question import Focus, Question


def sisters(x, y):
    return x is not y and x.parent is y.parent


RELATIONS = {
    "/": lambda x, y: x.parent is y,
    "\\": lambda x, y: y.parent is x,
    "/*": lambda x, y: y in x.ancestors(),
    "\\*": lambda x, y: x in y.ancestors(),
    "|": sisters,
    "<|": lambda x, y: sisters(x, y) and x.start < y.start,
    ">|": lambda x, y: sisters(x, y) and x.start > y.start,
    "<*": lambda x, y: x.end <= y.start,
    ">*": lambda x, y: x.start >= y.end,
    "cc": lambda x, y: any(sisters(x, above) for above in (y, *y.ancestors())),
}


class Naive:
    """The definitions, applied to one node at a time."""

    def __init__(self, question):
        self.nodes = question.phrases.nodes
        self.anchors = {"current": question.node, "target": question.focus.node, "root": self.nodes[0]}

    def passes(self, node, test):
        if not isinstance(test, fdl.Comparison):
            return test is None or (all if isinstance(test, fdl.Both) else any)(
                self.passes(node, p) for p in test.parts
            )
        values = {
            "cat": [node.cat, node.label],
            "word": [node.word] if node.word else [],
            "is": [name for name, anchor in self.anchors.items() if anchor is node],
        }[test.property]
        if test.value is None:
            return bool(values) == test.negated
        return (
            any(re.fullmatch(test.value, v) if test.is_pattern else v == test.value for v in values)
            != test.negated
        )

    def operand(self, operand, bound):
        if isinstance(operand, fdl.Name):
            return [(node, bound) for node in bound.get(operand.text, [])]
        name = operand.variable and operand.variable.text
        return [(node, bound | {name: [node]}) for node in self.nodes if self.passes(node, operand.statement)]

    def matches(self, expression, bound):
        match expression:
            case fdl.Both((first, *rest)):
                for after in self.matches(first, bound):
                    yield from self.matches(fdl.Both(rest), after) if rest else [after]
            case fdl.Either(parts):
                for part in parts:
                    yield from self.matches(part, bound)
            case fdl.Not(body):
                if next(self.matches(body, bound), None) is None:
                    yield bound
            case fdl.All(variable, body):
                found = {node for after in self.matches(body, bound) for node in after.get(variable.text, [])}
                yield bound | {variable.text: [node for node in self.nodes if node in found]}
            case fdl.Relation(left, operator, right):
                for x, between in self.operand(left, bound):
                    yield from (
                        after for y, after in self.operand(right, between) if RELATIONS[operator](x, y)
                    )
            case _:
                yield from (after for _, after in self.operand(expression, bound))


def random_tree(chance, depth=3):
    if depth == 0 or (depth < 3 and chance.random() < 0.45):
        return f"({chance.choice(['NN', 'VB', 'IN'])} {chance.choice('abc')})"
    children = " ".join(random_tree(chance, depth - 1) for _ in range(chance.choice([1, 2, 2, 3])))
    return f"({chance.choice(['NP', 'VP', 'S'])} {children})"


def random_statement(chance):
    tests = [
        "cat NP",
        "cat noun",
        "cat /V./",
        "word a",
        "word nil",
        "word /[ab]/",
        "is current",
        "is target",
        "is root",
        "is nil",
    ]
    picked = [
        chance.choice(tests).replace(" ", chance.choice(["=", "=", "!="]))
        for _ in range(chance.choice([0, 1, 1, 2]))
    ]
    return chance.choice([" and ", " or "]).join(picked)


def random_expression(chance, depth):
    def operand():
        return chance.choice(["{0}", "{0}:[{1}]", "{0}:[{1}]", "[{1}]"]).format(
            chance.choice("XYZ"), random_statement(chance)
        )

    if depth == 0:
        return chance.choice([operand(), *[f"{operand()} {chance.choice(list(RELATIONS))} {operand()}"] * 3])
    first, second = (random_expression(chance, chance.randrange(depth)) for _ in range(2))
    forms = [f"({first} and {second})"] * 3 + [
        f"({first} or {second})",
        f"not({first})",
        f"all({chance.choice('XYZ')}, {first})",
    ]
    return chance.choice(forms)


@pytest.mark.parametrize("seed", range(10))
def test_the_matcher_agrees_with_a_naive_one(seed):
    chance, checked = random.Random(seed), 0
    while checked < 150:
        source = f"feature f {random_expression(chance, chance.randrange(4))}"
        try:
            (definition,) = parse_definitions("f", source)
        except SrlkitError:
            continue
        (detector,) = compile_detectors([("f", source)])
        phrases = sentence_from(random_tree(chance)).phrases
        for _ in range(3):
            question = Question(
                Focus(phrases, (chance.choice(phrases.leaves).start,)), chance.choice(phrases.nodes)
            )
            expected = next(Naive(question).matches(definition.expression, {}), None)
            search = detector._run(detector._search, question)
            assert (search is None) == (expected is None), source
            for name in "XYZ" if search else "":
                found = [
                    node for place, node in enumerate(phrases.nodes) if search.bound.get(name, 0) >> place & 1
                ]
                assert found == expected.get(name, []) == dict(detector.matched(question)).get(name, []), (
                    source
                )
        checked += 1


SOURCE = (ROOT / "configs/example.fdl").read_text()
PIECES = [
    *RELATIONS,
    *"[]()<>,.:='\"#\n {}*+?",
    "!=",
    "feature f ",
    " and ",
    " or ",
    "not(",
    "all(X,",
    "X",
    "cat",
    "is",
    "/(/",
]
EDITS = st.lists(
    st.tuples(st.integers(0, len(SOURCE)), st.integers(0, 6), st.sampled_from(PIECES) | st.text(max_size=2)),
    max_size=3,
)


def edited(edits):
    source = SOURCE
    for place, length, piece in edits:
        source = source[:place] + piece + source[place + length :]
    return source


@settings(max_examples=500)
@given(
    EDITS.map(edited)
    | st.lists(st.sampled_from(PIECES)).map(lambda pieces: "feature f " + "".join(pieces))
    | st.text()
)
def test_any_text_compiles_or_gets_a_located_error(source):
    phrases = sentence_from(CREEPING).phrases
    try:
        detectors = compile_detectors([("f.fdl", source)])
    except SrlkitError as error:
        assert re.fullmatch(r"f\.fdl:\d+:\d+: .+\n  .*\n +\^", str(error))
    else:
        with suppress(SrlkitError):
            for detector in detectors:
                assert isinstance(
                    detector.value(Question(Focus(phrases, (5,)), phrases.nodes[3])), bool | list | None
                )
