import pytest
from lxml import html
from support import LENAPE, MARKUP, frame, jsonl, run, srlkit, write

pytestmark = pytest.mark.usefixtures("here")

TEXT = "Bo gave the plan up today"


def shown(*arguments, stdin=None):
    return srlkit("show", *arguments, stdin=stdin and jsonl(stdin)).stdout_bytes.decode()


def test_roles_and_a_gapped_target():
    record = {
        "id": "a",
        "text": TEXT,
        "frames": [frame(TEXT, "gave|up", "Abandonment", ("Agent", "Bo"), ("Theme", "the plan"))],
    }
    assert shown(stdin=[record]).split("\n")[:2] == [
        f"a  {TEXT}",
        "  Abandonment       [Agent Bo] *gave* [Theme the plan] *up* today",
    ]
    assert "\x1b[36m" in shown("--colour", stdin=[record])


def test_every_stages_records_can_be_shown():
    records = [{"text": LENAPE}]
    for stage in ("preprocess", "wsd", "argrec", "arglab"):
        assert LENAPE in shown(stdin=records)
        assert LENAPE in shown("--format", "html", stdin=records)
        records = run(stage, stdin=records)


def test_a_comparison_marks_what_differs():
    def records(*frames):
        return [
            {"id": "same", "text": TEXT, "frames": [frame(TEXT, "plan", "Project")]},
            {"id": "other", "text": TEXT, "frames": frames},
        ]

    today = frame(TEXT, "today", "Calendric_unit")
    write("gold", records(frame(TEXT, "gave", "Giving", ("Donor", "Bo"), ("Theme", "the plan")), today))
    write(
        "predicted",
        records(
            frame(TEXT, "gave", "Giving", ("Donor", "Bo"), ("Theme", "plan")),
            frame(TEXT, "plan", "Project"),
            today,
        ),
    )
    assert [" ".join(line.split()) for line in shown("gold", "predicted").splitlines()[1:5]] == [
        "- Giving [Donor Bo] *gave* [!Theme the plan] up today",
        "+ Giving [Donor Bo] *gave* the [!Theme plan] up today",
        "+ Project Bo gave the *plan* up today",
        "Calendric_unit Bo gave the plan up *today*",
    ]
    assert ("same" in shown("gold", "predicted"), "same" in shown("gold", "predicted", "--all")) == (
        False,
        True,
    )
    page = html.fromstring(shown("gold", "predicted", "--format", "html"))
    assert [node.text_content() for node in page.find_class("differs")] == [
        "Theme the plan",
        "Theme plan",
        "Project",
    ]


def test_markup_and_control_characters_stay_text():
    (record,) = run("parse", "--one-per-line", stdin=f"We sold {MARKUP} today.")
    record["id"] = record["frames"][0]["frame"] = record["frames"][0]["arguments"][0]["role"] = MARKUP
    terminal, page = shown(stdin=[record]), shown("--format", "html", stdin=[record])
    assert not set("\x1b\x07\x9b\u202e") & set(terminal + page)
    assert "<i id=x>" in terminal
    assert not html.fromstring(page).xpath("//script | //i | //img")
    assert "<i id=x>" in html.fromstring(page).text_content()
    counted = srlkit(
        "search",
        "--count",
        "*",
        stdin=jsonl([{"text": "\x1b", "frames": [frame("\x1b", "\x1b", "F", ("R", "\x1b"))]}]),
    )
    assert counted.stdout.split() == ["1", "␛"]
