import csv
import re

import pytest
from playwright.sync_api import expect

from tests.crowd import CHAT, IDLERS, write_crowd, write_talkers
from tests.hours import write_hour
from tests.shared import PASSWORD, Person, make_administrator


@pytest.fixture(scope="module")
def site(site, tmp_path_factory):
    source = tmp_path_factory.mktemp("source")
    site.command("import", write_crowd(source / "crowd"))
    site.command("import", write_talkers(source / "talkers"))
    return site


def cell(page, agent, hour):
    return page.get_by_role("link", name=f"{agent}, hour {hour}:")


def downloaded(page, link):
    with page.expect_download() as download:
        page.get_by_role("link", name=link).click()
    return list(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines()))


def test_finding_which_three_of_13_agents_mostly_idled(site, page):
    page.goto(site.url)
    page.get_by_role("link", name="crowd", exact=True).click()
    page.get_by_role("combobox", name="Measure").select_option("Idle share")
    expect(page.get_by_text("Idle replies, as a share of the model's responses.")).to_be_visible()
    page.get_by_role("button", name="Overall").click()

    page.reload()
    rows = page.get_by_role("table", name="Agents by hours").locator("tbody tr")
    expect(rows).to_have_count(13)
    assert rows.get_by_role("rowheader").all_inner_texts()[:3] == IDLERS
    assert rows.locator(".heat-total").all_inner_texts()[:4] == ["90%", "90%", "90%", "5%"]
    assert rows.locator('[data-shade="6"]').count() == 9

    cell(page, "agent09", 2).hover()
    expect(page.get_by_role("tooltip")).to_contain_text("Idle replies18")
    expect(cell(page, "agent09", 2)).to_have_attribute("href", "/runs/crowd/agent09/2")


def test_tallying_chat_per_hour(site, page):
    page.goto(f"{site.url}/runs/talkers")
    page.get_by_role("radio", name="Chat messages").check()
    assert page.url.endswith("?measure=chat_messages")
    everyone = page.get_by_role("row", name=re.compile("^All")).get_by_role("cell")
    expect(everyone).to_contain_text([*map(str, CHAT.values()), str(sum(CHAT.values()))])
    rows = [row for row in downloaded(page, "Hours CSV") if row["agent"] == "agent01"]
    assert {int(row["hour"]): int(row["chat_messages"]) for row in rows} == CHAT


def test_arrow_keys_pass_over_a_missing_hour_and_enter_watches(site, page):
    page.goto(f"{site.url}/runs/crowd")
    page.get_by_role("link", name="agent01", exact=True).focus()
    for key in ["Tab", "ArrowRight", *["ArrowDown"] * 5]:
        page.keyboard.press(key)
    expect(cell(page, "agent07", 2)).to_be_focused()
    expect(page.get_by_role("tooltip")).to_contain_text("agent07 · hour 2Tool calls46")
    page.keyboard.press("Enter")
    page.wait_for_url("**/runs/crowd/agent07/2", wait_until="commit")


def test_a_first_tap_shows_the_figures_and_a_second_watches(site, new_page):
    page = new_page(viewport={"width": 390, "height": 800}, has_touch=True)
    page.goto(f"{site.url}/runs/crowd")
    cell(page, "agent02", 1).tap()
    expect(page.get_by_role("tooltip")).to_contain_text("Tap again to watch")
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    cell(page, "agent02", 1).tap()
    page.wait_for_url("**/runs/crowd/agent02/1", wait_until="commit")


def test_cost_appears_with_prices_and_names_the_models_without_one(site, page):
    page.goto(f"{site.url}/runs/crowd")
    expect(page.get_by_role("radio", name="Cost")).to_have_count(0)
    page.get_by_role("link", name="Enter prices").click()
    for field in page.get_by_role("group", name="large").get_by_role("spinbutton").all():
        field.fill("2.5")
    page.get_by_role("button", name="Save prices").click()
    expect(page.get_by_text("Cost leaves out what has no price: small.")).to_be_visible()
    expect(cell(page, "agent04", 1)).to_contain_text("$")
    expect(cell(page, "agent01", 1)).to_have_text("–")


def test_comparing_runs_chosen_in_the_library(site, page):
    page.goto(site.url)
    for run in ("crowd", "talkers"):
        page.get_by_role("checkbox", name=f"Compare {run}").check()
    page.get_by_role("button", name="Compare runs").click()
    expect(page.get_by_text("defined differently for Claude than for Codex")).to_be_visible()
    chat = page.get_by_role("row", name="Chat messages").get_by_role("cell")
    expect(chat).to_have_text(["14", "3", "14", "–", "–", "–"])
    rows = {row["measure"]: row for row in downloaded(page, "Comparison CSV")}
    assert rows["idle_replies"]["crowd in all"] == str(3 * 3 * 18 + 10 * (1 + 2 + 3) - 2)


def test_one_use_of_a_tool_stands_out_and_leads_to_the_call(site, page):
    page.goto(f"{site.url}/runs/crowd/agent02")
    hours = page.get_by_role("region", name="Hours")
    expect(hours.get_by_role("heading", level=3)).to_have_count(3)
    expect(hours.get_by_role("list", name="Changed files").last).to_have_text("MEMORY.md +1")
    expect(page.get_by_role("region", name="Set-up")).to_contain_text("small hours 1–3")
    rare = page.get_by_role("row", name="rare")
    rare.get_by_role("link", name="1 Read call in hour 3").click()
    expect(page.get_by_text("secrets_of_the_island.txt")).to_be_visible()


def test_renaming_and_deleting_a_run(site, page, tmp_path):
    site.command("import", write_hour(tmp_path / "brief/agent01/hour_01"))
    page.goto(f"{site.url}/runs/brief")
    page.get_by_role("button", name="Settings").click()
    page.get_by_label("Title").fill("<i>塔</i>")
    page.get_by_role("button", name="Rename").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("<i>塔</i>")

    page.get_by_role("button", name="Settings").click()
    page.get_by_role("button", name="Delete this run").click()
    assert site.request("/runs/brief").status == 200
    page.get_by_role("button", name="Delete for good").click()
    expect(page.get_by_role("heading", name="Library")).to_be_visible()
    assert site.request("/runs/brief").status == 404


def test_sharing_a_run_by_a_link_and_revoking_it(new_site, page, tmp_path):
    site = new_site(REPLAYER_URL="http://localhost")
    site.command("import", write_hour(tmp_path / "secret/agent01/hour_01"))
    make_administrator(site.start())
    for path in ("/compare?run=secret", "/compare.csv?run=secret", "/prices?run=secret"):
        assert Person(site).get(path).status_code == 404
    for table in ("figures", "figures.csv", "agents.csv", "tools.csv"):
        assert Person(site).get(f"/api/v1/runs/secret/{table}").status_code == 404
    assert "secret" not in Person(site).get("/compare").text
    assert "No public runs yet" in Person(site).get("/").text

    page.goto(f"{site.url}/account/sign-in?next=/runs/secret")
    page.get_by_label("Username").fill("root")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()
    page.get_by_role("button", name="Settings").click()
    page.get_by_role("radio", name="Private").focus()
    for key in "ArrowDown", "ArrowDown":
        page.keyboard.press(key)
    expect(page.get_by_role("button", name="Make the run public")).to_be_visible()
    assert Person(site).get("/runs/secret").status_code == 404
    page.keyboard.press("ArrowUp")
    page.get_by_role("button", name="Make the run unlisted").click()
    field = page.get_by_role("textbox", name="Link")
    link = field.input_value()
    seen = Person(site).get(link.removeprefix(site.url))
    assert seen.status_code == 200
    assert "Add files" not in seen.text

    page.get_by_role("button", name="Revoke link").click()
    expect(field).not_to_have_value(link)
    expect(page.get_by_role("status")).to_contain_text("The old link no longer works")
    assert Person(site).get(link.removeprefix(site.url)).status_code == 404
    page.get_by_role("button", name="Close").click()
    expect(page.locator(".page-title")).to_contain_text("Unlisted")
