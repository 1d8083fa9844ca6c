from playwright.sync_api import expect

from tests.hours import write_hour


def test_an_owner_mends_a_run_hour_by_hour(site, page, tmp_path):
    for agent, number in ("agent01", 1), ("agent01", 3), ("eko", 1):
        write_hour(tmp_path / f"mixed/{agent}/hour_0{number}", number, seconds=1)
    site.command("import", tmp_path / "mixed")
    page.goto(f"{site.url}/runs/mixed")
    page.get_by_role("button", name="Settings").click()
    page.get_by_role("link", name="Move or delete hours").click()
    dialog = page.get_by_role("dialog")

    page.get_by_role("button", name="Move hour 1 of eko").click()
    dialog.get_by_label("Hour", exact=True).press("Enter")
    expect(dialog.get_by_role("alert")).to_contain_text("where it is now")
    dialog.get_by_label("Agent").select_option("agent01")
    dialog.get_by_label("Hour", exact=True).press("Enter")
    expect(dialog.get_by_role("alert")).to_contain_text("already has hour 1")
    dialog.get_by_label("Hour", exact=True).fill("2")
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_have_text("Moved hour 1 of eko to mixed/agent01/2")
    expect(page.get_by_role("status")).to_be_focused()
    expect(page.get_by_role("region", name="eko")).to_be_hidden()

    page.goto(f"{site.url}/runs/mixed/eko")
    expect(page).to_have_url(f"{site.url}/runs/mixed/agent01")
    page.go_back()
    expect(page.get_by_role("region", name="agent01")).to_contain_text("3 hours")

    page.get_by_role("button", name="Delete hour 3 of agent01").click()
    dialog.get_by_role("button", name="Delete for good").click()
    expect(page.get_by_role("status")).to_have_text("Deleted hour 3 of agent01.")
    page.go_back()
    expect(page.get_by_role("main")).to_contain_text("1 agent · 2 hours")
    page.goto(f"{site.url}/organize?run=mixed")

    page.get_by_role("button", name="Move agent agent01").click()
    dialog.get_by_role("combobox", name="Run").select_option("A new run")
    dialog.get_by_label("Title of the new run").fill("Mended")
    dialog.get_by_label("Agent").select_option("A new agent")
    dialog.get_by_label("Name of the new agent").fill("Pip")
    page.keyboard.press("Enter")
    page.wait_for_url("**/runs/mended/pip")
    assert [run["name"] for run in site.api("/runs")["items"]] == ["mended"]
    assert [hour["hour"] for hour in site.api("/runs/mended/hours")["items"]] == [1, 2]
