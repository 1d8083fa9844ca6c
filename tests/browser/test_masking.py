import io
from zipfile import ZipFile

from playwright.sync_api import expect

from tests.formats.test_secrets import ANY
from tests.hours import write_hour


def test_an_owner_masks_a_string_that_the_rules_left(site, page, tmp_path):
    notes = f"DB_PASSWORD=swordfish\nThe door opens to {ANY} only.\n"
    site.command("import", write_hour(tmp_path / "door/agent01/hour_01", notes=notes))
    page.goto(f"{site.url}/runs/door")
    page.get_by_role("link", name="Review secrets").click()
    masks = page.get_by_role("region", name="What was masked")
    remaining = page.get_by_role("region", name="Random-looking strings")
    expect(masks).to_contain_text("DB_PASSWORD=[masked:password]")

    remaining.get_by_role("link", name="hour 1").click()
    expect(page.locator("#side-panel")).to_contain_text(ANY)
    page.go_back()
    remaining.get_by_role("button", name="Mask").click()
    expect(page.get_by_label("Text to mask")).to_have_value(ANY)
    page.keyboard.press("Enter")

    expect(page.get_by_role("status")).to_contain_text("that you chose is masked", timeout=60_000)
    expect(masks).to_contain_text("The door opens to [masked:text] only.")
    expect(remaining.get_by_role("listitem")).to_have_count(0)
    with ZipFile(io.BytesIO(site.fetch("/api/v1/runs/door/export.zip"))) as export:
        exported = b"".join(map(export.read, export.namelist()))
    assert (b"opens to [masked:text]" in exported, ANY.encode() in exported) == (True, False)
