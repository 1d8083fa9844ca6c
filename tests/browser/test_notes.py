import pytest
from playwright.sync_api import expect

from tests.browser.hosting import static_host, unpack
from tests.browser.pixels import NO_WEBGL
from tests.hours import write_hour

REPLAY = "/runs/run/agent01/1"


@pytest.fixture(scope="module", autouse=True)
def _run(site, tmp_path_factory):
    run = tmp_path_factory.mktemp("source") / "run"
    for number in 1, 2:
        write_hour(run / f"agent01/hour_0{number}", number)
    site.command("import", run)


def write_note(page, on, text, tags):
    page.keyboard.press("m")
    expect(page.get_by_role("dialog").get_by_role("button", name=on)).to_have_attribute(
        "aria-pressed", "true"
    )
    page.keyboard.type(text)
    page.get_by_label("Tags", exact=True).fill(tags)
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_be_hidden()


def test_one_key_notes_what_is_on_screen(site, page, tmp_path):
    page.add_init_script(NO_WEBGL)
    page.goto(f"{site.url}{REPLAY}?t=1.5")
    expect(page.get_by_role("feed")).to_contain_text("This is hour 1.")
    expect(page.get_by_role("main").get_by_text("Notes", exact=True)).to_have_count(0)
    write_note(page, "Moment", "Sets off", "walk")
    expect(page.get_by_role("list", name="Lanes")).to_contain_text("Notes")
    page.get_by_role("button", name="Write").click()
    write_note(page, "Entry", "Writes it down", "memory, walk")
    expect(page.get_by_role("article").filter(has_text="Write")).to_contain_text("Writes it down")
    page.goto(f"{site.url}{REPLAY}?t=2.5&end=3")
    write_note(page, "Range", "The last stretch", "walk")
    page.goto(f"{site.url}{REPLAY}?t=3.5&file=notes.md&line=1")
    write_note(page, "Line", "A belief", "")

    page.get_by_role("tab", name="Notes").click()
    page.get_by_role("button", name="Title this hour").click()
    page.get_by_label("Title", exact=True).fill("The walk")
    page.keyboard.press("Enter")
    expect(page.get_by_role("banner")).to_contain_text("The walk")

    page.get_by_role("link", name="walk").first.click()
    expect(page.get_by_role("row", name="agent01")).to_have_text("agent01 3 3", use_inner_text=True)
    stretch = page.locator(".note").filter(has_text="The last stretch")
    stretch.get_by_role("button", name="Make a clip").click()
    expect(stretch.get_by_role("link", name="Open the clip")).to_be_visible()
    (clip,) = site.api("/clips")["items"]
    assert (clip["title"], clip["start"], clip["end"]) == ("The last stretch", 2.5, 3)
    stretch.get_by_role("button", name="Delete the note").click()
    page.get_by_role("button", name="Delete for good").click()
    expect(page.locator(".note")).to_have_count(2)

    for query, carries in ("", False), ("?notes=true", True):
        index = unpack(site.fetch(f"/api/v1{REPLAY}/export.zip{query}"), tmp_path / str(carries))
        data = b"".join(path.read_bytes() for path in index.parent.glob("data/**/*.json"))
        assert (b"Sets off" in data, b"The walk" in data) == (carries, carries)
    site.command("export", "run", "--notes", "--out", tmp_path / "noted")
    with static_host(tmp_path / "noted") as host:
        page.goto(host.url)
        expect(page.get_by_role("feed")).to_contain_text("Sets off")


def test_hits_are_tagged_together_or_one_by_one(site, page):
    def tagged(tag):
        return [note["hour"] for note in site.api(f"/runs/run/notes?tag={tag}")["items"]]

    page.goto(f"{site.url}/search?q=This+is+hour")
    page.get_by_role("button", name="Tag these").click()
    page.get_by_label("Tags", exact=True).fill("greeting")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_contain_text("Tagged 2 places.")
    page.keyboard.press("Enter")

    page.get_by_role("button", name="Tag these").click()
    page.get_by_label("Tags", exact=True).fill("greeting, second")
    page.get_by_role("button", name="One by one").click()
    for key in "1", "ArrowRight", "2":
        page.keyboard.press(key)
    expect(page.get_by_role("button", name="2 second")).to_have_attribute("aria-pressed", "true")
    assert (tagged("greeting"), tagged("second")) == ([2], [2])
