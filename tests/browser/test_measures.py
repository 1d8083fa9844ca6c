import pytest
from playwright.sync_api import expect

from tests.crowd import write_crowd


@pytest.fixture(scope="module")
def site(site, tmp_path_factory):
    site.command("import", write_crowd(tmp_path_factory.mktemp("source") / "crowd"))
    return site


def test_a_range_is_ranked_and_carried_to_compare(site, page):
    page.goto(f"{site.url}/runs/crowd?measure=tool_calls")
    page.get_by_label("First hour").fill("2")
    page.get_by_role("button", name="Apply").click()
    expect(page.get_by_role("heading", name="Hours 2 to 3")).to_be_visible()
    assert page.url.endswith("?measure=tool_calls&hours=2-")
    first = page.get_by_role("region", name="Ranking").get_by_role("listitem").first
    page.get_by_label("Order").select_option("Lowest first")
    expect(first).to_contain_text("agent04 · hour 22")
    page.get_by_role("link", name="Compare", exact=True).click()
    expect(page.get_by_label("First hour")).to_have_value("2")
    expect(page.get_by_role("row", name="Idle replies")).to_contain_text("3 to 36")


def test_a_search_becomes_a_measure_and_a_slow_one_holds_up_nothing(site, page):
    page.goto(f"{site.url}/search?q=secrets_of_the_island&run=crowd")
    page.get_by_role("button", name="Save as measure").click()
    page.get_by_role("dialog").get_by_label("Name").fill("<i>Secrets</i>")
    page.get_by_role("button", name="Save", exact=True).click()
    held = []
    page.route("**/api/v1/measures/*/figures*", lambda route: held.append(route), times=1)
    page.get_by_role("link", name="Show it in the heat map").click()
    totals = page.get_by_role("region", name="Totals")
    expect(totals.get_by_role("row", name="Secrets")).to_contain_text("<i>Secrets</i>Loading…")
    expect(totals.get_by_role("row", name="Tool calls")).to_be_visible()
    while not held:
        page.wait_for_timeout(20)
    held[0].continue_()
    expect(page.get_by_role("link", name="agent02, hour 3: 1")).to_be_visible()

    page.get_by_role("button", name="Rename").click()
    page.get_by_role("dialog").get_by_label("Name").fill("Peeks")
    page.keyboard.press("Enter")
    expect(page.get_by_role("radio", name="Peeks")).to_be_checked()
    definition = page.get_by_role("link", name="Open its search")
    expect(definition).to_have_attribute("href", "/search?q=secrets_of_the_island&run=crowd")
    page.get_by_role("button", name="Delete", exact=True).click()
    page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    expect(page.get_by_role("radio", name="Tool calls")).to_be_checked()
    expect(page.get_by_role("radio", name="Peeks")).to_have_count(0)
