import re

import pytest
from playwright.sync_api import expect

from tests.search.story import MEMORY, write_memory

BELIEF = "- Blocks vanish above a height of 40.\n"
FILES = "/runs/run/agent01/files"


@pytest.fixture(scope="module")
def site(site, tmp_path_factory):
    """A false belief enters in hour 11, and moves to the top in hour 13."""
    agent = tmp_path_factory.mktemp("source") / "run/agent01"
    memory = None
    for hour in range(1, 15):
        versions = [(memory or "- The sea is warm.\n") + f"- Hour {hour} was calm.\n"]
        if hour == 5:
            versions.append(versions[0].replace("The sea is warm", "The sea is cold"))
        if hour == 11:
            versions.append(versions[0] + BELIEF)
        if hour == 13:
            versions.append(BELIEF + versions[0].replace(BELIEF, ""))
        write_memory(agent, hour, memory, *versions)
        memory = versions[-1]
    site.command("import", agent)
    return site


def test_blame_leads_to_the_call_with_which_a_false_belief_entered(site, page):
    page.goto(site.url + FILES)
    page.get_by_role("link", name=MEMORY).click()
    page.get_by_label("Filter lines").fill("VANISH")
    stamp = page.get_by_role("group", name="Blame").get_by_role("link")
    expect(stamp).to_have_text(["Hour 11 0:20"])

    stamp.click()
    expect(page).to_have_url(re.compile(r"/runs/run/agent01/11\?t=20.05&entry=2"))
    call = site.api("/runs/run/agent01/11/transcript/2")
    assert call["input"]["content"].endswith(BELIEF)
    expect(page.get_by_text("Blocks vanish above").first).to_be_visible()


def test_a_removed_line_is_found_with_when_it_came_and_went(site, page):
    page.goto(f"{site.url}{FILES}/{MEMORY}?q=warm")
    expect(page.get_by_text("The filter finds 1 removed line.")).to_be_visible()
    page.get_by_role("button", name="Show", exact=True).click()
    removed = page.get_by_role("group", name="Removed lines")
    expect(removed).to_contain_text("The sea is warm.")
    expect(removed.get_by_role("link")).to_have_text(["Hour 1 0:10", "Hour 5 0:20"])


def test_any_two_versions_compare_word_by_word_and_the_address_keeps_them(site, page):
    page.goto(f"{site.url}{FILES}/{MEMORY}")
    page.get_by_role("button", name="Changes").click()
    page.get_by_label("From", exact=True).select_option("v4 · Hour 4, 0:10")
    page.get_by_label("To", exact=True).select_option("v6 · Hour 5, 0:20")
    expect(page).to_have_url(re.compile(r"\?view=changes&from=4&version=6$"))
    page.reload()
    expect(page.locator(".diff-word")).to_have_text(["warm", "cold"])
    expect(page.locator("ins").last).to_contain_text("Hour 5 was calm.")


def test_the_chart_steps_back_to_an_earlier_version(site, page):
    page.goto(f"{site.url}{FILES}/{MEMORY}")
    blame = page.get_by_role("group", name="Blame")
    expect(blame).to_contain_text("Hour 14 was calm.")
    page.get_by_role("slider", name="Version").click(position={"x": 2, "y": 20})
    expect(blame.locator(".code-text")).to_have_text(["- The sea is warm.", "- Hour 1 was calm."])


def test_a_reworded_line_keeps_its_hour_and_shows_its_wordings(site, page):
    page.goto(f"{site.url}{FILES}/{MEMORY}?q=cold")
    blame = page.get_by_role("group", name="Blame")
    expect(blame.get_by_role("link")).to_have_text(["Hour 1 0:10"])
    blame.get_by_role("button", name="1 earlier wording").click()
    page.wait_for_url("**wordings=*")
    page.reload()
    wordings = page.get_by_role("list", name="Wordings").get_by_role("listitem")
    expect(wordings).to_have_text(
        ["Hour 1 0:10- The sea is warm.", "Hour 5 0:20- The sea is cold."]
    )
