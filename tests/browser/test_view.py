"""The replay's view: its address, and what the controls leave as it was."""

import re

import pytest
from playwright.sync_api import expect

from fixtures.writers.claude import ClaudeWriter
from tests.browser.pixels import PHONE
from tests.hours import write_hour
from tests.shared import make_administrator

HOUR = "/runs/demo-claude/agent01/3"
HANA = "/runs/demo-home/hana/1"
STEPS = 3000
SCREEN = """() => {
  const texts = (selector) => [...document.querySelectorAll(selector)]
    .filter((element) => !element.closest("[inert]"))
    .map((element) => element.ariaLabel ?? element.textContent);
  return [
    replayer.time,
    replayer.speed,
    ...texts("[aria-pressed=true], [aria-selected=true], [aria-expanded=true]"),
    ...texts(".inspector-card h2, .back-to-now, .minimap"),
  ];
}"""
TOP_ROW = """(list) => {
  const { left, top } = list.getBoundingClientRect();
  return document.elementFromPoint(left + 100, top + 8).closest("article")?.textContent;
}"""


@pytest.fixture(scope="module", autouse=True)
def _library(site, tmp_path_factory):
    path = tmp_path_factory.mktemp("runs") / "long.jsonl"
    with ClaudeWriter(path) as transcript:
        for step in range(STEPS):
            # The list guesses heights from lengths, and short lines make it guess too low.
            transcript.say(step, f"Message {step}." + "\n\nAnd." * (step % 7))
    site.command("demo", "--short")
    site.command("import", path)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def tab(page, name):
    return page.get_by_role("tab", name=name)


def feed(page):
    return page.get_by_role("feed", name="Transcript entries")


def line(page, text):
    return feed(page).get_by_role("button", name=re.compile(text)).first


def expect_query(page, pattern):
    expect(page).to_have_url(re.compile(pattern))


def test_each_view_survives_a_copy_into_a_new_browser(site, watch, new_page):
    page, other = watch(f"{HANA}?t=0:02"), new_page()

    def assert_survives(pattern):
        expect_query(page, pattern)
        watch(page.url.removeprefix(site.url), other)
        other.wait_for_function(
            f"wanted => JSON.stringify(({SCREEN})()) === JSON.stringify(wanted)",
            arg=page.evaluate(SCREEN),
            timeout=20_000,
        )

    for text in "Read SOUL", "1 move", "1 move":
        line(page, text).click()
    button(page, "Back to now").click()
    assert_survives(r"t=2&entry=\d+&row=now$")

    button(page, "Together").click()
    feed(page).get_by_role("article").filter(has_text="Pip").get_by_role(
        "button", name=re.compile("1 move")
    ).first.click()
    assert_survives(r"open=pip\.\d+")

    tab(page, "Workspace").click()
    page.keyboard.press("End")
    page.get_by_role("button", name="Changes").click()
    page.get_by_role("button", name="Created").click()
    page.get_by_label("Inspect", exact=True).select_option("Pip")
    button(page, "Show its trail").click()
    page.get_by_role("button", name="Mentions").click()
    for key in ">s+":
        page.keyboard.press(key)
    assert_survives(r"view=changes.*entity=.*zoom=")

    button(page, "Pip").click()
    expect_query(page, r"/pip/1\?.*file=SEMANTIC_MEMORY.md&view=changes")


def test_the_reading_place_reaches_both_ends_and_outlasts_tabs_and_links(site, watch, new_page):
    page = watch("/runs/long/agent/1?t=1500")
    for key, step in ("End", STEPS - 1), ("Home", 0), ("End", STEPS - 1):
        feed(page).press(key)
        expect(feed(page).get_by_text(f"Message {step}.")).to_be_in_viewport()

    feed(page).hover()
    page.mouse.wheel(0, -3000)
    expect(feed(page).get_by_text(f"Message {STEPS - 1}.")).to_have_count(0)
    page.wait_for_timeout(1000)
    top = feed(page).evaluate(TOP_ROW)
    tab(page, "Workspace").click()
    tab(page, "Transcript").click()
    assert feed(page).evaluate(TOP_ROW) == top

    expect_query(page, r"row=\d+$")
    other = watch(page.url.removeprefix(site.url), new_page())
    expect(feed(other).get_by_text(re.search(r"Message \d+\.", top)[0])).to_be_in_viewport()
    assert feed(other).evaluate(TOP_ROW) == top


def test_clicks_leave_the_keys_the_following_and_the_playhead_alone(watch):
    page = watch(f"{HOUR}?t=57&start=5&end=10")
    line(page, "Edit SEMANTIC").click()
    button(page, "Open file").click()
    expect(page.get_by_role("tabpanel")).to_contain_text("There is no ceiling.")
    tab(page, "Transcript").click()
    line(page, "Edit SEMANTIC").click()
    expect(button(page, "Back to now")).to_be_hidden()

    tab(page, "Events").click()
    page.keyboard.press("Home")
    page.keyboard.press("ArrowRight")
    assert page.evaluate("replayer.time") == 5
    tab(page, "Workspace").click()
    page.get_by_role("treeitem", name="SOUL.md").click()
    page.keyboard.press("ArrowRight")
    assert page.evaluate("replayer.time") == 10
    for key in "ArrowUp", "ArrowRight", "j":
        page.keyboard.press(key)
    assert page.evaluate("replayer.time") == 0
    page.get_by_label("Speed").click()
    page.keyboard.press("Escape")
    page.keyboard.press("Space")
    expect(button(page, "Pause")).to_be_visible()

    page.get_by_role("slider", name="Timeline").click()
    expect(button(page, "Pause")).to_be_visible()
    assert page.evaluate("replayer.pause(), replayer.time") > 30


def test_with_skip_idle_a_range_inside_an_idle_stretch_plays(site, watch):
    hour = "/runs/demo-claude/agent01/2"
    assert any(start < 40 and end > 50 for start, end in site.api(f"{hour}/overview")["idle"])
    page = watch(f"{hour}?t=40&end=50&idle=skip")
    page.evaluate("replayer.seek(40).then(replayer.play)")
    page.wait_for_function("() => replayer.time > 41 && replayer.time < 50")


def test_on_a_phone_a_diff_has_room_and_can_have_the_islands_too(watch, new_page):
    phone = watch(f"{HOUR}?t=60&panel=workspace", new_page(**PHONE))
    phone.get_by_role("button", name="Changes").tap()
    changes = phone.get_by_role("feed", name="Changes")
    assert changes.bounding_box()["height"] > 250
    button(phone, "Hide the island").tap()
    assert changes.bounding_box()["height"] > 400
    button(phone, "File tree").tap()
    phone.get_by_role("treeitem", name="SOUL.md").tap()
    expect(phone.get_by_role("tree")).to_be_hidden()


def test_a_page_whose_run_has_gone_says_so_wherever_it_asks(site, watch):
    page = watch("/runs/demo-codex/agent01/1?t=20")
    page.evaluate("replayer.seek(20)")
    site.command("delete", "demo-codex")
    feed(page).locator("[aria-expanded=false]").last.click()
    expect(feed(page)).to_contain_text("It has been deleted, or your link to it no longer works.")
    expect(page.get_by_role("link", name="Open the library")).to_be_visible()
    tab(page, "Workspace").click()
    expect(page.get_by_role("tabpanel")).to_contain_text("It has been deleted")


def test_a_revoked_link_says_so_on_the_open_page_and_after_a_reload(new_site, page, tmp_path):
    site = new_site(REPLAYER_URL="http://localhost")
    site.command("import", write_hour(tmp_path / "secret/agent01/hour_01"))
    owner = make_administrator(site.start())
    key = owner.change("secret", visibility="unlisted").json()["link"].partition("?")[2]
    page.goto(f"{site.url}/runs/secret/agent01/1?{key}")
    page.evaluate("replayer.seek(3)")

    owner.change("secret", visibility="unlisted", new_key=True)
    tab(page, "Workspace").click()
    expect(page.get_by_role("tabpanel")).to_contain_text("your link to it no longer works")
    expect(page.locator(".notices")).to_contain_text("is no longer open to you")
    page.reload()
    expect(page.get_by_text("The link may be mistyped or revoked")).to_be_visible()
