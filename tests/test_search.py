import json

import pytest
from support import LENAPE, frame, jsonl, refused, run, srlkit

JAGUARS, PANDAS, GIANT, BOUGHT = (
    "Jaguars eat pandas.",
    "Pandas eat bamboo.",
    "The leopard ate a giant panda.",
    "The Dutch bought a ship.",
)


@pytest.fixture(scope="module")
def parsed():
    return srlkit(
        "parse", stdin=" ".join([JAGUARS, PANDAS, GIANT, LENAPE, BOUGHT, "The Dutch sold tulips."])
    ).stdout


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("--frame Ingestion --role Ingestibles=panda", [JAGUARS, GIANT]),
        ("--frame ingestion --role INGESTOR=Pandas", [PANDAS]),
        ("--role *=panda", [JAGUARS, PANDAS, GIANT]),
        ("--role Ingestibles=panda --role Ingestor=jaguar", [JAGUARS]),
        ("--target eat --role Ingestibles=bamboo", [PANDAS]),
        ("--target ate --target buy.v", [GIANT, BOUGHT]),
        ("--frame Commerce_sell --role Time", [LENAPE]),
        ("--frame Commerce_buy --role Buyer=Dutch", [BOUGHT]),
        ("--frame Commerce_buy --role Buyer=Dutch --related", [LENAPE, BOUGHT]),
        ("--frame Getting --role Recipient=Dutch --related", [BOUGHT]),
        ("--frame Commerce_buy --role Time=1626 --related", [LENAPE]),
        ("--frame Ingestion --role Ingestibles=tofu", []),
    ],
)
def test_search(parsed, options, expected):
    assert [record["text"] for record in run("search", *options.split(), stdin=parsed)] == expected


def test_several_words_and_unchanged_lines(parsed):
    assert (
        srlkit("search", "--role", "Ingestibles=giant panda", stdin=f"\n{parsed}").stdout
        == parsed.splitlines(True)[2]
    )


def test_counting_fillers(parsed):
    assert srlkit(
        "search", "--frame", "Ingestion", "--count", "Ingestibles", stdin=parsed
    ).stdout.split() == ["2", "panda", "1", "bamboo"]


def test_gold_records_without_tokens_and_with_frames_of_their_own():
    record = {"text": "Bo baked rye", "frames": [frame("Bo baked rye", "baked", "Oven", ("Baked", "rye"))]}
    assert run("search", "--frame", "Oven", "--role", "Baked=rye", stdin=[record]) == [record]
    assert run("search", "--frame", "Oven", "--role", "Baked=oats", stdin=[record]) == []


def test_mistakes(parsed):
    assert "Did you mean Ingestion" in refused("search", "--frame", "Ingestoin", stdin=parsed)
    assert "Did you mean Ingestibles" in refused(
        "search", "--frame", "Ingestion", "--role", "Ingestible=x", stdin=parsed
    )
    assert "stdin:7: expected a record" in refused("search", "--frame", "Motion", stdin=parsed + "prose")
    assert "stdin:1: this record has no frames" in refused(
        "search", "--frame", "Motion", stdin=jsonl([{"text": "a"}])
    )
    assert "say what to find" in refused("search", status=2)


@pytest.fixture
def no_framenet(monkeypatch):
    monkeypatch.setattr("srlkit.formats.fetch.usual_places", list)


def look_up(*query):
    return json.loads(srlkit("lookup", *query, "--json").stdout)


@pytest.mark.parametrize(
    ("query", "sense"),
    [
        (["drop"], "Cause_motion"),
        (["Dropped"], "Cause_motion"),
        (["drop.v"], "Change_position_on_a_scale"),
        (["gave", "up"], "Surrendering"),
    ],
)
def test_lookup_of_a_word(no_framenet, query, sense):
    assert sense in [found["detail"] for found in look_up(*query)["senses"]]


def test_lookup_of_a_frame(no_framenet):
    page = look_up("commerce_buy")
    assert [(role["name"], role["detail"]) for role in page["roles"][:2]] == [
        ("Buyer", "Core"),
        ("Goods", "Core"),
    ]
    assert "purchase.v" in page["units"]
    assert page["relations"]["Inherits from"] == ["Getting"]
    assert ("frame" in look_up("Motion"), "word" in look_up("motion")) == (True, True)
    assert "srlkit data fetch" in srlkit("lookup", "Motion").stderr
    assert "Did you mean: Commerce_buy" in refused("lookup", "Comerce_by")


@pytest.mark.corpus
def test_lookup_has_definitions_when_framenet_is_installed():
    page = look_up("Commerce_buy")
    assert all([page["definition"], page["examples"], page["roles"][0]["definition"]])
    assert "<" not in json.dumps(page)
    assert any(sense["examples"] and sense["definition"] for sense in look_up("drop")["senses"])
