from pathlib import Path

import pytest
from support import CREEPING, LENAPE, ROOT, jsonl, read, refused, run, scores, sentence_from, srlkit

from srlkit.features import catalog
from srlkit.features.fdl import detectors, statements
from srlkit.features.question import Focus, Question
from srlkit.features.sets import read_sources
from srlkit.formats.jsonl import read_records
from srlkit.sentence import Sentence

pytestmark = pytest.mark.usefixtures("here")


def fdl(source, name="my.fdl"):
    Path(name).write_bytes(source.encode())
    return name


@pytest.fixture(scope="module")
def lenape():
    (record,) = run("parse", stdin=LENAPE)
    return jsonl([record | {"frames": record["frames"][:1]}])


def disagreements(file, records):
    """Where a detector differs from the built-in of its name, over every frame and node."""
    found, compiled = [], detectors.compile_detectors(read_sources([file]))
    for sentence in map(Sentence, read_records(records)):
        for frame in sentence.frames():
            focus = Focus(sentence.phrases, sentence.words_of(frame.target))
            for question in (Question(focus, node) for node in sentence.phrases.nodes):
                for detector in compiled:
                    value = detector.value(question)
                    text = (
                        " ".join(value)
                        if isinstance(value, list)
                        else {True: "true", False: "false", None: "nil"}[value]
                    )
                    if text != (expected := catalog.BUILT_IN[detector.name].value(question).strip()):
                        found.append((sentence.record.id, detector.name, text, expected))
    return found


def test_fdl_builtins_agree_with_pythons(sample):
    assert disagreements(ROOT / "configs/builtins.fdl", sample / "train.jsonl") == []
    assert disagreements(Path(fdl("feature pt X:[is = target] <X.cat>")), sample / "test.jsonl")


def test_features_prints_a_line_for_each_frame_and_node(lenape):
    source = "\ufeffFEATURE sister [is = current] | [is = target]\r\nfeature parent X:[] \\ [is = current] <X.cat>\r\n"
    lines = run("features", fdl(source), stdin=lenape)
    assert lines[0]["values"] == {"sister": False, "parent": None}
    (buyer,) = (line for line in lines if (line["node"]["start"], line["node"]["end"]) == (26, 38))
    assert (buyer["id"], buyer["frame"], buyer["node"]["cat"]) == ("stdin:1", "Commerce_sell", "prep")
    assert buyer["values"] == {"sister": True, "parent": ["verb"]}


def test_the_readable_form_shows_which_nodes_matched(lenape):
    shown = srlkit(
        "features", fdl("feature f [is = current] \\ P:[IN] <P.word>"), "--readable", stdin=lenape
    ).stdout
    assert '* f = <to>    [is = current]: PP "to the Dutch"; P: IN "to"' in shown


@pytest.mark.parametrize(
    ("source", "place", "message"),
    [
        ("feature f\n  [cat = ]", "2:10", "expected a 'quoted string', a /regular expression/ or a word"),
        ("feature f [cat = 'NP'", "1:22", "but found the end of the file"),
        ("feature f [word = 'x]", "1:19", "a quote that is never closed"),
        ("feature f [lema = x]", "1:12", "Did you mean lemma?"),
        ("feature f X:[] <X.pos>", "1:19", "expected a property"),
        ("feature f [is = curent]", "1:17", "Did you mean current?"),
        ("feature f [current]", "1:12", "is = current"),
        ("feature f [word = /(/]", "1:19", "regular expression"),
        ("feature f [word = /(a{999}){999}/]", "1:19", "counted repeats"),
        ("feature f [] / [] / []", "1:19", "do not chain"),
        ("feature f X / []", "1:11", "X is unbound"),
        ("feature f not(X:[]) <X.cat>", "1:22", "X is unbound"),
        ("feature f all(X, X:[] / Y:[]) <Y.cat>", "1:32", "Y is unbound"),
        ("feature f X:[] and X:[]", "1:20", "X is already bound"),
        ("feature f all(X, [])", "1:15", "expected all() to bind"),
        ("feature f all(X, X:[]) and X / []", "1:28", "X is a list"),
        ("feature f X:[] <X.size>", "1:17", "X is one node"),
        ("feature f []\nfeature f []", "2:9", "already has a detector f"),
        ("# nothing", "1:1", "expected a detector"),
        ("feature deep " + "not(" * 5_000 + "[]" + ")" * 5_000, "1:9", "the detector deep nests over 40"),
        ("feature wide []" + " and []" * 5_000, "1:9", "the detector wide mentions over 200"),
    ],
    ids=lambda value: value[:30],
)
@pytest.mark.parametrize(
    "command", ["features my.fdl unread.jsonl", "train-srl unread.jsonl --features my.fdl -o m"]
)
def test_errors_point_at_the_fault_before_data_is_read(command, source, place, message):
    fdl(source)
    first, _, caret = refused(*command.split()).splitlines()
    assert first.startswith(f"Error: my.fdl:{place}: ")
    assert message in first
    assert caret == " " * (int(place.split(":")[1]) + 1) + "^"


def test_the_largest_allowed_detector_runs(lenape):
    source = "feature f " + "not(" * 36 + " and ".join(f"A{n}:[] / B{n}:[]" for n in range(100)) + ")" * 36
    assert run("features", fdl(source), stdin=lenape)[0]["values"] == {"f": True}


def test_a_runaway_search_is_stopped(lenape):
    source = "feature greedy " + " and ".join(f"X{n}:[]" for n in range(12)) + " and [word = absent]"
    assert "the detector greedy was stopped: its search" in refused("features", fdl(source), stdin=lenape)


def test_a_runaway_regular_expression_is_stopped(monkeypatch):
    monkeypatch.setattr(statements, "PATTERN_SECONDS", 0.05)
    records = jsonl(run("parse", stdin=f"We sold {'a' * 60}."))
    message = refused("features", fdl("feature slow [word = /(a|aa|a?a)+[^a]/]"), stdin=records)
    assert "the detector slow was stopped: a regular expression" in message


def test_the_common_ancestor_needs_few_steps_in_a_long_sentence(monkeypatch):
    tree = CREEPING
    for _ in range(8):
        tree = f"(S {CREEPING} (SBAR {tree}))"
    phrases = sentence_from(tree).phrases
    *_, ancestor = detectors.compile_detectors(read_sources([ROOT / "configs/example.fdl"]))
    monkeypatch.setattr(detectors, "MAX_STEPS", 500)
    assert len(phrases.leaves) > 150
    for node in phrases.nodes[1:]:
        question = Question(Focus(phrases, (150,)), node)
        lowest = question.up[-1].parent if question.up[-1] is node else question.up[-1]
        assert ancestor.value(question) == [lowest.label]


def test_a_model_trains_on_detectors_alone_and_outlives_the_file(sample):
    fdl(
        "feature free [is = current] cc [is = target] or [is = target] | [is = current]\n"
        "feature kind X:[is = current] <X.tag>",
        "rec.fdl",
    )
    fdl(
        "feature side [is = current] <* [is = target]\nfeature words all(W, W:[word != nil] /* [is = current]) <W.lemma>",
        "lab.fdl",
    )
    options = [
        "--builtins",
        "none",
        "--argrec-features",
        "rec.fdl",
        "--arglab-features",
        "lab.fdl",
        "--bag",
        "words",
    ]
    srlkit("train-srl", sample / "train.jsonl", "-o", "m", *options)
    srlkit(
        "train-wsd",
        sample / "train.jsonl",
        "-o",
        "m",
        "--builtins",
        "none",
        "--features",
        fdl("feature next X:[] >| [is = target] <X.tag>"),
    )
    for file in Path().glob("*.fdl"):
        file.unlink()
    assert scores(sample / "test.jsonl", "--model", "m")["arguments_exact"]["f1"] > 60
    used = {
        (d["stage"], f.split()[0])
        for d in run("explain", "--model", "m", "--json", stdin=read(sample / "test.jsonl"))
        for f, _ in d["features"]
    }
    assert {pair for pair in used if pair[1] != "(bias)"} == {
        ("wsd", "next"),
        ("argrec", "free"),
        ("argrec", "kind"),
        ("arglab", "side"),
        ("arglab", "words"),
    }
