import re

import pytest
from playwright.sync_api import expect

from fixtures.writers.claude import ClaudeWriter
from fixtures.writers.workspace import write_files
from tests.browser.samples import HOSTILE, PIXEL, assert_stayed_text
from tests.hours import write_walk

MEMORY = "SEMANTIC_MEMORY.md"
WRONG = "# Island\n\n" + "".join(f"- Fact {n}\n" for n in range(12)) + "- The rock makes nothing.\n"
RIGHT = WRONG.replace("makes nothing", "makes blocks")
RECORDS = '{"summary": "Woke up"}\n{"summary": "Cut sho\n\n{"summary": "Climbed"}\n'
FIRST = {
    MEMORY: WRONG,
    "EPISODIC_MEMORY.jsonl": RECORDS,
    "big.txt": "".join(f"old line {n}\n" for n in range(15_000)),
    "data.bin": b"\x00\x01\x02",
    "diary.txt": "Day one.\n",
    "<img src=x>.md": HOSTILE,
    "scripts/walk.py": "import math\n\nprint(math.pi)\n",
    "view.png": PIXEL,
}
SECOND = FIRST | {
    MEMORY: RIGHT,
    "big.txt": "".join(f"new line {n}\n" for n in range(15_000)),
    "diary.txt": "Day one.\nDay two.\n",
    "plan.txt": "Build a tower.\n",
}


@pytest.fixture(scope="module", autouse=True)
def runs(site, tmp_path_factory):
    folder = tmp_path_factory.mktemp("runs")
    first, second, third = (folder / f"island/pip/hour_{number:02}" for number in (1, 2, 3))
    for hour in first, third:
        with ClaudeWriter(hour / "session.jsonl") as transcript:
            transcript.begin(0)
            transcript.say(5, f"Nothing to do in {hour.name}.")
    with ClaudeWriter(second / "session.jsonl") as transcript:
        transcript.begin(0)
        transcript.edit(10, MEMORY, "makes nothing", "makes blocks", WRONG)
        transcript.write(20, "plan.txt", SECOND["plan.txt"])
        transcript.say(30, "That is all for this hour.")
    write_files(first / "workspace", FIRST)
    write_files(second / "workspace", SECOND)
    write_files(third / "workspace", {f"logs/{n}.txt": f"Log {n}" for n in range(3000)})
    site.command("import", folder / "island", write_walk(folder / "bare.clawrec", seconds=1))


@pytest.fixture
def page_at(watch):
    return lambda query, hour=2: watch(f"/runs/island/pip/{hour}?panel=workspace&{query}")


def contents(page):
    return page.get_by_label("Contents")


def row(page, name):
    return page.get_by_role("treeitem", name=name)


def press(page, name):
    page.get_by_role("tabpanel").get_by_role("button", name=name).click()


def test_the_memory_file_opens_first_and_follows_the_playhead(page_at):
    page = page_at("t=5")
    expect(contents(page).get_by_role("listitem").last).to_have_text("The rock makes nothing.")
    page.evaluate("window.replayer.seek(15)")
    expect(contents(page)).to_contain_text("The rock makes blocks.")
    expect(row(page, MEMORY)).to_have_accessible_name(re.compile("Modified"))
    press(page, "Source")
    expect(contents(page)).to_contain_text("# Island")


def test_a_file_appears_when_it_is_written(page_at):
    page = page_at("t=5&file=plan.txt")
    expect(page.get_by_text("has not been written yet")).to_be_visible()
    expect(row(page, "plan.txt")).to_have_count(0)
    press(page, "Go to 0:20")
    expect(contents(page)).to_contain_text("Build a tower.")
    expect(row(page, "plan.txt")).to_have_accessible_name(re.compile("Added"))


def test_a_change_has_a_diff_a_time_and_a_tool_call(page_at):
    page = page_at("t=0")
    press(page, "Changes (1)")
    diff = page.get_by_role("group", name="Diff")
    expect(diff.locator(".diff-word")).to_have_text(["nothing", "blocks"])
    expect(diff).not_to_contain_text("Fact 0")
    press(page, "unchanged lines")
    expect(diff).to_contain_text("Fact 0")

    press(page, "Go to 0:10")
    assert page.evaluate("window.replayer.time") == pytest.approx(10, abs=0.1)
    press(page, "Tool call")
    expect(page.get_by_role("feed", name="Transcript").locator("ins")).to_contain_text("blocks")


def test_a_change_at_an_unknown_time_says_so_and_offers_the_snapshot(page_at):
    page = page_at("t=5&file=diary.txt")
    expect(page.get_by_text("Changed at an unknown time")).to_be_visible()
    expect(contents(page)).not_to_contain_text("Day two.")
    press(page, "Show the hour\u2019s end")
    expect(contents(page)).to_contain_text("Day two.")
    press(page, "Show the diff")
    expect(page.locator("ins")).to_have_text("Day two.")


def test_an_unknown_start_says_so(page_at):
    page = page_at("t=0", hour=1)
    expect(page.get_by_text("How this file started the hour is unknown")).to_be_visible()
    expect(contents(page)).to_contain_text("The rock makes nothing.")


def test_json_lines_are_records_and_a_malformed_line_is_kept(page_at):
    page = page_at("file=EPISODIC_MEMORY.jsonl")
    expect(page.get_by_text("Climbed", exact=True)).to_be_visible()
    expect(page.get_by_role("group", name="Line 2")).to_have_text('{"summary": "Cut sho')
    press(page, "Line 4")
    expect(page.get_by_text("Climbed", exact=True)).to_be_hidden()


def test_code_is_highlighted_and_numbered(page_at):
    page = page_at("file=scripts/walk.py")
    expect(contents(page).locator(".hljs-keyword")).to_have_text("import")
    expect(contents(page).locator("[data-number='3']")).to_have_text("print(math.pi)")


def test_an_image_is_shown_and_a_binary_file_downloads(page_at):
    page = page_at("file=view.png")
    expect(contents(page).locator("img")).to_have_js_property("naturalWidth", 1)
    page = page_at("file=data.bin")
    expect(page.get_by_text("No preview")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    assert download.value.path().read_bytes() == FIRST["data.bin"]


def test_a_large_file_that_was_wholly_rewritten_still_has_a_diff(page_at):
    page = page_at("file=big.txt")
    press(page, "Show the diff")
    expect(page.locator("del").first).to_have_text("old line 0")
    assert page.locator("del").count() < 100


def test_the_keyboard_reaches_any_of_thousands_of_files(page_at):
    page = page_at("t=0&file=logs/0.txt", hour=3)
    expect(contents(page)).to_have_text("Log 0")
    assert page.get_by_role("treeitem").count() < 60
    for key in "ArrowDown", "ArrowDown", "Enter":
        page.get_by_role("tree").press(key)
    expect(contents(page)).to_have_text("Log 2")
    for key in "ArrowLeft", "ArrowLeft":
        page.get_by_role("tree").press(key)
    expect(row(page, "logs")).to_have_attribute("aria-expanded", "false")
    assert page.evaluate("window.replayer.time") == 0

    page = page_at("file=logs/2999.txt", hour=3)
    expect(row(page, "2999.txt")).to_be_in_viewport()


def test_hostile_html_stays_text(page_at):
    page = page_at("file=%3Cimg%20src%3Dx%3E.md")
    expect(row(page, "<img src=x>.md")).to_be_visible()
    expect(contents(page)).to_contain_text("picture")
    assert_stayed_text(page.get_by_role("tabpanel"))
    press(page, "Source")
    expect(contents(page).locator(".hljs-link").first).to_be_visible()
    assert_stayed_text(page.get_by_role("tabpanel"))


def test_a_missing_file_or_workspace_says_so(page_at, watch):
    expect(page_at("file=nowhere.md").get_by_text("never held nowhere.md")).to_be_visible()
    page = watch("/runs/bare/pip/1?panel=workspace")
    expect(page.get_by_text("This hour has no workspace")).to_be_visible()


def test_a_link_goes_to_a_line_of_a_long_file_and_each_line_has_a_link(watch, new_page):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    watch("/runs/island/pip/2?t=5&file=big.txt&line=9035", page)
    marked = contents(page).locator("[aria-current]")
    expect(marked).to_have_text("old line 9034")
    expect(marked).to_be_in_viewport()

    press(page, "Copy a link to line 9036")
    expect(marked).to_have_text("old line 9035")
    expect(marked).to_be_in_viewport()
    assert page.evaluate("navigator.clipboard.readText()").endswith("?t=5&file=big.txt&line=9036")


def test_a_file_leads_to_its_history(page_at):
    page = page_at("file=scripts/walk.py")
    page.get_by_role("link", name="History across hours").click()
    expect(page).to_have_url(re.compile("/runs/island/pip/files/scripts/walk.py$"))
    expect(page).to_have_title(re.compile("walk.py"))
