"""What templates mean, and the files that hold them."""

import re
from pathlib import Path

import pytest
from support import LENAPE, ROOT, node_at, refused, run, scores, srlkit

from srlkit.features.featlets.catalog import FEATLETS
from srlkit.features.featlets.extractor import Extractor
from srlkit.features.featlets.files import parse_featlets, parse_feature
from srlkit.features.featlets.resources import read_clusters
from srlkit.features.question import Focus, Question
from srlkit.records import Record, Token, spaced_tokens
from srlkit.sentence import Sentence

pytestmark = pytest.mark.usefixtures("here")

WORDS = [
    ("The", "the", "DT", "DET", 3, "det"),
    ("old", "old", "JJ", "ADJ", 3, "amod"),
    ("McKay", "McKay", "NNP", "PROPN", 4, "nsubj"),
    ("sold", "sell", "VBD", "VERB", 0, "root"),
    ("vans", "van", "NNS", "NOUN", 4, "obj"),
    ("to", "to", "IN", "ADP", 7, "case"),
    ("us", "we", "PRP", "PRON", 4, "obl"),
]
TREE = "(S (NP (DT The) (JJ old) (NNP McKay)) (VP (VBD sold) (NP (NNS vans)) (PP (IN to) (NP (PRP us)))))"
SET = "argrec:\n[ArgSpan, TargetSpan, CommonParentC, CategoryC, Seq9]\narglab:\n[FrameRole] * [ArgHead, DepRel, Cnt8]\n"


def question(phrase):
    text, plain = spaced_tokens(word[0] for word in WORDS)
    tokens = tuple(Token(t.text, t.start, t.end, *word[1:]) for t, word in zip(plain, WORDS))
    sentence = Sentence(Record(text=text, tokens=tokens, tree=TREE))
    return Question(Focus(sentence.phrases, (3,), "Commerce_sell"), node_at(sentence, phrase))


def values(feature, phrase="The old McKay", clusters=None):
    return Extractor([parse_feature(feature)], clusters).values(question(phrase))[0]


@pytest.mark.parametrize(
    ("feature", "phrase", "expected"),
    [
        ("[ArgHead, Word]", "The old McKay", ["McKay"]),
        ("[ArgHead, Word, Shape]", "The old McKay", ["CcCcc"]),
        ("[ArgHead, Word, LC, Prefix3]", "The old McKay", ["mck"]),
        ("[ArgHead, Word, ClosedClass]", "The old McKay", []),
        ("[ArgSpan, Span1Start, Word, ClosedClass]", "to us", ["to"]),
        ("[TargetHead, Lemma]", "vans", ["sell"]),
        ("[ArgHeadParent, Pos]", "vans", ["VBD"]),
        ("[ArgHead, LeftChildD, RightSibD, Word]", "The old McKay", ["old"]),
        ("[ArgHead, LeftChildD, Word]", "vans", []),
        ("[ArgHead, RightL, Word]", "to us", []),
        ("[ArgHead, ChildrenD, SeqMapDepRel, Bag]", "The old McKay", ["det", "amod"]),
        ("[ArgSpan, Span1StartToEndL, SeqMapPos, NGrams2]", "The old McKay", ["DT JJ", "JJ NNP"]),
        ("[ArgSpan, Span1LeftToRightL, SeqMapPos, Seq3]", "vans", []),
        ("[ArgSpan, Span1LeftToRightL, SeqMapWord, Seq5]", "vans", ["McKay sold vans to us"]),
        ("[ArgSpan, TargetSpan, Span1ToSpan2L, SeqMapWord, Bag]", "to us", ["vans"]),
        ("[ArgSpan, Span1StartToEndL, SeqLength, DasBuckets]", "The old McKay", ["3"]),
        ("[ArgHead, TargetHead, DeltaPositionL, Direction]", "The old McKay", ["-1"]),
        ("[ArgHead, TargetHead, CommonParentD, EdgeLabelD, Seq3]", "old", ["↑amod ↑nsubj"]),
        ("[ArgHead, ToRootD, PosEdgeLabelD, Seq3]", "old", ["↑NNP/amod ↑VBD/nsubj"]),
        ("[ArgHead, ToRootD, EdgeDirectionD, CompressRuns, Seq3]", "old", ["↑left+"]),
        ("[ArgSpan, Span1SubCategoryC]", "to us", ["PP→IN_NP"]),
        ("[ArgSpan, TargetSpan, CommonParentC, SeqLength]", "The old McKay", ["4"]),
        (
            "[Frame] * [ArgHead, ChildrenD, SeqMapWord, Bag]",
            "The old McKay",
            ["Commerce_sell + The", "Commerce_sell + old"],
        ),
        ("[Frame] * [ArgHead, LeftChildD, Word]", "vans", []),
    ],
)
def test_templates(feature, phrase, expected):
    assert values(feature, phrase) == expected


def test_brown_clusters():
    Path("paths").write_text("0110100111\tMcKay\t5\n")
    clusters = read_clusters(Path("paths"))
    assert values("[ArgHead, BrownClus256]", clusters=clusters) == ["01101001"]
    assert values("[ArgHead, BrownClus1000]", "vans", clusters) == []


def test_wordnet(here, monkeypatch):
    from srlkit.features.featlets import resources

    for part, line in {
        "noun": "  a licence line\nvan n 2 1 @ 2 0 04520170 08482113",
        "verb": "",
        "adj": "",
        "adv": "",
    }.items():
        Path(f"index.{part}").write_text(line)
    monkeypatch.setattr(resources, "find_corpus", lambda _: here)
    monkeypatch.setattr(
        "srlkit.features.featlets.readings.first_synsets", resources.first_synsets.__wrapped__
    )
    assert values("[ArgHead, WnSynset]", "vans") == ["04520170-n"]


def test_transforms_keep_what_training_saw_often():
    extractor = Extractor([parse_feature("[ArgHead, Word, Cnt8]")])
    extractor.count([question("vans")] * 8 + [question("old")] * 7)
    stored = Extractor([parse_feature("[ArgHead, Word, Cnt8]")], frequent=extractor.frequent)
    assert [stored.values(question(phrase))[0] for phrase in ("vans", "old", "us")] == [["vans"], [], []]


def test_a_file_as_people_type_it():
    typed = "# Mine\r\n\r\nARGREC\r\n [argspan targetspan; CommonParentC,CategoryC,Seq9]  # path\r\nArgLab :\r\n[FrameRoleArg]×[ArgHead, DepRel, Cnt8]"
    assert parse_featlets("", typed) == parse_featlets("", SET)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("[ArgHead, Wrd]", "Did you mean Word?"),
        ("[Word]", "Begin with ArgHead"),
        ("[ArgHead, ToRootD]", "outputs nothing"),
        ("[ArgHead, Bag]", "nothing to work on"),
        ("[Role] * [ArgHead, Word]", "argrec chooses no role"),
        ("ArgHead, Word", "expected templates"),
    ],
)
def test_a_faulty_line(line, cause, sample):
    Path("f.featlets").write_text(f"argrec:\n{line}\n")
    message = refused("train-srl", sample / "train.jsonl", "--features", "f.featlets", "-o", "m")
    assert "f.featlets:2" in message
    assert cause in message


def test_a_missing_resource_or_an_empty_step(sample):
    Path("f.featlets").write_text("argrec:\n[ArgHead, BrownClus]\n")
    train = "train-srl", sample / "train.jsonl", "--features", "f.featlets", "-o", "m"
    assert "Pass --clusters" in refused(*train)
    assert "no feature is chosen for arglab" in refused(*train, "--builtins", "none")


def test_a_model_keeps_its_featlets_and_explains_them(sample):
    Path("f.featlets").write_text(SET)
    parsed = run("parse", stdin=LENAPE)
    assert any("↑" in str(row["values"]) for row in run("features", "f.featlets", stdin=parsed))
    srlkit("train-srl", sample / "train.jsonl", "--features", "f.featlets", "--builtins", "none", "-o", "m")
    Path("f.featlets").unlink()
    assert scores(sample / "test.jsonl", "--model", "m")["arguments_exact"]["f1"] > 40
    assert (
        "[FrameRole] * [ArgHead, DepRel, Cnt8] = "
        in srlkit("explain", "--model", "m", sample / "test.jsonl").stdout
    )


@pytest.mark.parametrize("corpus", ["framenet", "propbank"])
def test_the_selected_sets_need_no_resource(corpus):
    features = parse_featlets("", (ROOT / "configs" / f"{corpus}.featlets").read_text(encoding="utf-8"))
    assert [len(Extractor(own).names) for own in features.values()] == [1280, 1280]
    assert "WnSynset" not in str(features)


def test_every_featlet_is_documented():
    page = (ROOT / "docs/featlets.md").read_text(encoding="utf-8")
    named = set(re.findall(r"\w+", page))
    stems = {
        re.sub(r"^SeqMap|(EdgeLabelD|EdgeDirectionD|NoEdgeD|[CD]|\d+)$", "", name) or name
        for name in FEATLETS.keys() - named
    }
    assert stems <= named | {name.rstrip("0123456789D") for name in named}
