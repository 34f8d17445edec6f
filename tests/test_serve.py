"""The real server, started as a user starts it, and its page in a real browser."""

import json
import re
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection

import pytest
from support import COMMAND, LENAPE, MARKUP, SAMPLE, jsonl, read, refused, run, srlkit

pytestmark = pytest.mark.web

LONG = (
    "After the storm destroyed the old bridge last winter, the mayor promised the angry residents that the council "
    "would buy new boats and hire local crews, but the money arrived so late that many families had moved to the city."
)


@pytest.fixture(scope="module")
def port(classic):
    command = [
        *COMMAND,
        "serve",
        "--port",
        "0",
        "--model",
        "bundled",
        "--model",
        classic,
        "--allow-host",
        "lab.test",
    ]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            yield int(re.search(r"http://127\.0\.0\.1:(\d+)", server.stderr.readline())[1])
        finally:
            server.terminate()


def post(port, body, **headers):
    with closing(HTTPConnection("127.0.0.1", port)) as connection:
        connection.request("POST", "/parse", json.dumps(body) if isinstance(body, dict) else body, headers)
        response = connection.getresponse()
        return response.status, json.load(response)


def test_twenty_clients_get_what_the_command_gives(port, classic):
    texts = [record["text"] for record in read(SAMPLE / "test.jsonl")[:40]]
    for model in ("bundled", str(classic)):
        expected = run(
            "parse", "--model", model, stdin=[{"id": str(n), "text": text} for n, text in enumerate(texts)]
        )
        with ThreadPoolExecutor(20) as clients:
            replies = clients.map(
                lambda n, m=model: post(port, {"text": texts[n], "id": str(n), "model": m}), range(40)
            )
            assert [record for _, reply in replies for record in reply["records"]] == expected


def test_given_targets(port):
    (record,) = post(port, {"text": LENAPE, "targets": ["sold"]})[1]["records"]
    assert [found["frame"] for found in record["frames"]] == ["Commerce_sell"]


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        (b"prose", 400, "Send JSON"),
        (b'{"text": "\xff"}', 400, "Send JSON"),
        ({"txt": "a"}, 400, "unknown field `txt`"),
        ({"text": "a", "model": "../other"}, 400, "no model '../other' is loaded"),
        ({"text": "a", "targets": ["b"]}, 400, "not in the text"),
        ({"text": "a" * 200_001}, 413, "over 200,000 bytes"),
        ([b"a" * 100_001] * 2, 413, "over 200,000 bytes"),
    ],
    ids=range(7),
)
def test_bad_requests(port, body, status, cause):
    found, reply = post(port, body)
    assert found == status
    assert cause in reply["error"]


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "other.test"}, 403),
        ({"Host": "localhost.other.test:80"}, 403),
        ({"Origin": "http://other.test"}, 403),
        ({"Origin": "null"}, 403),
        ({"Host": "LOCALHOST:1", "Origin": "http://localhost:1"}, 200),
        ({"Host": "[::1]"}, 200),
        ({"Host": "lab.test"}, 200),
    ],
)
def test_only_its_own_names_and_pages(port, headers, status):
    assert post(port, {"text": "Hi."}, **headers)[0] == status


def test_a_port_in_use(port):
    assert "Choose another --port" in refused("serve", "--port", port)


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.mark.browser
def test_typing_into_the_page(browser, port, classic):
    page, requests = browser.new_page(), []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(f"http://127.0.0.1:{port}/")
    page.fill("textarea", text := f"{LENAPE}\n\nWe ate {MARKUP}")
    page.select_option("select", str(classic))
    page.click("button")
    page.wait_for_selector(".srlkit")
    assert page.locator(".role", has_text="to the Dutch").first.inner_text().startswith("Buyer")
    assert (page.input_value("textarea"), page.input_value("select")) == (text, str(classic))
    assert (page.title(), page.locator("#x, img, script").count()) == ("srlkit", 0)
    assert set(requests) == {f"http://127.0.0.1:{port}/"}


@pytest.mark.browser
@pytest.mark.parametrize("width", [375, 1280])
def test_the_drawing_fits_and_its_words_do_not_collide(browser, here, width):
    srlkit("show", "-o", "page.html", stdin=jsonl(run("parse", stdin=f"{LONG} {'z' * 500}")))
    page = browser.new_page(viewport={"width": width, "height": 800})
    page.goto((here / "page.html").as_uri())
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    words = [word.bounding_box() for word in page.locator("svg").first.locator(".word").all()]
    assert len(words) > 40
    assert all(left["x"] + left["width"] < right["x"] for left, right in zip(words[:-1], words[1:]))  # noqa: RUF007
    assert page.locator(".lane .node").count() > 10
