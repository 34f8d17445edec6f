"""The bundled model on ordinary and awkward English."""

import pytest
from support import LENAPE, frame, jsonl, read, refused, roles_of, run, srlkit

from srlkit import Record, load
from srlkit.errors import InputError, RecordError
from srlkit.formats.inputs import Located
from srlkit.models.folder import BUNDLED
from srlkit.models.neural.graphs import Graphs
from srlkit.running import run_stages
from srlkit.syntax.tree import parse_tree


def targets(record):
    return {found["target"]["text"]: found for found in record["frames"]}


def test_who_did_what_to_whom():
    (record,) = run("parse", stdin=LENAPE)
    expected = {"Seller": "The Lenape", "Goods": "Manhattan", "Buyer": "to the Dutch", "Time": "in 1626"}
    assert roles_of(record, "Commerce_sell") == expected
    sold = {"text": "sold", "start": 11, "end": 15, "lemma": "sell", "tag": "VBD", "upos": "VERB"}
    assert record["tokens"][2] == sold | {"head": 0, "deprel": "root"}
    assert {(0, 2, "NP"), (2, 9, "VP"), (4, 7, "PP"), (0, 10, "S")} <= set(
        parse_tree(record["tree"]).brackets()
    )


def test_the_model_is_small():
    assert sum(file.stat().st_size for file in BUNDLED.iterdir()) <= 50_000_000


def test_parse_encodes_each_sentence_once(monkeypatch):
    calls, real = [], Graphs.run
    monkeypatch.setattr(
        Graphs, "run", lambda self, name, *inputs: calls.append(name) or real(self, name, *inputs)
    )
    run("parse", stdin="Ann bought a map and sold a tent. Bo ate lunch.")
    assert (calls.count("encoder"), calls.count("arguments")) == (2, 2)


def test_sentences_done_together_are_encoded_once_and_come_out_as_they_do_alone(monkeypatch):
    texts = [f"Ann sold {number} maps." for number in range(40)]
    texts[20] = "Bo ate figs and " * 200 + "left."
    calls, real = [], Graphs.run
    monkeypatch.setattr(
        Graphs, "run", lambda self, name, *inputs: calls.append(name) or real(self, name, *inputs)
    )
    parser = load()
    alone, passes = list(parser.stream(iter(texts))), calls.count("encoder")
    assert list(parser.stream(texts)) == alone
    assert calls.count("encoder") == 2 * passes


def test_the_first_fault_is_raised_after_the_sentences_before_it():
    def failing_on(text):
        def stage(record, _):
            if record.text == text:
                raise RecordError(f"{text} is bad")
            return record

        return stage

    inputs = [Located("in", line, Record(text=text)) for line, text in enumerate("abcd", 1)]
    for order in ("bc", "cb"):
        results = run_stages(list(map(failing_on, order)), inputs, read_ahead=True)
        assert next(results).text == "a"
        with pytest.raises(InputError, match="in:2: b is bad"):
            next(results)


def test_repeated_phrases_have_their_own_offsets():
    (record,) = run("parse", stdin="The cook sold the cook a pan.")
    sale = targets(record)["sold"]["arguments"]
    assert [(a["role"], a["start"]) for a in sale] == [("Seller", 0), ("Buyer", 14), ("Goods", 23)]


@pytest.mark.parametrize(
    ("text", "target", "spans"),
    [
        ("He gave up smoking.", "gave up", [[3, 10]]),
        ("She gave her job up in May.", "gave up", [[4, 8], [17, 19]]),
        ("They put the fire out.", "put out", [[5, 8], [18, 21]]),
        ("The pilot took off at dawn.", "took off", [[10, 18]]),
    ],
)
def test_particle_verbs_are_one_target(text, target, spans):
    assert targets(run("parse", stdin=text)[0])[target]["target"]["spans"] == spans


@pytest.mark.parametrize("finder", ["model", "lexicon"])
def test_have_and_get_are_targets_even_if_tagged_as_auxiliaries(finder):
    (record,) = run("preprocess", stdin="We have a boat and will get new sails.")
    for token in record["tokens"]:
        token["upos"] = token["upos"].replace("VERB", "AUX")
    assert {"have", "get"} <= targets(run("wsd", "--targets", finder, stdin=[record])[0]).keys()


def test_frameless_and_duplicate_sentences_are_kept():
    records = run("parse", stdin="Bo ate a fig.\nUh!\nBo ate a fig.\n")
    assert [(r["id"], r["offset"], bool(r["frames"])) for r in records] == [
        ("stdin:1", 0, True),
        ("stdin:2", 14, False),
        ("stdin:3", 18, True),
    ]


@pytest.mark.parametrize(
    "goods", ["½ a 🥝 and 寿司", "z9" * 2_000, "\u200b \u00ad [SEP] figs", "(two) ((figs"]
)
def test_strange_tokens_keep_their_text(goods):
    text = f"A naïve grocer sold {goods} to a tourist for €5."
    (record,) = run("parse", stdin=text)
    assert record["text"] == text
    assert "".join(text[t["start"] : t["end"]] for t in record["tokens"]) == "".join(text.split())
    assert roles_of(record, "Commerce_sell")["Seller"] == "A naïve grocer"
    assert parse_tree(record["tree"]).end == len(record["tokens"])


def test_quote_style_does_not_change_the_analysis():
    texts = [
        "“I don’t sell boats,” he said.",
        '"I don\'t sell boats," he said.',
        "`` I do n't sell boats , '' he said .",
    ]
    analyses = [
        [(f["frame"], f["score"], [a["score"] for a in f["arguments"]]) for f in r["frames"]]
        for r in run("parse", "--one-per-line", stdin="\n".join(texts))
    ]
    assert analyses[0] == analyses[1] == analyses[2] != []


@pytest.mark.parametrize("candidates", ["spans", "xue-palmer"])
def test_a_sentence_longer_than_the_window_is_parsed_to_its_end(candidates):
    text = "The wind blew over the hills, and " * 150 + "the farmer sold a horse to his neighbour."
    (record,) = run("parse", "--candidates", candidates, stdin=text)
    assert roles_of(record, "Commerce_sell")["Goods"] == "a horse"
    assert [token["head"] for token in record["tokens"]].count(0) == 1
    assert parse_tree(record["tree"]).end == len(record["tokens"]) > 1_000


def test_a_sentence_past_the_limit_costs_only_itself(here):
    message = refused("parse", "--one-per-line", "-o", "out.jsonl", stdin=f"{'a ' * 20_001}\n{LENAPE}")
    failed, parsed = read("out.jsonl")
    assert "1 of 2 sentences failed" in message
    assert "over the limit" in failed["error"]
    assert parsed["frames"]
    assert srlkit("wsd", stdin=jsonl([failed]), status=1).stdout.count('"error"') == 1


def test_given_targets_and_lexical_units():
    text = "They zorbed the bank."
    record = {"text": text, "frames": [frame(text, "zorbed", None), frame(text, "bank", None, lu="sell.v")]}
    unknown, bank = run("parse", "--targets", "given", stdin=[record])[0]["frames"]
    assert unknown["frame"]
    assert unknown["lu"].startswith("zorb")
    assert bank["lu"] == "bank.n"
    assert run("parse", "--targets", "given", "--keep-lu", stdin=[record])[0]["frames"][1]["lu"] == "sell.v"
