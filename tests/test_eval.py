import csv
import json
from pathlib import Path

import pytest
from lxml import etree
from support import SAMPLE, frame, refused, scores, srlkit, write

from srlkit.evaluation.counts import Counts
from srlkit.evaluation.significance import paired_bootstrap

pytestmark = pytest.mark.usefixtures("here")

TEXT = "Ann sold the old car today and walked up hill down dale"
SELLER, GOODS, TIME = ("Seller", "Ann"), ("Goods", "the old car"), ("Time", "today")
PATHS = ("Path", "up hill"), ("Path", "dale")


def sale(*roles, name="Commerce_sell"):
    return frame(TEXT, "sold", name, *roles)


def counts(metric, gold, predicted, **fields):
    write("gold.jsonl", [{"id": "1", "text": TEXT, "frames": gold, **fields}])
    write("predicted.jsonl", [{"id": "1", "text": TEXT, "frames": predicted}])
    found = scores("gold.jsonl", "predicted.jsonl")[metric]
    return found["matched"], found["predicted"], found["gold"]


@pytest.mark.parametrize(
    ("metric", "gold", "predicted", "expected"),
    [
        ("arguments_weighted", [sale(SELLER, GOODS, TIME)], [sale(SELLER, TIME)], (1.5, 1.5, 2.5)),
        ("arguments_exact", [sale(SELLER, GOODS, TIME)], [sale(SELLER, TIME)], (2, 2, 3)),
        ("full_structure", [sale(SELLER, GOODS, TIME)], [sale(SELLER, TIME)], (2.5, 2.5, 3.5)),
        ("arguments_weighted", [sale(GOODS)], [sale(("Goods", "old car"))], (0, 1, 1)),
        ("arguments_weighted", [sale(GOODS)], [sale(("Goods", "the"), ("Goods", "old car"))], (1, 1, 1)),
        ("arguments_weighted", [sale(GOODS, ("Goods", "dale"))], [sale(GOODS)], (0, 1, 1)),
        ("arguments_exact", [sale(GOODS, ("Goods", "dale"))], [sale(GOODS)], (1, 1, 2)),
        ("arguments_weighted", [sale(*PATHS, name="Motion")], [sale(PATHS[0], name="Motion")], (1, 1, 2)),
        ("arguments_unlabelled", [sale(SELLER)], [sale(("Buyer", "Ann"))], (1, 1, 1)),
        ("full_structure", [sale(TIME)], [sale(TIME, name="Giving")], (0, 1.5, 1.5)),
        ("end_to_end_roles", [sale(TIME)], [sale(TIME, name="Giving")], (1, 1, 1)),
        ("frames", [sale(name="Giving"), sale()], [sale()], (1, 1, 1)),
        (
            "targets",
            [frame(TEXT, "walked up", "Motion")],
            [frame(TEXT, "walked|up", "Motion"), sale()],
            (1, 2, 1),
        ),
        ("targets", [frame(TEXT, "walked up", "Motion")], [frame(TEXT, "walked", "Motion")], (0, 1, 1)),
        ("targets", [], [sale()], (0, 1, 0)),
        ("arguments_exact", [sale() | {"arguments": None}], [sale(SELLER)], (0, 0, 0)),
    ],
)
def test_counts(metric, gold, predicted, expected):
    assert counts(metric, gold, predicted) == expected


def test_other_targets_of_a_partial_record_are_not_mistakes():
    assert counts("frames", [sale()], [sale(), frame(TEXT, "car", "Vehicle")], partial=True) == (1, 1, 1)


def test_scores_are_signed():
    counts("frames", [sale(SELLER)], [sale()])
    signature = scores("gold.jsonl", "predicted.jsonl", "--given", "targets")["full_structure"]["signature"]
    assert {"split:gold", "given:targets", "weighting:semeval07", "version:0.1.0"} <= set(
        signature.split("|")
    )
    assert "Signature:" in srlkit("eval", "gold.jsonl", "predicted.jsonl").stdout


@pytest.mark.parametrize(
    ("predicted", "cause"),
    [
        ([{"id": "2", "text": TEXT}], "gold.jsonl:1: sentence 1 is missing"),
        ([{"id": "1", "text": "Other"}], "has another text"),
        ([{"id": "1", "text": TEXT}] * 2, "predicted.jsonl:2: id 1 is also on line 1"),
    ],
)
def test_sentences_are_joined_by_id(predicted, cause):
    write("gold.jsonl", [{"id": "1", "text": TEXT, "frames": [sale()]}])
    assert cause in refused("eval", "gold.jsonl", write("predicted.jsonl", predicted))


def test_syntax_metrics():
    def record(tree, *words):
        spans = [("Go", 0, 2), ("up", 3, 5), (".", 5, 6)]
        names = ("text", "start", "end", "upos", "head", "deprel")
        return [
            {
                "id": 1,
                "text": "Go up.",
                "tree": tree,
                "tokens": [dict(zip(names, s + w)) for s, w in zip(spans, words)],
            }
        ]

    root = ("VERB", 0, "root")
    write(
        "g",
        record(
            "(S (VP (VB Go) (PRT (RP up))) (. .))", root, ("ADP", 1, "compound:prt"), ("PUNCT", 1, "punct")
        ),
    )
    write(
        "p",
        record("(NP (VP (VB Go) (ADVP (RB up) (. .))))", root, ("ADV", 1, "compound"), ("PUNCT", 2, "punct")),
    )
    found = {name: (score["matched"], score["gold"]) for name, score in scores("g", "p").items()}
    assert found == {"upos": (2, 3), "uas": (2, 3), "las": (2, 3), "las_subtypes": (1, 3), "brackets": (2, 3)}


def test_precision_recall_and_f():
    found = Counts(matched=6, predicted=8, gold=12)
    assert (found.precision, found.recall, found.f1) == (0.75, 0.5, 0.6)
    assert found.recall < found.f(2) < found.f1 < found.f(0.5)
    assert (Counts().precision, Counts().recall, Counts().f1) == (0, 0, 0)


SENSES = ["Motion", "Becoming", "Being_named", "Compatibility"]
TABLE_7_2 = [[60, 9, 3, 2], [5, 3, 2, 1], [0, 0, 0, 0], [3, 1, 2, 9]]


def write_senses(pairs):
    for side, name in enumerate(("predicted", "gold")):
        write(
            name,
            [
                {"id": n, "text": "go", "frames": [frame("go", "go", pair[side], lu="go.v")]}
                for n, pair in enumerate(pairs)
            ],
        )


@pytest.fixture
def table_7_2():
    write_senses(
        [(p, g) for p, row in zip(SENSES, TABLE_7_2) for g, count in zip(SENSES, row) for _ in range(count)]
    )


def test_the_guides_confusion_matrix(table_7_2):
    write("train", [{"text": "go", "frames": [frame("go", "go", "Becoming", lu="go.v")]}])
    report = json.loads(
        srlkit(
            "eval", "gold", "predicted", "--lemma", "go", "--by", "frame", "--train", "train", "--json"
        ).stdout
    )
    accuracy = {
        name: score["recall"] for name, score in report["scores"].items() if name.startswith("frames")
    }
    assert accuracy == {"frames": 72, "frames_commonest_in_gold": 68, "frames_commonest_in_training": 13}
    assert [report["by_frame"]["Motion"][count] for count in ("matched", "predicted", "gold")] == [60, 74, 68]
    lines = [
        line.split() for line in srlkit("eval", "gold", "predicted", "--confusion-matrix").stdout.splitlines()
    ]
    assert ["(1)", "Motion", "60", "9", "2", "3"] in lines


def test_hundreds_of_labels_are_listed_worst_first():
    write_senses([(f"F{n}", f"F{n + 1}") for n in range(300)] + [("Rare", "Worst")] * 9)
    lines = (
        srlkit("eval", "gold", "predicted", "--confusion-matrix", "--top", 3)
        .stdout.partition("Frames: ")[2]
        .splitlines()
    )
    assert lines[2].split() == ["Rare", "Worst", "9", "100%"]
    assert len(lines) < 10
    assert "Predicted \\ gold" in srlkit("eval", "gold", "predicted", "--frame", "worst").stdout
    assert "Near names: Worst" in refused("eval", "gold", "predicted", "--frame", "Worstt")


def test_labels_stay_text_in_every_view():
    write_senses([("=1+1", "<b>&\x1b[31m")])
    shown = srlkit(
        "eval", "gold", "predicted", "--confusion-matrix", "--csv", "m.csv", "--heat-map", "m.svg"
    ).stdout_bytes
    assert b"\x1b" not in shown
    assert list(csv.reader(Path("m.csv").read_text().splitlines()))[1] == [
        "frames",
        "'=1+1",
        "<b>&\x1b[31m",
        "1",
    ]
    assert "<b>&␛[31m" in etree.parse("m.svg").getroot().itertext()


def test_role_confusions_include_missed_and_spurious_spans():
    counts("frames", [sale(SELLER, GOODS)], [sale(("Buyer", "Ann"), TIME)])
    report = json.loads(
        srlkit("eval", "gold.jsonl", "predicted.jsonl", "--confusion-matrix", "--json").stdout
    )
    cells = {(cell["predicted"], cell["gold"]) for cell in report["confusion"]["roles"]["cells"]}
    assert cells == {("Buyer", "Seller"), ("(none)", "Goods"), ("Time", "(none)")}


def test_the_bootstrap_tells_a_real_difference_from_luck():
    def system(right):
        return [Counts(float(n in right), 1, 1) for n in range(200)]

    real = paired_bootstrap(system(range(160)), system(range(10, 130)))
    luck = paired_bootstrap(system(range(160)), system(range(20, 178)))
    assert (real.difference, luck.difference) == (20, 1)
    assert real.p < 0.01 < 0.3 < luck.p
    assert luck.low < 0 < real.low < 20 < real.high


def test_comparing_files_and_models(table_7_2, classic):
    files = json.loads(srlkit("eval", "gold", "gold", "--compare", "predicted", "--json").stdout)[
        "comparison"
    ]
    assert files["frames"]["difference"] == 28
    models = json.loads(srlkit("eval", SAMPLE / "test.jsonl", "--compare", classic, "--json").stdout)
    assert (
        models["comparison"]["labelling"]["second"]
        == scores(SAMPLE / "test.jsonl", "--model", classic)["labelling"]["f1"]
    )


def test_pruned_arguments_are_misses():
    write("gold", [{"text": TEXT, "frames": [sale(SELLER, ("Goods", "Ann sold the"))]}])
    pruned, whole = (scores("gold", "--candidates", kind)["candidates"] for kind in ("xue-palmer", "spans"))
    assert (pruned["recall"], whole["recall"]) == (50, 100)
