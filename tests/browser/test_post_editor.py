import base64
from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.pixels import NO_WEBGL
from tests.hours import write_hour

REPLAY = "/runs/run/agent01/1"
PASTE = """(content, picture) => {
  const clipboardData = new DataTransfer();
  const bytes = Uint8Array.from(atob(picture), (character) => character.charCodeAt(0));
  clipboardData.items.add(new File([bytes], "red.png", { type: "image/png" }));
  content.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
}"""


@pytest.fixture(scope="module", autouse=True)
def _run(site, tmp_path_factory):
    run = tmp_path_factory.mktemp("source") / "run"
    write_hour(run / "agent01/hour_01", 1)
    site.command("import", run)


@pytest.fixture
def page(new_page, site):
    page = new_page(base_url=site.url)
    page.context.add_init_script(NO_WEBGL)
    return page


def text_of(page):
    return page.get_by_role("textbox", name="Text", exact=True)


def write_at_start(page, words):
    text_of(page).press("ControlOrMeta+Home")
    page.keyboard.insert_text(words)


def expect_status(page, words):
    expect(page.locator(".editor-status")).to_contain_text(words)


def confirm(page, action):
    page.get_by_role("dialog").last.get_by_role("button", name=action, exact=True).click()


def stored(page):
    return page.request.get(f"/api/v1/posts/{page.url.split('/')[-2]}").json()


def test_a_post_is_written_from_the_share_dialog_and_published(page):
    page.goto(f"{REPLAY}?t=1&end=3")
    page.get_by_role("button", name="Share").click()
    page.get_by_role("button", name="Add to post").click()
    page.get_by_label("Caption").fill("The walk")
    page.get_by_role("combobox", name="Post").select_option(label="A new post")
    confirm(page, "Add")
    page.get_by_role("link", name="Edit the post").click()

    preview = page.get_by_role("region", name="Preview")
    preview.locator(".poster").click()
    player = preview.locator(".embed-view").element_handle()
    page.get_by_label("Title", exact=True).fill("A walk ")
    write_at_start(page, "## It sets off\n\nFirst words.\n\n")
    expect(preview).to_contain_text("First words.")
    Image.new("RGB", (40, 30), "red").save(picture := BytesIO(), "PNG")
    page.keyboard.press("ArrowUp")
    text_of(page).evaluate(PASTE, base64.b64encode(picture.getvalue()).decode())
    expect(preview.get_by_alt_text("red")).to_have_js_property("naturalWidth", 40)
    assert player.evaluate("(player) => player.isConnected")

    page.get_by_role("button", name="Publish").click()
    shares = page.get_by_role("list", name="What the post shares")
    expect(shares).to_contain_text("With 1 picture.")
    expect(shares).to_contain_text("0:01 to 0:03")
    confirm(page, "Publish")
    page.get_by_role("button", name="Unpublish").click()
    assert stored(page)["published_revision"] == stored(page)["revision"]
    confirm(page, "Unpublish")
    expect(page.locator(".post-editor > header")).to_contain_text("Private")
    post = stored(page)
    page.get_by_role("button", name="Delete").click()
    confirm(page, "Delete")
    expect(page.get_by_role("heading", name="Your posts")).to_be_visible()
    assert page.request.get(post["url"]).status == 404


def test_a_link_is_not_added_to_a_finished_post_by_default(page):
    def new_post(title):
        return page.request.post("/api/v1/posts", data={"title": title, "markdown": ""}).json()[
            "id"
        ]

    draft, finished = new_post("Unfinished"), new_post("Finished")
    assert page.request.put(f"/api/v1/posts/{finished}/publication", data={}).ok
    page.goto("/runs/run")
    page.get_by_role("button", name="Add to post").click()
    expect(page.get_by_role("combobox", name="Post")).to_have_value(draft)


def test_the_preview_follows_the_cursor_and_the_scrolling(page):
    markdown = "\n\n".join(f"Paragraph {number}." for number in range(80))
    post = page.request.post("/api/v1/posts", data={"title": "Long", "markdown": markdown}).json()
    page.goto(f"/posts/{post['id']}/edit")
    preview = page.get_by_role("region", name="Preview")
    text_of(page).press("ControlOrMeta+End")
    page.keyboard.insert_text(" The end.")
    expect(preview.get_by_text("The end.")).to_be_in_viewport()
    page.locator(".cm-scroller").evaluate("(text) => text.scrollTo(0, 0)")
    expect(preview.get_by_role("heading", name="Long")).to_be_in_viewport()

    page.set_viewport_size({"width": 390, "height": 700})
    text_of(page).press("ControlOrMeta+End")
    page.keyboard.insert_text("\n\nOn a phone.")
    page.get_by_role("button", name="Preview").click()
    expect(preview.get_by_text("On a phone.")).to_be_in_viewport()


def test_no_text_is_lost_to_a_reload_a_lost_connection_or_another_tab(page):
    page.goto("/")
    page.get_by_role("link", name="Your posts").click()
    page.get_by_role("button", name="New post").click()

    def lose_answer(route):
        if route.request.method != "PATCH":
            return route.continue_()
        route.fetch()
        return route.abort()

    page.route("**/api/v1/posts/*", lose_answer)
    write_at_start(page, "one\n\ntwo")
    expect_status(page, "No connection")
    write_at_start(page, "Offline ")
    page.reload()
    expect(text_of(page)).to_contain_text("Offline one")
    page.unroute_all(behavior="wait")
    expect_status(page, "Saved")
    assert stored(page)["markdown"] == "Offline one\n\ntwo"

    other = page.context.new_page()
    other.goto(page.url)

    def edit_in_both(mine, theirs, their_place):
        page.route("**/api/v1/posts/*", lambda route: route.abort())
        write_at_start(page, mine)
        text_of(other).press(their_place)
        other.keyboard.insert_text(theirs)
        expect(other.get_by_role("region", name="Preview")).to_contain_text(theirs.strip())
        expect_status(other, "Saved")
        page.unroute_all(behavior="wait")

    edit_in_both("Merged ", " three", "ControlOrMeta+End")
    expect(text_of(page)).to_contain_text("three")
    expect_status(page, "Saved")
    merged = "Merged Offline one\n\ntwo three"
    assert stored(page)["markdown"] == merged

    other.reload()
    edit_in_both("Left ", "Right ", "ControlOrMeta+Home")
    page.get_by_role("button", name="Compare").click()
    assert stored(page)["markdown"] == f"Right {merged}"
    page.get_by_label("Use the other text").check()
    confirm(page, "Continue")
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(text_of(page)).to_contain_text("Right Merged")

    page.get_by_role("button", name="Versions").click()
    expect(page.get_by_role("dialog")).to_contain_text("Left Merged")
    confirm(page, "Restore")
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert stored(page)["markdown"] == f"Left {merged}"
