import random

import pytest
from support import CREEPING, node_at, sentence_from, words_under

from srlkit.errors import RecordError
from srlkit.records import Record, Token, spaced_tokens
from srlkit.sentence import Sentence
from srlkit.syntax.projection import project
from srlkit.syntax.repair import correct
from srlkit.syntax.tree import parse_tree, write_tree


def from_dependencies(words):
    """Each word is written form/UPOS/head/relation."""
    rows = [word.split("/") for word in words.split()]
    text, plain = spaced_tokens(row[0] for row in rows)
    tokens = [
        Token(t.text, t.start, t.end, upos=u, head=int(h), deprel=d) for t, (_, u, h, d) in zip(plain, rows)
    ]
    return Sentence(Record(text=text, tokens=tuple(tokens)))


def outline(node):
    return node.word or f"({node.label} {' '.join(map(outline, node.children))})"


def candidates(sentence, kind, *target):
    words = [token.text for token in sentence.tokens]
    spans = sentence.candidates(kind, tuple(map(words.index, target)))
    return {" ".join(words[start:end]) for start, end in spans}


def test_brackets_and_spaces_in_tokens_survive():
    tokens = [Token("(", 0, 1, tag="-LRB-"), Token("a b", 1, 4, tag="NN"), Token(":)", 4, 6, tag="NFP")]
    brackets = [(0, 3, "S"), (0, 3, "NP"), (1, 2, "NP")]
    assert parse_tree(write_tree(brackets, tokens)).brackets() == brackets


@pytest.mark.parametrize(
    "text", ["", "(S (NN a)", "(S (NN a)))", "(S (NN a) b)", "(S ())", "(NN a) (NN b)", "a"]
)
def test_malformed_trees_are_refused(text):
    with pytest.raises(RecordError, match="malformed tree"):
        parse_tree(text)


def test_the_guides_simplified_tags():
    categories = "verb prep det noun noun verb det noun adv noun verb verb adv prep det adj noun"
    assert [leaf.cat for leaf in sentence_from(CREEPING).phrases.leaves] == categories.split()


@pytest.mark.parametrize(
    ("tree", "category", "head"),
    [
        (CREEPING, "sent", "reached"),
        ("(NP (DT the) (NN garden) (NN wall))", "noun", "wall"),
        ("(NP (NP (DT a) (NN bend)) (PP (IN in) (NP (DT the) (NN road))))", "noun", "bend"),
        ("(PP (RB straight) (IN through) (NP (PRP it)))", "prep", "through"),
        ("(VP (MD could) (VP (VB look)))", "verb", "could"),
        ("(SBAR (IN because) (S (NP (PRP it)) (VP (VBD rained))))", "sent", "rained"),
        ("(ADJP (RB really) (JJ bright))", "adj", "bright"),
        ("(ROOT (INTJ (UH oh)) (S (VP (VB stop))))", "top", "stop"),
    ],
)
def test_heads(tree, category, head):
    sentence = sentence_from(tree)
    assert (sentence.phrases.root.cat, sentence.tokens[sentence.phrases.root.head].text) == (category, head)


def test_xue_palmer_offers_sisters_and_prunes_other_phrases():
    found = candidates(sentence_from(CREEPING), "xue-palmer", "Creeping")
    rest = "reached a point whence I could look straight through the uncurtained window"
    assert found == {"Creeping", "in its shadow", "in", "its shadow", "I", rest}


def test_xue_palmer_stops_at_a_conjunction():
    tree = "(S (NP (NNP Ann)) (VP (VP (VBD sang) (NP (NNS hymns))) (CC and) (VP (VBD danced))))"
    assert candidates(sentence_from(tree), "xue-palmer", "sang") == {"sang", "hymns", "Ann"}


def test_hermanns_spans_and_gapped_targets():
    noun = sentence_from("(NP (DT the) (JJ big) (NN oil) (NN price) (NN rise))")
    assert {"the big", "price rise", "oil"} <= candidates(noun, "xue-palmer", "oil")
    verb = sentence_from("(VP (VBD gave) (NP (PRP it)) (PRT (RP up)))")
    assert candidates(verb, "xue-palmer", "gave", "up") == {"gave", "it", "up"}


def test_each_kind_of_candidate_offers_more():
    sentence = sentence_from(CREEPING)
    assert candidates(sentence, "xue-palmer", "look") < candidates(sentence, "nodes", "look")
    assert len(sentence.candidates("spans", (11,))) == 17 * 18 / 2


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (
            "She/PRON/4/nsubj has/AUX/4/aux been/AUX/4/aux sleeping/VERB/0/root in/ADP/7/case the/DET/7/det barn/NOUN/4/obl ./PUNCT/4/punct",
            "(S (NP She) (VP has (VP been (VP sleeping (PP in (NP the barn))))) .)",
        ),
        (
            "cats/NOUN/0/root and/CCONJ/3/cc dogs/NOUN/1/conj",
            "(NP (NP cats) and (NP dogs))",
        ),
        (
            "say/VERB/0/root that/SCONJ/5/mark it/PRON/5/nsubj is/AUX/5/cop red/ADJ/1/ccomp",
            "(S (VP say (SBAR that (S (NP it) (VP is (ADJP red))))))",
        ),
        (
            "a/DET/2/det man/NOUN/3/nsubj came/VERB/0/root from/ADP/5/case Leeds/PROPN/2/nmod",
            "(S (NP a man) (VP came (PP from (NP Leeds))))",
        ),
    ],
)
def test_projection(words, expected):
    assert outline(from_dependencies(words).tree) == expected


@pytest.mark.parametrize("seed", range(200))
def test_any_dependency_tree_projects_to_nested_phrases(seed):
    chance = random.Random(seed)
    order = chance.sample(range(1, 10), 9)
    heads = {word: chance.choice([0, *order[:place]]) for place, word in enumerate(order)}
    kinds, relations = (
        ["NOUN", "VERB", "ADJ", "ADP"],
        ["nsubj", "obj", "aux", "case", "conj", "cc", "nmod", "punct"],
    )
    sentence = from_dependencies(
        " ".join(f"w/{chance.choice(kinds)}/{heads[w]}/{chance.choice(relations)}" for w in range(1, 10))
    )
    assert sorted(sentence.tree.brackets()) == sorted(project(sentence.tokens))
    assert len(sentence.phrases.leaves) == 9


def test_a_cycle_is_named():
    with pytest.raises(RecordError, match="tokens 1, 2 form a cycle"):
        _ = from_dependencies("a/NOUN/2/dep b/NOUN/1/dep").tree


MUSICAL = "(S (NP (DT this) (JJ delightful) (NN musical) (MD will)) (VP (VB please) (NP (PRP you))))"
RELATIVE = "(S (NP (NP (DT the) (NN man)) (SBAR (WHNP (WP who)) (S (VP (VBD came))))) (VP (VBD left)))"


@pytest.mark.parametrize(
    ("tree", "target", "roles", "relative_clauses", "expected"),
    [
        (MUSICAL, 4, {(0, 3): "A"}, False, {(0, 4): "A"}),
        (MUSICAL, 4, {(0, 2): "A", (2, 4): "A"}, False, {(0, 4): "A"}),
        (MUSICAL, 4, {(1, 3): "A"}, False, {(1, 2): "A", (2, 3): "A"}),
        (MUSICAL, 3, {(0, 3): "A"}, False, {(0, 1): "A", (1, 2): "A", (2, 3): "A"}),
        (MUSICAL, 4, {(0, 3): "A", (3, 4): "B"}, False, {(0, 1): "A", (1, 2): "A", (2, 3): "A", (3, 4): "B"}),
        (RELATIVE, 4, {(0, 2): "A"}, False, {(0, 2): "A"}),
        (RELATIVE, 4, {(0, 2): "A"}, True, {(0, 4): "A"}),
        (RELATIVE, 3, {(0, 2): "A"}, True, {(0, 2): "A"}),
    ],
)
def test_data_correction(tree, target, roles, relative_clauses, expected):
    assert correct(sentence_from(tree).phrases, roles, (target,), relative_clauses) == expected


def test_a_span_that_is_no_node_gets_a_stand_in():
    sentence = sentence_from(CREEPING)
    node = sentence.phrases.at((14, 16))
    assert (words_under(sentence, node), node.cat) == ("the uncurtained", "span")
    assert node.parent is node_at(sentence, "the uncurtained window")
