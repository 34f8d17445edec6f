r"""The examples and exercises of chapter 8 of the guide. Answers follow from its table of operators.

In that table `X / Y` means that X is the child, so 8.24 and 8.30 to 8.32 do the reverse of their prose.
"""

import pytest
from support import CREEPING, node_at, sentence_from, words_under

from srlkit.errors import SrlkitError
from srlkit.features.fdl.detectors import compile_detectors, join
from srlkit.features.question import Focus, Question

WHOLE = sentence_from(CREEPING)
PHRASE = sentence_from("(VP (VBG creeping/creep) (PP (IN in) (NP (PRP$ its/it) (NN shadow))))")
STOP = sentence_from("(S (VP (VB Stop/stop)))")
FISH = sentence_from("(S (NP (NN Fish/fish)) (VP (VBZ is/be) (ADJP (JJ good))))")
SAID = sentence_from(
    "(S (NP (PRP I)) (VP (VBD said/say) (S (NP (PRP we)) (VP (VBD went/go) (NP (DT a) (NN go))))))"
)
FRUIT = sentence_from("(NP (NN apple) (NN peach) (NN grapefruit) (NNS pear))")
PP = "straight through the uncurtained window"


def detector(source):
    return compile_detectors(
        [("guide.fdl", source if source.startswith("feature") else f"feature f {source}")]
    )[0]


def ask(sentence, current=None, target=None):
    word = node_at(sentence, target).start if target else 0
    return Question(
        Focus(sentence.phrases, (word,)), node_at(sentence, current) if current else sentence.phrases.root
    )


def cases(*rows):
    return [pytest.param(*row[1:], id=row[0]) for row in rows]


ALL_OF_PHRASE = ["VP", "VBG", "PP", "IN", "NP", "PRP$", "NN"]


@pytest.mark.parametrize(
    ("description", "question", "expected"),
    cases(
        ("8.3", "[ ]", ask(PHRASE), ALL_OF_PHRASE),
        ("8.4-8.5", "[ cat = 'NN' ]", ask(PHRASE), ["NN"]),
        ("8.7", "[is = current or is = target]", ask(PHRASE, "shadow"), ["VBG", "NN"]),
        ("8.8", "[is = current or is = target]", ask(PHRASE, "in its shadow"), ["VBG", "PP"]),
        ("8.9", "[ word = 'nil' ]", ask(PHRASE), ["VP", "PP", "NP"]),
        ("8.9-lemma", "[ lemma = nil ]", ask(PHRASE), ["VP", "PP", "NP"]),
        ("8.10", "[ word != 'nil' ]", ask(PHRASE), ["VBG", "IN", "PRP$", "NN"]),
        ("ex8.1", "[cat != 'VB']", ask(PHRASE), ALL_OF_PHRASE),
        ("ex8.2", "[(cat = 'IN' or cat = 'NN') and word = 'elamosaurus']", ask(PHRASE), []),
        ("ex8.3", "[cat = 'IN' or (cat = 'NN' and word = 'elamosaurus')]", ask(PHRASE), ["IN"]),
        ("ex8.4", "[cat = 'VB' and lemma = 'creeping']", ask(PHRASE), []),
        ("ex9", "[cat = 'verb' and lemma = 'go']", ask(SAID), ["VBD"]),
        ("ex11.1", "[cat != /VB.?/ and cat != 'VP']", ask(PHRASE), ALL_OF_PHRASE[2:]),
        (
            "ex11.2",
            "[(cat != verb or lemma != go) and word != nil]",
            ask(SAID),
            ["PRP", "VBD", "PRP", "DT", "NN"],
        ),
        *(
            (f"ex{number}.{part}", description, ask(PHRASE, current), expected)
            for number, current in ((12, "its shadow"), (13, "in its shadow"))
            for part, description, expected in (
                (1, "[word = 'shadow' and is = 'current']", []),
                (2, "[is = 'target' and cat = 'VB']", []),
                ("2-simplified", "[is = 'target' and cat = 'verb']", ["VBG"]),
                (3, "[is = 'target' and cat = 'VP']", []),
                (4, "[is != current and cat = 'NN']", ["NN"]),
            )
        ),
        ("ex15", "[ is != 'nil' ]", ask(PHRASE, "its shadow"), ["VP", "VBG", "NP"]),
        ("head", "[head = 'shadow' or head = 'in']", ask(PHRASE), ["PP", "NP"]),
        ("several-is", "[is = current and is = root]", ask(PHRASE), ["VP"]),
        ("whole-value-regex", "[word = /i/ or word = /sha.*/]", ask(PHRASE), ["NN"]),
        ("and-before-or", "[IN or NN and word = its]", ask(PHRASE), ["IN"]),
    ),
)
def test_nodes_that_a_description_matches(description, question, expected):
    assert detector(f"all(X, X:{description}) <X.tag>").value(question) == expected


CURRENT, TARGET = "[ is = 'current' ]", "[ is = 'target' ]"
NOT_ONLY_VERB = "[is = target and verb] and [verb and word != nil and is != target]"
EX17_1, EX17_2 = (
    f"{CURRENT} | {TARGET} and {CURRENT} / [ cat = 'VP' ]",
    r"[ is = 'current' and cat = 'NP' ] \ [ cat = 'PP' ]",
)
BEND = sentence_from("(NP (NP (DT a) (NN bend)) (PP (IN in) (NP (PRP it))))")
EX19_1 = f"{CURRENT} cc {TARGET} or {TARGET} cc {CURRENT}"


@pytest.mark.parametrize(
    ("source", "true_of", "false_of"),
    cases(
        ("8.1-8.6", "feature contains_NN\n[ cat = 'NN' ]", ask(PHRASE), ask(STOP)),
        ("ex7.1", "[cat = 'adv']", ask(WHOLE), ask(PHRASE)),
        ("ex7.2", "[word = 'spatula']", ask(sentence_from("(NP (NN spatula))")), ask(WHOLE)),
        (
            "ex10-is-true-of-nouns-too",
            "feature no_nouns [ cat != 'NN' ]",
            ask(PHRASE),
            ask(sentence_from("(NN x)")),
        ),
        ("ex10-corrected", "not([cat = 'NN'])", ask(STOP), ask(PHRASE)),
        ("ex14", "feature mystery\n[is = 'root' and cat != 'S']", ask(PHRASE), ask(WHOLE)),
        ("8.11", "[lemma = 'fish' and cat = 'verb']", ask(sentence_from("(VP (VB fish))")), ask(FISH)),
        ("8.12", "[lemma = 'fish'] and [cat = 'verb']", ask(FISH), ask(STOP)),
        (
            "8.12-no-prefixes",
            "not([lemma = 'fish'] and [cat = 'V'])",
            ask(FISH),
            ask(sentence_from("(V fish)")),
        ),
        ("ex16.1", NOT_ONLY_VERB, ask(SAID, target="said"), ask(STOP)),
        ("ex16.2", "[is = current and cat = sent and is != root]", ask(SAID, "we went a go"), ask(SAID)),
        (
            "8.13-8.14",
            "feature contains_complement_clause\n[ cat = 'VP' ] \\ [ cat = 'S' ]",
            ask(SAID),
            ask(FISH),
        ),
        (
            "8.15",
            f"feature c_command\n{TARGET} cc {CURRENT}",
            ask(WHOLE, "window", "look"),
            ask(WHOLE, "I#2", "look"),
        ),
        (
            "precedence",
            f"{CURRENT} / [PP] and {TARGET} / [VP]",
            ask(PHRASE, "its shadow"),
            ask(PHRASE, "shadow"),
        ),
        ("ex17.1", EX17_1, ask(PHRASE, "in its shadow"), ask(PHRASE, "its shadow", "in")),
        ("ex17.2-ex18.1", EX17_2, ask(BEND), ask(BEND, "a bend")),
        ("ex18.2", rf"{CURRENT} and [ cat = 'NP' ] \ [cat = 'PP' ]", ask(BEND, "a bend"), ask(PHRASE)),
        ("ex19.1", EX19_1, ask(WHOLE, "I#2", "look"), ask(WHOLE, "shadow", "look")),
        ("ex19.2", "[is = current and word = nil]", ask(PHRASE, "its shadow"), ask(PHRASE, "shadow")),
        ("ex19.3", f"{CURRENT} /* [sent and is != root]", ask(SAID, "we"), ask(SAID, "I")),
    ),
)
def test_binary_detectors(source, true_of, false_of):
    assert (detector(source).value(true_of), detector(source).value(false_of)) == (True, False)


COMMON = r'( X:[ ] \* [ is = "current" ] and X \* [ is = "target" ] )'
Y_COMMON = r'( Y:[ ] \* [ is = "current" ] and Y \* [ is = "target" ] )'
LCA = rf"{COMMON} and not( {Y_COMMON} and Y /* X )"
BACKTRACKING = r"X: [ cat = 'NPB' ] and (X \ [ cat = 'DT' ] and X \ [ cat = 'JJ' ])"
REACHED = f"reached a point whence I could look {PP}"


@pytest.mark.parametrize(
    ("source", "question", "expected"),
    cases(
        ("8.16-8.17", "X: [ cat = 'NPB' ]", ask(WHOLE), {"X": "its shadow"}),
        ("8.18-8.22", BACKTRACKING, ask(WHOLE), {"X": "the uncurtained window"}),
        ("8.23", "X: [ ]", ask(PHRASE), {"X": "creeping in its shadow"}),
        ("8.24-8.30-as-printed", 'X: [ ] / [ is = "current" ]', ask(PHRASE, "its shadow"), {"X": "its"}),
        (
            "8.24-8.30-as-meant",
            r'X: [ ] \ [ is = "current" ]',
            ask(PHRASE, "its shadow"),
            {"X": "in its shadow"},
        ),
        ("exN", rf"X:[] \* {CURRENT}", ask(PHRASE, "its"), {"X": "creeping in its shadow"}),
        ("exN+1", rf"X:[] \* {CURRENT} and X | {TARGET}", ask(PHRASE, "its"), {"X": "in its shadow"}),
        (
            "exN+2",
            f"X:[] | {CURRENT} and Y:[] | {CURRENT} and X | Y",
            ask(FRUIT, "apple"),
            {"X": "peach", "Y": "grapefruit"},
        ),
        (
            "exN+2-may-coincide",
            f"X:[] | {CURRENT} and Y:[] | {CURRENT}",
            ask(FRUIT, "apple"),
            {"X": "peach", "Y": "peach"},
        ),
        (
            "8.25-8.26-is-too-high",
            rf"{COMMON} and ( {Y_COMMON} and Y \* X )",
            ask(WHOLE, "I#2", "look"),
            {"X": REACHED},
        ),
        ("8.27-8.28", LCA, ask(WHOLE, "I#2", "look"), {"X": f"I could look {PP}"}),
        ("8.28-is-strict", LCA, ask(WHOLE, f"look {PP}", "look"), {"X": f"could look {PP}"}),
    ),
)
def test_variables(source, question, expected):
    sentence = next(s for s in (WHOLE, PHRASE, FRUIT) if s.phrases is question.phrases)
    bound = {name: words_under(sentence, nodes[0]) for name, nodes in detector(source).matched(question)}
    assert {name: bound[name] for name in expected} == expected


BETWEEN = (
    f"all(X, X:[word != nil] and (X >* {CURRENT} and X <* {TARGET} or X <* {CURRENT} and X >* {TARGET}))"
)


@pytest.mark.parametrize(
    ("source", "question", "expected"),
    cases(
        (
            "8.29-8.31-as-printed",
            f"feature parent_cat X:[ ] / {CURRENT} < X.cat >",
            ask(PHRASE, "its shadow"),
            ["det"],
        ),
        ("8.31-no-match", f"feature parent_cat X:[ ] / {CURRENT} < X.cat >", ask(PHRASE, "shadow"), None),
        ("8.31-as-meant", rf"X:[ ] \ {CURRENT} < X.cat >", ask(PHRASE, "its shadow"), ["prep"]),
        (
            "8.32-as-printed",
            f"X:[ ] / Y:{CURRENT} < X.cat, Y.cat >",
            ask(PHRASE, "its shadow"),
            ["det", "noun"],
        ),
        (
            "8.32-as-meant",
            rf"X:[ ] \ Y:{CURRENT} < X.cat, Y.cat >",
            ask(PHRASE, "its shadow"),
            ["prep", "noun"],
        ),
        (
            "8.33",
            f"Y:{CURRENT} < Y.cat, Y.word, Y.lemma >",
            ask(PHRASE, "creeping"),
            ["verb", "creeping", "creep"],
        ),
        ("8.33-on-a-phrase", f"Y:{CURRENT} < Y.cat, Y.word, Y.lemma >", ask(PHRASE), ["verb", "nil", "nil"]),
        ("8.34", "X:[ word != 'nil' ] < X.word >", ask(PHRASE), ["creeping"]),
        ("8.35", "ALL(X, X:[ word != 'nil' ]) < X.word >", ask(PHRASE), ["creeping", "in", "its", "shadow"]),
        (
            "8.36",
            rf"X:{CURRENT} and all(Y, Y:[ ] \* X) < X.cat, Y.cat >",
            ask(PHRASE, "its"),
            ["det", "verb", "prep", "noun"],
        ),
        ("8.36-empty", rf"X:{CURRENT} and all(Y, Y:[ ] \* X) < X.cat, Y.cat >", ask(PHRASE), ["verb"]),
        ("list-ex1", f"all(X, X:[] / {CURRENT}) <X.word>", ask(PHRASE, "in its shadow"), ["in", "nil"]),
        (
            "list-ex2",
            f"C:{CURRENT} and all(X, X:[] / C) <C.cat, X.cat>",
            ask(PHRASE),
            ["verb", "verb", "prep"],
        ),
        ("list-ex3", f"{BETWEEN} <X.word>", ask(WHOLE, "a point", "look"), ["whence", "I", "could"]),
        (
            "list-ex3-after",
            f"{BETWEEN} <X.word>",
            ask(WHOLE, "the uncurtained window", "look"),
            ["straight", "through"],
        ),
        ("8.37", "all(X, X:[ word != 'nil' ]) < X.count >", ask(WHOLE), ["17"]),
        ("size-ex1", f"all(X, X:[] / {CURRENT}) <X.size>", ask(WHOLE), ["3"]),
        ("size-ex2", f"{BETWEEN} <X.size>", ask(WHOLE, "I#2", "look"), ["1"]),
        ("size-counts-nodes", r"all(X, X:[NP] \ Y:[]) <X.size>", ask(PHRASE), ["1"]),
        ("8.38", 'X:[NN] and Y:[NNS] < X.word, "&", Y.word >', ask(FRUIT), ["apple", "&", "pear"]),
        (
            "8.38-list",
            'all(X, X:[NN]) and Y:[NNS] < X.word, "&", Y.word >',
            ask(FRUIT),
            ["apple", "peach", "grapefruit", "&", "pear"],
        ),
        ("other-branch", "X:[JJ] or Y:[NN] <X.word, Y.word> # a comment", ask(PHRASE), ["nil", "shadow"]),
    ),
)
def test_return_vectors(source, question, expected):
    assert detector(source).value(question) == expected


@pytest.mark.parametrize(
    "source",
    cases(
        ("ex8.3", "[cat = 'IN' or (cat = 'NN and word = 'elamosaurus')]"),
        ("8.27-8.28", rf"{COMMON} and not( ( [ {Y_COMMON[1:]} and Y /* X )"),
        ("apostrophe", "[word = 'Bob's']"),
    ),
)
def test_the_guides_misprints_are_syntax_errors(source):
    with pytest.raises(SrlkitError, match=r"guide.fdl:1:\d+: expected"):
        detector(source)


def test_nil_is_undefined_and_a_regex_finds_the_word():
    question = ask(sentence_from("(NP (NN nil) (POS 's))"))
    assert detector("all(X, X:[word = 'nil']) and all(Y, Y:[word = /nil/]) <X.tag, Y.tag>").value(
        question
    ) == ["NP", "NN"]
    assert detector('[word = "\'s"]').value(question)


def test_different_vectors_join_differently():
    values = [["a b"], ["a", "b"], ["a\\", "b"], [], [""], ["", ""], ["nil"], None, ["(no match)"]]
    assert len(set(map(join, values))) == len(values)
