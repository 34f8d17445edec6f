"""What each stage reads, replaces and leaves alone."""

import pytest
from support import LENAPE, frame, jsonl, refused, roles_of, run


@pytest.fixture
def parsed():
    return run("parse", stdin=LENAPE)[0]


def test_each_stage_adds_its_own_layer():
    (record,) = run("preprocess", stdin=LENAPE)
    assert "frames" not in record
    (record,) = run("wsd", stdin=[record])
    assert "arguments" not in record["frames"][0]
    (record,) = run("argrec", stdin=[record])
    assert record["frames"][0]["arguments"][0].keys() == {"text", "start", "end", "span_score"}


def test_rerunning_a_stage_clears_what_depends_on_it(parsed):
    assert run("preprocess", stdin=[parsed]) == run("arglab", stdin=[parsed]) == [parsed]
    assert all("arguments" not in found for found in run("wsd", stdin=[parsed])[0]["frames"])
    assert all("role" not in a for f in run("argrec", stdin=[parsed])[0]["frames"] for a in f["arguments"])


def test_hand_edits_take_effect(parsed):
    parsed["frames"] = [parsed["frames"][0] | {"frame": "Giving", "arguments": [{"start": 4, "end": 10}]}]
    assert roles_of(run("arglab", stdin=[parsed])[0], "Giving") == {"Donor": "Lenape"}
    parsed["tree"] = "(S " + " ".join(f"(X {token['text']})" for token in parsed["tokens"]) + ")"
    spans = run("argrec", "--candidates", "nodes", stdin=[parsed])[0]["frames"][0]["arguments"]
    assert spans
    assert all(" " not in span["text"] for span in spans)


def test_dependencies_stand_in_for_a_missing_tree(parsed):
    del parsed["tree"]
    (record,) = run("arglab", stdin=run("argrec", "--candidates", "xue-palmer", stdin=[parsed]))
    assert roles_of(record, "Commerce_sell")["Buyer"] == "to the Dutch"


def test_supplied_annotation_is_kept_unless_forced():
    tokens = [
        {"text": "New York", "start": 1, "end": 9, "lemma": "NYC"},
        {"text": "grew", "start": 11, "end": 15},
    ]
    record = {"text": " New York  grew. Really.", "tokens": tokens, "frames": []}
    (kept,) = run("preprocess", stdin=[record])
    assert [(t["text"], t["lemma"]) for t in kept["tokens"]] == [("New York", "NYC"), ("grew", "grow")]
    assert (kept["text"], kept["frames"], kept["predicted"]) == (
        record["text"],
        [],
        ["tags", "dependencies", "tree"],
    )
    assert run("preprocess", "--force", "lemmas", stdin=[record])[0]["tokens"][0]["lemma"] != "NYC"


def test_a_models_annotation_is_redone_unless_skipped(parsed):
    parsed["tokens"][2]["lemma"] = "edited"
    assert run("preprocess", stdin=[parsed])[0]["tokens"][2]["lemma"] == "sell"
    assert run("preprocess", "--skip", "lemmas", stdin=[parsed]) == [parsed]
    (bare,) = run("preprocess", "--skip", "tree", "--skip", "dependencies", stdin=LENAPE)
    assert "tree" not in bare
    assert "head" not in bare["tokens"][0]


def test_truncation_is_flagged_and_loses_no_token():
    long, short = run("parse", "--max-tokens", 4, stdin=f"{LENAPE} Bo ate.")
    assert (long["truncated"], "truncated" in short) == (4, False)
    assert ["tag" in token for token in long["tokens"]] == [True] * 4 + [False] * 6


@pytest.mark.parametrize(
    ("stage", "line", "remedy"),
    [
        ("wsd", "Plain prose.\n", "srlkit preprocess"),
        ("arglab", "Plain prose.\n", "srlkit preprocess"),
        ("wsd", jsonl([{"text": "Raw."}]), "srlkit preprocess"),
        ("argrec", jsonl([{"text": "a", "tokens": [{"text": "a", "start": 0, "end": 1}]}]), "srlkit wsd"),
    ],
)
def test_stages_out_of_order_name_the_command_to_run(here, stage, line, remedy):
    (here / "in.txt").write_text("\n" + line)
    message = refused(stage, "in.txt")
    assert "in.txt:2:" in message
    assert remedy in message


def test_arglab_needs_spans():
    assert "srlkit argrec" in refused(
        "arglab", stdin=jsonl(run("wsd", stdin=run("preprocess", stdin=LENAPE)))
    )


def test_a_mistyped_frame_gets_a_suggestion(parsed):
    parsed["frames"] = [frame(LENAPE, "sold", "commerce_sel")]
    assert "Did you mean Commerce_sell?" in refused("argrec", stdin=jsonl([parsed]))
