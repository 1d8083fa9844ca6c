import re

import pytest
from playwright.sync_api import expect

from tests.search.story import write_hour

DISCOVERY = "I discovered that thrown blocks keep their spin!"


@pytest.fixture(scope="module")
def site(site, tmp_path_factory):
    """Of two agents over twelve hours, one makes the same discovery in hours 2, 7 and 11."""
    run = tmp_path_factory.mktemp("source") / "run"
    for agent in ("agent01", "agent02"):
        for hour in range(1, 13):

            def act(transcript, discovers=agent == "agent02" and hour in (2, 7, 11)):
                for second in range(1, 4):
                    transcript.say(second, "Stacking <img src=x onerror=alert(1)> blocks.")
                    transcript.shell(second + 0.5, "./isle place", "Placed.")
                if discovers:
                    transcript.say(30, DISCOVERY)

            write_hour(run / agent, hour, act)
    site.command("import", run)
    return site


def hits(page):
    return page.get_by_role("region", name="Hits", exact=True).get_by_role("link")


def test_a_discovery_made_three_times_stands_out_and_each_opens_its_moment(site, page):
    page.goto(f"{site.url}/search")
    page.get_by_label("Search for").press_sequentially("Keep Their SPIN")

    counts = page.get_by_role("region", name="Hits per hour")
    expect(counts.get_by_role("status")).to_have_text("3 hits in 3 of 12 hours")
    labels = [cell.get_attribute("aria-label") for cell in counts.get_by_role("button").all()]
    assert labels == [f"agent02, hour {hour}: 1 hit" for hour in (2, 7, 11)]
    expect(hits(page).locator("mark")).to_have_text(["keep their spin"] * 3)
    expect(page).to_have_url(f"{site.url}/search?q=Keep+Their+SPIN")

    counts.get_by_role("button", name="hour 7").click()
    expect(hits(page)).to_have_count(1)
    page.get_by_label("Search for").press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile(r"/runs/run/agent02/7\?t=30"))
    expect(page.get_by_text(DISCOVERY)).to_be_in_viewport()


def test_the_address_holds_the_scope_and_the_filters(site, page):
    page.goto(f"{site.url}/search?q=place&run=run&agent=agent01&hour=3")
    expect(hits(page)).to_have_count(6)
    page.get_by_label("Kind").select_option("Results")
    page.get_by_role("button", name="Agent agent01").click()
    expect(page).to_have_url(f"{site.url}/search?q=place&run=run&agent=agent01&kind=result")
    page.reload()
    expect(hits(page)).to_have_count(36)


def test_more_hits_follow_and_markup_stays_text(site, page):
    page.goto(f"{site.url}/search?q=%3Cimg")
    expect(hits(page)).to_have_count(50)
    page.get_by_role("button", name="Show more").click()
    expect(hits(page)).to_have_count(72)
    expect(hits(page).last).to_contain_text("<img src=x onerror=alert(1)>")


def test_a_scope_without_hits_offers_the_widest(site, page):
    page.goto(f"{site.url}/search?q=discovered&run=run&agent=agent01")
    page.get_by_role("button", name="Search everything").click()
    expect(hits(page)).to_have_count(3)


def test_the_slash_key_searches_the_place_that_the_page_is_about(site, page):
    page.goto(f"{site.url}/runs/run/agent01/files")
    expect(page.get_by_role("button", name="Search")).to_be_visible()
    page.keyboard.type("/discovered", delay=30)
    dialog = page.get_by_role("dialog", name="Search")
    expect(dialog.get_by_label("Search for")).to_have_value("discovered")
    expect(dialog.get_by_text("No hits")).to_be_visible()

    dialog.get_by_role("button", name="This run").click()
    expect(hits(page)).to_have_count(3)
    page.keyboard.press("Escape")
    expect(dialog).to_be_hidden()
    page.get_by_role("button", name="Search").click()
    dialog.get_by_role("link", name="Open as a page").click()
    expect(page).to_have_url(f"{site.url}/search?q=discovered&run=run")


def test_a_pattern_and_a_range_of_hours_are_asked_saved_and_tagged(site, page):
    page.goto(f"{site.url}/search?run=run")
    page.get_by_role("button", name="Regular expression").click()
    page.get_by_label("Search for").fill("discover(y|ed")
    expect(page.get_by_role("alert")).to_contain_text("missing )")
    page.get_by_label("Search for").fill("discover(y|ed)")
    expect(hits(page).locator("mark")).to_have_text(["discovered"] * 3)

    page.get_by_role("button", name="Filter by hours").click()
    page.get_by_role("textbox", name="Hours").fill("3-11")
    expect(page).to_have_url(re.compile(r"&match=regex&run=run&hours=3-11$"))
    page.reload()
    expect(page.get_by_text("2 hits in 2 of 9 hours")).to_be_visible()

    page.get_by_role("button", name="Save as measure").click()
    page.get_by_role("dialog").get_by_role("button", name="Save", exact=True).click()
    expect(page.get_by_role("link", name="Show it in the heat map")).to_be_visible()
    page.get_by_role("button", name="Tag these").click()
    expect(page.get_by_role("dialog")).to_contain_text("Tag 2 results")


def test_only_the_whole_word_is_marked_where_its_hit_opens(site, page):
    page.goto(f"{site.url}/runs/run/agent02/7")
    page.get_by_role("button", name="Search").click()
    page.get_by_role("button", name="Whole words").click()
    page.get_by_label("Search for").fill("i")
    expect(page).to_have_url(re.compile("search=q%3Di%26match%3Dword"))
    page.reload()
    expect(hits(page)).to_have_count(3)
    hits(page).nth(1).click()
    expect(page.locator("mark.search-match")).to_have_text(["I"])
