"""A search leads to the very words, and what is shown of a transcript can be had exactly."""

import re

import pytest
from playwright.sync_api import expect

from tests.search.story import write_hour

LOG = "\n".join(f"line {n} has {'the needle' if n == 401 else 'hay'}" for n in range(1, 900))
ESSAY = "\n\n".join(
    f"Part {n} is {'a **hidden** gem' if n == 150 else 'dull'}." for n in range(200)
)
SOURCE = "I edited __init__.py to give 2*3*4."
STATE = '{"id": 1777000000123456789, "2": 1.0, "far": {"off": {"sign": "\\u706f\\u53f0"}}}'


def act(transcript):
    for second in range(60):
        transcript.say(1 + second / 10, f"Counting sheep, {second}.")
    transcript.shell(10, "cat big.log", LOG)
    transcript.say(20, ESSAY)
    transcript.say(30, SOURCE)
    transcript.shell(40, "./isle look", STATE)


@pytest.fixture(scope="module")
def site(site, tmp_path_factory):
    agent = tmp_path_factory.mktemp("source") / "run/agent01"
    for number in 1, 2:
        session = write_hour(agent, number, act) / "session.jsonl"
        more = '"./isle look","9":1777000000123456789,"1":1.0'
        session.write_text(session.read_text().replace('"./isle look"', more))
    site.command("import", agent)
    return site


def hits(page):
    return page.get_by_role("region", name="Hits", exact=True).get_by_role("link")


def test_a_hit_opens_at_its_words_and_back_returns_to_the_search(site, watch):
    page = watch("/runs/run/agent01/1")
    page.get_by_role("button", name="Search").click()
    field = page.get_by_role("dialog").get_by_label("Search for")
    for words, marked in [
        ("The Needle", ["the needle"]),
        ("a hidden gem", ["a ", "hidden", " gem"]),
        ("__init__", ["__init__"]),
        ("灯台", ["灯台"]),
    ]:
        field.fill(words)
        expect(hits(page).locator("mark").first).to_have_text("".join(marked))
        hits(page).first.click()
        marks = page.get_by_role("feed").locator("mark")
        expect(marks).to_have_text(marked)
        expect(marks.first).to_be_in_viewport()
        assert "search=" not in page.url
        page.go_back()
        expect(field).to_have_value(words)
        expect(hits(page).first).to_be_focused()


def test_the_picked_hour_and_the_place_in_the_list_outlast_a_visit_to_a_hit(site, page):
    page.goto(f"{site.url}/search?q=sheep")
    page.get_by_role("button", name="agent01, hour 2: 60 hits").click()
    expect(page).to_have_url(re.compile(r"only=run%2Fagent01%2F2$"))
    expect(hits(page).first).to_have_attribute("href", re.compile(r"/2\?"))
    page.get_by_role("button", name="Show more").click()
    hits(page).nth(55).click()
    expect(page.get_by_role("feed").locator("mark")).to_be_in_viewport()
    page.go_back()
    expect(page.get_by_role("button", name="Only agent01, hour 2")).to_be_visible()
    expect(hits(page).nth(55)).to_be_in_viewport()


def test_raw_copy_and_source_are_exact(site, new_page, watch):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    watch("/runs/run/agent01/1?t=45", page)

    def copied(button):
        page.get_by_role("button", name=button).click()
        return page.evaluate("navigator.clipboard.readText()")

    page.get_by_role("article").filter(has_text="I edited").get_by_label("Show the source").click()
    expect(page.get_by_role("group", name="Source")).to_have_text(SOURCE)
    assert copied("Copy the source") == SOURCE

    page.get_by_role("button", name="./isle look").click()
    result = page.get_by_role("group", name="Result")
    expect(result).to_contain_text("id 17770000001234567892 1.0")
    page.get_by_role("button", name="Raw").first.click()
    exact = '{\n  "command": "./isle look",\n  "9": 1777000000123456789,\n  "1": 1.0\n}'
    expect(page.get_by_role("group", name="Call")).to_have_text(exact)
    assert (copied("Copy the call"), copied("Copy the result")) == (exact, STATE)
