import csv
import re
from urllib.parse import urlencode
from xml.etree import ElementTree

import duckdb
import pytest
from playwright.sync_api import expect

from tests.search.story import write_hour

CALLS = "SELECT agent, hour, tool_calls, url FROM hours ORDER BY agent, hour"


@pytest.fixture(scope="module")
def site(site, tmp_path_factory):
    """Agent A makes A * H tool calls in hour H. A second run has one hour."""
    source = tmp_path_factory.mktemp("source")
    for agent in 1, 2:
        for hour in 1, 2, 3:

            def act(transcript, calls=agent * hour):
                for second in range(1, calls + 1):
                    transcript.shell(second, "./isle place", "Placed.")

            write_hour(source / f"run/agent0{agent}", hour, act)
    write_hour(source / "other/agent09", 7)
    site.command("import", source / "run", source / "other")
    return site


def download(page, kind):
    with page.expect_download() as saved:
        page.get_by_role("button", name=f"Download {kind}").click()
    return saved.value.path()


def test_a_query_is_typed_mended_and_kept_in_the_address(site, page):
    page.goto(site.url)
    page.get_by_role("link", name="Query").click()
    editor = page.get_by_role("textbox", name="Query")
    editor.fill("SELECT '🗼', nonsense FROM hours")
    editor.press("Control+Enter")
    expect(page.get_by_role("alert")).to_contain_text("nonsense")
    expect(page.locator(".cm-lintRange-error")).to_have_text("nonsense")

    editor.fill("FROM hours SELECT url, ")
    editor.press_sequentially("tool_ca")
    page.get_by_role("option", name=re.compile("^tool_calls")).click()
    editor.press_sequentially(" ORDER BY 2 DESC")
    page.get_by_role("button", name="Run", exact=True).click()
    expect(page.get_by_role("heading", name="7 rows")).to_be_visible()
    expect(page.locator(".cm-lintRange-error")).to_have_count(0)

    page.go_back()
    expect(page.locator(".cm-lintRange-error")).to_have_text("nonsense")
    page.go_forward()
    page.get_by_role("cell", name="6", exact=True).click()
    page.wait_for_url("**/runs/run/agent02/3*")


def test_typing_replaces_a_selection_that_the_editor_has_not_heard_of_yet(site, page):
    page.goto(f"{site.url}/sql")
    editor = page.get_by_role("textbox", name="Query")
    editor.fill("SELECT 'coloured', 1")
    expect(editor.locator("span").first).to_have_text("SELECT")
    page.evaluate("addEventListener('selectionchange', (event) => event.stopPropagation(), true)")
    editor.fill("FROM hours")
    expect(editor).to_have_text("FROM hours")


def test_a_runs_answer_is_drawn_and_downloaded(site, page):
    page.goto(f"{site.url}/sql?{urlencode({'q': CALLS, 'run': 'run'})}")
    expect(page.get_by_role("heading", name="6 rows")).to_be_visible()
    assert "/runs/run/-/query?q=" in page.url
    calls = [1, 2, 3, 2, 4, 6]
    rows = csv.DictReader(download(page, "CSV").read_text("utf-8-sig").splitlines())
    assert [int(row["tool_calls"]) for row in rows] == calls
    saved = duckdb.connect().read_parquet(str(download(page, "Parquet")))
    assert [row[2] for row in saved.fetchall()] == calls

    page.get_by_role("button", name="Heat map").click()
    cell = page.get_by_role("link", name="agent02, hour 3: 6")
    expect(cell).to_have_attribute("href", "/runs/run/agent02/3")
    assert download(page, "PNG").read_bytes().startswith(b"\x89PNG")

    page.get_by_role("button", name="Bars").click()
    expect(page.locator(".chart [aria-label=bar] rect")).to_have_count(6)
    page.get_by_role("button", name="Lines").click()
    page.reload()
    expect(page.locator(".chart [aria-label=line] path")).to_have_count(2)
    words = " ".join(ElementTree.parse(download(page, "SVG")).getroot().itertext())
    assert all(word in words for word in ("agent01", "agent02", "tool_calls", "hour"))

    page.locator(".chart [aria-label=dot] circle").last.hover(force=True)
    expect(page.locator(".chart [aria-label=tip]")).to_contain_text("agent02")
    page.mouse.down()
    page.mouse.up()
    page.wait_for_url("**/runs/run/agent02/3*")
