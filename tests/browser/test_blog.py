"""Clips of the demo, as their makers and the readers of a blog meet them."""

import re
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from tests.browser.hosting import static_host
from tests.clips import make_clip, send
from tests.support import ROOT

H3 = "/runs/demo-claude/agent01/3"


@pytest.fixture(scope="module")
def site(site):
    site.command("import", ROOT / "fixtures/demo/demo-claude")
    send(site, "PATCH", "/runs/demo-claude", visibility="public")
    return site


@pytest.fixture
def host(tmp_path):
    with static_host(tmp_path) as host:
        yield host


@pytest.fixture
def wordpress(site, page, host):
    """Embeds a link as WordPress does: within limits, in a sandbox, and with no style."""

    def paste(link, limits="maxwidth=500&maxheight=750"):
        html = site.request(f"/oembed?url={quote(link)}&{limits}").json()["html"]
        frame = re.sub(r'style=".*?"', 'sandbox="allow-scripts"', html)
        (host.folder / "post.html").write_text(frame)
        page.goto(f"{host.url}/post.html")
        return page.frame_locator("iframe")

    return paste


def clip_of(site, start, end, hour=3, **options):
    place = {"run": "demo-claude", "agent": "agent01", "hour": hour}
    return make_clip(site, **place, start=start, end=end, **options)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def open_paused(frame):
    frame.locator("html").evaluate("() => replayer.ready")


def test_a_clip_of_a_throw_shows_its_reader_a_throw(site, watch):
    page = watch(H3)
    page.get_by_role("tab", name="Events").click()
    page.get_by_text("Threw Rock, 19.2 m high").first.click()
    button(page, "Share").click()
    page.get_by_role("tab", name="Clip").click()
    button(page, "Save clip").click()
    expect(button(page, "New clip")).to_be_visible(timeout=60_000)

    page.goto(site.api("/clips")["items"][0]["embed_url"] + "?panels=events")
    open_paused(page)
    expect(page.locator(".event-row").first).to_contain_text("Threw Rock, 19.2 m high")
    expect(page.get_by_role("tabpanel")).not_to_contain_text("failed")


def test_a_narrow_post_can_be_read_looped_and_left(site, page, wordpress):
    clip = clip_of(site, 0, 30)
    frame = wordpress(f"{clip['url']}?cam=top")
    expect(frame.locator(".poster img")).to_have_js_property("naturalWidth", 1280)
    open_paused(frame)
    expect(button(frame, "Top")).to_have_attribute("aria-pressed", "true")
    assert frame.get_by_role("tabpanel").bounding_box()["width"] > 450
    call = frame.locator(".row-line", has=frame.locator(".entry-effect")).first
    line, effect = call.bounding_box(), call.locator(".entry-effect").bounding_box()
    assert effect["x"] + effect["width"] <= line["x"] + line["width"]
    assert call.locator(".entry-effect").evaluate("text => text.scrollWidth <= text.clientWidth")

    call.click()
    button(frame, "Loop this").click()
    button(frame, "Play the whole clip").click()
    expect(button(frame, "Play the whole clip")).to_be_hidden()
    button(frame, "Pause").click()

    frame.get_by_role("link", name="Full replay").click()
    address = frame.get_by_label("Address of the full replay")
    expect(address).to_have_value(re.compile(f"^{site.url}{H3}"))

    send(site, "DELETE", f"/clips/{clip['id']}")
    page.reload()
    expect(frame.get_by_role("heading")).to_have_text("This clip is no longer shared")


def test_a_low_frame_takes_turns_and_notes_only_what_it_shows(site, wordpress):
    clip = clip_of(site, 0, 5, hour=1, workspace=True)
    frame = wordpress(clip["url"], "maxwidth=420&maxheight=300")
    open_paused(frame)
    expect(frame.locator(".island-pane")).to_be_visible()
    expect(frame.get_by_role("note")).to_be_hidden()
    button(frame, "Show the transcript").click()
    assert frame.get_by_role("tabpanel").bounding_box()["width"] > 400
    frame.get_by_role("tab", name="Workspace").click()
    expect(frame.get_by_role("note")).to_contain_text("withheld")
    expect(frame.get_by_text("This clip shares no files")).to_be_visible()

    open_paused(frame := wordpress(f"{clip['url']}?panels=world"))
    expect(frame.locator(".island-pane")).to_be_visible()
    expect(frame.get_by_role("note")).to_be_hidden()


def test_a_phone_has_the_controls_in_sight_once_a_clip_plays(site, new_page):
    phone = new_page(viewport={"width": 390, "height": 720}, has_touch=True, is_mobile=True)
    phone.goto(clip_of(site, 0, 30, speed=0.1)["url"])
    phone.locator(".poster").tap()
    expect(button(phone, "Pause")).to_be_in_viewport(ratio=1)


def test_labels_speak_of_the_clip_and_not_of_its_hour(site, page):
    page.goto(clip_of(site, 40, 50)["embed_url"] + "?panels=transcript")
    open_paused(page)
    expect(page.get_by_text("No entry begins in this clip")).to_be_visible()
    rewritten = clip_of(site, 60, 69, workspace=True)
    page.goto(rewritten["embed_url"] + "?panels=workspace&file=SEMANTIC_MEMORY.md")
    open_paused(page)
    expect(page.get_by_text("as written before this clip")).to_be_visible()


def test_a_range_is_typed_and_files_of_unknown_time_are_chosen(site, watch):
    page = watch("/runs/demo-claude/agent01/1?t=3")
    button(page, "Share").click()
    page.get_by_role("tab", name="Clip").click()
    page.get_by_role("checkbox", name="Workspace").check()
    page.get_by_role("checkbox", name="Files whose time is not known").check()
    page.get_by_role("textbox", name="Start").select_text()
    page.keyboard.type("4")
    page.keyboard.press("Tab")
    page.keyboard.type("9")
    button(page, "Save clip").click()
    expect(button(page, "New clip")).to_be_visible(timeout=60_000)
    clip = site.api("/clips")["items"][0]
    assert (clip["start"], clip["end"]) == (4, 9)
    assert site.request(f"/api/v1/clips/{clip['id']}/files/SOUL.md").status == 200


def test_its_makers_browser_draws_a_poster_that_the_server_could_not(site, page):
    for other in site.api("/clips")["items"]:
        send(site, "DELETE", f"/clips/{other['id']}")
    clip = clip_of(site, 40, 60)
    drawn = re.compile("^data:image/jpeg")
    page.goto(clip["url"])
    expect(page.locator(".poster img")).to_have_attribute("src", drawn, timeout=60_000)
    first = site.fetch(clip["poster_url"])

    page.get_by_role("link", name="Edit").click()
    page.get_by_label("End").fill("0:42")
    button(page, "Save").click()
    expect(page.locator(".thumbnail img")).to_have_attribute("src", drawn, timeout=60_000)
    assert not site.api("/clips")["items"][0]["needs_poster"]
    assert site.fetch(clip["poster_url"]) != first


def test_an_older_gallery_editor_keeps_a_clip_that_was_added_since(site, page):
    first, second = ({"id": clip_of(site, 1, 2, title=name)["id"]} for name in ("One", "Two"))
    gallery = send(site, "POST", "/galleries", title="Old", clips=[first]).json()
    page.goto(f"{gallery['url']}/edit")
    send(site, "PATCH", f"/galleries/{gallery['id']}", title="New", clips=[first, second])
    page.get_by_label("Caption of One").fill("A caption")
    button(page, "Save").click()
    expect(page.locator(".tiles > li")).to_contain_text(["A caption", "Two"])
    expect(page.get_by_role("heading", level=1)).to_have_text("New")


def test_an_export_keeps_its_camera_and_follows_its_address(site, page, host):
    site.command("export", f"{H3}?t=4&end=8&cam=eyes", "--out", host.folder / "range")
    page.goto(f"{host.url}/range/")
    open_paused(page)
    expect(button(page, "Eyes")).to_have_attribute("aria-pressed", "true")

    site.command("export", "/runs/demo-claude?cam=top", "--out", host.folder / "run")
    page.goto(f"{host.url}/run/")
    open_paused(page)
    hour = page.get_by_label("Hour", exact=True)
    page.goto(f"{host.url}/run/#agent01/2")
    expect(hour).to_have_value("Hour 2")
    expect(button(page, "Top")).to_have_attribute("aria-pressed", "true")
    page.go_back()
    expect(hour).to_have_value("Hour 1")
    page.goto(f"{host.url}/run/index.html#agent01/9")
    expect(page.get_by_role("alert")).to_contain_text("This site has no agent01/9.")
    hour.select_option("Hour 3")
    expect(page).to_have_url(re.compile("#agent01/3$"))
