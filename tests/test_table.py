"""Spreadsheets in and out."""

import csv
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import LENAPE, frame, refused, roles_of, run, srlkit, write

from srlkit.formats.spreadsheet import as_text, as_typed

pytestmark = pytest.mark.usefixtures("here")

TABLE = """sentence,target,frame,role,role_text,year
"Zoë sold the van, alas.",sold,Commerce_sell,Seller,Zoë,1999
"Zoë sold the van, alas.",sold,Commerce_sell,Goods,the van,1999
We gave the plan up.,gave ... up,Abandonment,Theme,the plan,2001
It rained.,rained,Precipitation,,,2002
"""
HEADER = "sentence,target,frame,role,role_text"


def imported(text, *options, encoding="utf-8"):
    Path("t.csv").write_bytes(text.encode(encoding))
    return run("import", "t.csv", *options)


def parted_by(separator):
    return "".join(separator.join(row) + "\n" for row in csv.reader(TABLE.splitlines()))


def exported(records):
    srlkit("export", write("in.jsonl", records), "-o", "out.csv")
    with Path("out.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_rows_become_records():
    sale, plan, rain = imported(TABLE)
    assert roles_of(sale, "Commerce_sell") == {"Seller": "Zoë", "Goods": "the van"}
    assert (sale["meta"], sale["partial"]) == ({"year": "1999"}, True)
    assert plan["frames"][0]["target"]["spans"] == [[3, 7], [17, 19]]
    assert rain["frames"][0]["arguments"] == []


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + TABLE,
        TABLE.replace("\n", "\r\n"),
        parted_by(";"),
        parted_by("\t"),
        "sep=;\n" + parted_by(";"),
        TABLE.replace(HEADER, "Sentence,TARGET, Frame,Role,Role Text"),
        TABLE.replace("\n", "\n\n,,,,,\n"),
        "My annotations,,,\n\n" + TABLE,
        TABLE.replace('"Zoë sold the van, alas.",sold,Commerce_sell,Goods', ",,,Goods"),
    ],
)
def test_a_table_as_people_save_it(saved):
    assert imported(saved) == imported(TABLE)


def test_another_encoding():
    clean = imported(TABLE)
    assert imported(TABLE, "--encoding", "cp1252", encoding="cp1252") == clean
    message = refused("import", "t.csv")
    assert "t.csv:2" in message
    assert "--encoding" in message


def test_every_faulty_row_is_reported():
    Path("t.csv").write_text(f"{HEADER}\nI saw a saw.,saw,Seeing,,\nI ran.,ran,Motion,Theme,We\n")
    first, second = refused("import", "t.csv", "-o", "out.jsonl").splitlines()
    assert all(part in first for part in ("t.csv:2", "occurs 2 times", "target_occurrence"))
    assert all(part in second for part in ("t.csv:3", "not in the sentence"))
    assert not Path("out.jsonl").exists()


@pytest.mark.parametrize(("column", "cell"), [("target_occurrence", "2"), ("target_start", "8.0")])
def test_a_column_settles_repeated_text(column, cell):
    (record,) = imported(f"{HEADER},{column}\nI saw a saw.,saw,Tool,,,{cell}\n")
    assert record["frames"][0]["target"]["spans"] == [[8, 11]]


def test_a_missing_column_is_named():
    Path("t.csv").write_text("sentence,target,frame,role\n")
    assert "role_text" in refused("import", "t.csv")


def test_export_has_a_row_for_each_role():
    rows = exported(run("parse", stdin=[{"id": "d", "text": "The van was sold by Kim. Oh.", "year": 1999}]))
    (goods,) = (row for row in rows if row["role"] == "Goods")
    expected = {
        "doc": "d",
        "role_text": "The van",
        "role_start": "0",
        "role_end": "7",
        "head": "van",
        "voice": "passive",
        "year": "1999",
    }
    assert goods.items() >= expected.items()
    assert 0 < float(goods["score"]) <= 1
    assert (rows[-1]["sentence"], rows[-1]["offset"], rows[-1]["frame"]) == ("Oh.", "25", "")


@pytest.mark.parametrize("start", ["=", "+", "-", "@", "\t=", " ="])
def test_formulas_stay_text_and_come_back(start):
    text = f"{start}SUM(A1) fell"
    record = {"text": text, "frames": [frame(text, "fell", "Fall")], "meta": {"=name": "@x"}}
    (row,) = exported([record])
    assert (row["sentence"], row["'=name"]) == (f"'{text}", "'@x")
    (back,) = run("import", "out.csv")
    assert (back["text"], back["meta"]) == (text, record["meta"])


@given(st.text("'=-a \t", max_size=5))
def test_escaping_loses_nothing(cell):
    assert as_typed(as_text(cell)) == cell


def test_text_from_a_column_or_a_field():
    Path("a.csv").write_text(f"Id;Body;year\nn1;{LENAPE};1626\n")
    write("a.jsonl", [{"id": "n1", "body": LENAPE, "year": "1626"}])
    (record,) = run("parse", "a.csv", "--text-field", "body")
    assert (record["id"], record["text"], record["meta"]) == ("n1:1", LENAPE, {"year": "1626"})
    assert run("parse", "a.jsonl", "--text-field", "body") == [record]
    assert "--text-field" in refused("parse", "a.csv")
