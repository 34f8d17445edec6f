"""The guide's worked examples of section 5.3.1, with its slips corrected."""

import numpy as np
import pytest
from support import CREEPING, node_at, sentence_from

from srlkit.context import Context, with_context
from srlkit.features import catalog, senses
from srlkit.features.question import Focus, Question
from srlkit.features.sets import FeatureSet
from srlkit.records import Record

SENTENCE = sentence_from(CREEPING)
PP = "straight through the uncurtained window"


def ask(current, target, sentence=SENTENCE):
    return Question(
        Focus(sentence.phrases, (node_at(sentence, target).start,), "Perception_active"),
        node_at(sentence, current),
    )


EXAMPLES = [
    ("pt", PP, "look", "prep"),
    ("father_pt", PP, "look", "verb"),
    ("prep", PP, "look", "through"),
    ("prep", "a point", "look", "nil"),
    ("const_head", PP, "look", "through"),
    ("const_head_pos", PP, "look", "prep"),
    ("firstword", PP, "look", "straight adv"),
    ("lastword", PP, "look", "window noun"),
    ("leftsib", PP, "look", "look verb"),
    ("rightsib", PP, "look", "nil"),
    ("rightsib", "I", "look", "reach verb"),
    ("icont_node", PP, "look", "noun window"),
    ("icont_node", f"could look {PP}", "look", "verb look"),
    ("icont_node", f"I could look {PP}", "look", "verb could"),
    ("icont_node", "a point", "look", "nil"),
    ("ismaxproj", PP, "look", "true"),
    ("ismaxproj", f"look {PP}", "look", "false"),
    ("ismaxproj", SENTENCE.record.text, "look", "true"),
    ("frame", PP, "look", "Perception_active"),
    ("target", PP, "look", "look"),
    ("target_pos", PP, "look", "verb"),
    ("target_voice", PP, "look", "active"),
    ("target_voice", PP, "window", "nil"),
    ("gov_verb", PP, "window", "look"),
    ("gov_verb", PP, "look", "could"),
    ("ancestor_rule", "I", "look", "sent -> verb noun verb"),
    ("pt_path", "I#2", "look", "noun sent verb verb verb"),
    ("pt_path", f"look {PP}", "look", "verb verb"),
    ("pt_combined_path", "I#2", "look", "noun sent verb verb verb verb active"),
    ("pt_partial_path", "I#2", "look", "sent verb verb verb"),
    ("pt_gvpath", "I#2", "look", "verb verb sent noun"),
    ("path_length", "I#2", "look", "5"),
    ("relpos", "I#2", "look", "left"),
    ("relpos", PP, "look", "right"),
    ("relpos", "look", "look", "including"),
    ("worddistance", "I#2", "look", "1"),
    ("worddistance", f"look {PP}", "look", "0"),
    ("nearest_node", "I#2", "look", "false"),
    ("nearest_node", PP, "look", "true"),
]


@pytest.mark.parametrize(("name", "current", "target", "expected"), EXAMPLES)
def test_worked_example(name, current, target, expected):
    assert catalog.BUILT_IN[name].value(ask(current, target)) == expected


def test_every_feature_of_the_guide_has_an_example():
    assert {name for name, *_ in EXAMPLES} == set(catalog.GUIDE)


@pytest.mark.parametrize(
    ("tree", "voice"),
    [
        ("(VP (VBD was/be) (VP (VBN sold)))", "passive"),
        ("(VP (VBD got/get) (VP (VBN sold)))", "passive"),
        ("(VP (VBZ has/have) (VP (VBN sold)))", "active"),
        ("(VP (VBZ has/have) (VP (VBN been/be) (VP (VBN sold))))", "passive"),
        ("(VP (VBZ has/have) (VP (VP (VBN bought)) (CC and) (VP (VBN sold))))", "active"),
        ("(VP (VBZ has/have) (NP (NP (NNS cars)) (VP (VBN sold))))", "passive"),
    ],
)
def test_voice(tree, voice):
    assert ask("sold", "sold", sentence_from(tree)).focus.voice == voice


def test_sense_features():
    question = senses.ask_about(Focus(SENTENCE.phrases, (11,), context=Context(("far",), ("then", "later"))))
    assert senses.syntax(question) == ["self verb", "sibling prep"]
    assert senses.synsem(question) == ["self verb look", "sibling prep through"]
    assert senses.window(2).bag(question) == ["i", "could", "straight", "through"]
    assert senses.window(6).bag(question)[-2:] == ["window", "then"]
    assert senses.window(12).bag(question)[:2] == ["far", "creeping"]


def test_context_crosses_sentences_but_not_documents():
    records = [
        Record(doc=doc, text=text) for doc, text in [("a", "A b"), ("a", "c"), ("a", "d e f"), ("b", "g")]
    ]
    contexts = [context for _, context in with_context(records, lambda record: record, 2)]
    assert contexts == [((), ("c", "d")), (("a", "b"), ("d", "e")), (("b", "c"), ()), ((), ())]


def test_keys_are_equal_exactly_where_values_are():
    names = ("pt", "relpos", "pt+relpos", "frame")
    questions = [ask(current, "look") for current in ("I", "a point", "the uncurtained window")]
    first, second, third = FeatureSet(names).encoder().encode([questions])
    assert np.array_equal(first, second)
    assert (first == third).tolist() == [True, True, False, False, True]


def test_names_as_people_type_them():
    assert catalog.expand(["father-pt, guide"], ())[:2] == ("father_pt", "pt")
