"""The Share dialog: links, clips, pictures and videos."""

import base64
import re
from urllib.parse import urlsplit
from zipfile import ZipFile

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.hours import write_hour
from tests.shared import PASSWORD, make_administrator

HOUR = "/runs/walk/agent01/1"
CLIPBOARD = ["clipboard-read", "clipboard-write"]

# Decodes a video, and gives its length, its size and the brightness of each pixel at some moments.
DECODE = """async ([data, moments]) => {
  const video = document.createElement("video");
  const next = (name) => new Promise((resolve, reject) => {
    video.addEventListener(name, resolve, { once: true });
    video.onerror = () => reject(new Error(video.error.message));
  });
  video.src = URL.createObjectURL(new Blob([Uint8Array.from(atob(data), (c) => c.charCodeAt(0))]));
  await next("loadeddata");
  const { videoWidth: width, videoHeight: height, duration } = video;
  const pen = new OffscreenCanvas(width, height).getContext("2d");
  const frames = [];
  for (const moment of moments) {
    video.currentTime = moment;
    await next("seeked");
    // A busy browser says "seeked" before the new frame can be drawn.
    for (let tries = 0; ; tries++) {
      const frame = new VideoFrame(video);
      const lag = moment - frame.timestamp / 1e6;
      pen.drawImage(frame, 0, 0);
      frame.close();
      if (Math.abs(lag) < 0.04) break;
      if (tries > 400) throw new Error(`The video has no frame at ${moment}.`);
      await new Promise((resolve) => setTimeout(resolve, 50));
    }
    frames.push([...pen.getImageData(0, 0, width, height).data.filter((_, i) => i % 4 === 1)]);
  }
  return { duration, size: [width, height], frames };
}"""


@pytest.fixture(scope="module", autouse=True)
def _library(site, tmp_path_factory):
    run = tmp_path_factory.mktemp("runs") / "walk"
    for hour in 1, 2:
        write_hour(run / f"agent01/hour_0{hour}", hour, 8)
    site.command("import", run)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def field(page, name):
    return page.get_by_role("textbox", name=name, exact=True)


def share(page, tab="Link"):
    button(page, "Share").click()
    dialog = page.get_by_role("dialog", name="Share")
    dialog.get_by_role("tab", name=tab).click()
    return dialog


def set_size(dialog, width, height):
    for name, pixels in ("Width", width), ("Height", height):
        dialog.get_by_role("spinbutton", name=name).fill(str(pixels))
        dialog.get_by_role("spinbutton", name=name).blur()


def download(page, control):
    with page.expect_download(timeout=120_000) as started:
        control.click()
    return started.value.path()


def decode(page, path, moments):
    """In a blank page, since the site's policy lets no page play a blob."""
    blank = page.context.new_page()
    return blank.evaluate(DECODE, [base64.b64encode(path.read_bytes()).decode(), moments])


def changed_pixels(first, second):
    return sum(abs(a - b) > 24 for a, b in zip(first, second, strict=True))


def test_the_link_is_copied_by_keyboard_and_restores_the_view(watch, new_page, site):
    page = watch(f"{HOUR}?file=notes.md", new_page(permissions=CLIPBOARD))
    page.evaluate("replayer.seek(3.25)")
    button(page, "Top").click()
    button(page, "Share").press("Enter")
    expect(button(page, "Copy link")).to_be_focused()
    expect(page.get_by_role("dialog")).to_contain_text("Only this computer can open it")
    page.keyboard.press("Enter")
    expect(button(page, "Copied")).to_be_visible()
    link = page.evaluate("navigator.clipboard.readText()")
    page.keyboard.press("Escape")
    expect(button(page, "Share")).to_be_focused()

    watch(link.removeprefix(site.url), page)
    assert page.evaluate("replayer.time") == 3.25
    expect(button(page, "Top")).to_have_attribute("aria-pressed", "true")
    expect(page.get_by_role("tabpanel", name="Workspace")).to_contain_text("hour 1")


def test_a_search_hit_opens_in_place_and_back_and_forward_follow_it(watch):
    page = watch(f"{HOUR}?t=5")
    page.evaluate("window.samePage = true")
    button(page, "Search").click()
    page.keyboard.type("This is hour 2")
    page.get_by_role("dialog").get_by_role("link", name="This is hour 2").click()
    expect(page).to_have_url(re.compile("/agent01/2"))
    dialog = share(page)
    page.go_back()
    expect(dialog).to_be_hidden()
    expect(page).to_have_title(re.compile("^Hour 1"))
    assert page.evaluate("replayer.time") == 5
    page.go_forward()
    expect(page).to_have_title(re.compile("^Hour 2"))
    assert page.evaluate("[replayer.time, window.samePage]") == [1, True]


def test_a_clip_is_previewed_made_passed_on_edited_and_deleted(watch, site):
    page = watch(f"{HOUR}?t=3&end=6&cam=top")
    dialog = share(page, "Clip")
    expect(field(dialog, "Start")).to_have_value("0:03")
    expect(dialog).to_contain_text("0 chat messages · 0 files")
    field(dialog, "End").fill("0:02")
    button(dialog, "Save clip").click()
    expect(dialog.get_by_role("alert")).to_have_text("The end must be after the start.")
    field(dialog, "Start").fill("0.8")
    field(dialog, "Title").fill("A <b>walk</b>")
    expect(dialog).to_contain_text("1 chat message · 0 files")

    button(dialog, "Preview").click()
    preview = page.frame_locator("iframe").locator("main")
    expect(preview).to_contain_text("This is hour 1.", timeout=60_000)
    expect(preview).not_to_contain_text("Resting.")
    button(dialog, "Close preview").click()
    assert site.api("/clips")["items"] == []

    button(dialog, "Save clip").click()
    expect(dialog.get_by_role("heading", name="A <b>walk</b>")).to_be_focused(timeout=60_000)
    [clip] = site.api("/clips")["items"]
    chosen = {"start": 0.8, "end": 2, "camera": "top", "transcript": True, "workspace": False}
    assert chosen.items() <= clip.items()
    expect(field(dialog, "The link")).to_have_value(clip["url"])
    dialog.get_by_role("checkbox", name="Loop").check()
    dialog.get_by_role("combobox", name="Theme").select_option("dark")
    assert f'"{clip["embed_url"]}?loop=1&amp;theme=dark"' in field(dialog, "The HTML").input_value()
    field(dialog, "The new gallery's title").fill("Walks")
    button(dialog, "Add").click()
    expect(dialog.get_by_role("link", name="In Walks")).to_be_visible()
    assert [tile["id"] for tile in site.api("/galleries")["items"][0]["clips"]] == [clip["id"]]

    poster = site.request(clip["poster_url"]).body
    button(dialog, "Edit A <b>walk</b>").click()
    dialog.get_by_role("checkbox", name="Workspace").check()
    field(dialog, "Title").fill("Notes")
    field(dialog, "End").fill("7")
    field(dialog, "End").press("Enter")
    expect(dialog.get_by_role("heading", name="Notes")).to_be_visible(timeout=60_000)
    edited = site.api(f"/clips/{clip['id']}")
    assert (edited["end"], edited["workspace"]) == (7, True)
    assert site.request(edited["poster_url"]).body != poster

    button(dialog, "Delete Notes").click()
    button(dialog, "Delete for good").click()
    expect(button(dialog, "Edit Notes")).to_be_hidden()
    assert site.request(clip["url"]).status == 404


def test_a_phone_saves_a_picture_of_the_chosen_size_and_the_hour_as_a_site(watch, new_page):
    phone = new_page(viewport={"width": 390, "height": 780}, has_touch=True, is_mobile=True)
    page = watch(f"{HOUR}?t=2", phone)
    button(page, "Share").tap()
    page.get_by_role("tab", name="Picture").tap()
    set_size(page, 321, 200)
    with Image.open(download(page, button(page, "Save PNG"))) as picture:
        assert (picture.format, picture.size) == ("PNG", (321, 200))
        assert len(picture.getcolors(321 * 200)) > 100
    page.get_by_role("tab", name="Download").tap()
    with ZipFile(download(page, page.get_by_role("link", name="Download hour"))) as archive:
        assert "walk-agent01-1/index.html" in archive.namelist()


@pytest.mark.parametrize("kind", ["MP4", "WebM"])
def test_a_video_has_the_right_length_and_moving_frames(watch, kind):
    page = watch(f"{HOUR}?t=3&end=4")
    page.evaluate("replayer.speed = 2")
    dialog = share(page, "Video")
    set_size(dialog, 160, 90)
    dialog.get_by_role("checkbox", name="Transcript").uncheck()
    dialog.get_by_role("radio", name=kind).check()
    video = decode(page, download(page, button(dialog, f"Save {kind}")), [0.01, 0.25, 0.49])
    assert video["duration"] == pytest.approx(0.5, abs=0.01)
    assert video["size"] == [160, 90]
    first, middle, last = video["frames"]
    assert min(changed_pixels(first, middle), changed_pixels(middle, last)) > 50
    assert page.evaluate("replayer.time") == 3


def test_captions_are_drawn_at_the_foot_of_a_video(watch):
    page = watch(f"{HOUR}?t=1.1&end=1.2")
    dialog = share(page, "Video")
    set_size(dialog, 320, 180)
    frames = []
    for captioned in True, False:
        dialog.get_by_role("checkbox", name="Transcript").set_checked(captioned)
        frames += decode(page, download(page, button(dialog, "Save MP4")), [0.01])["frames"]
    foot = 320 * 150
    assert changed_pixels(*(frame[foot:] for frame in frames)) > 200
    assert changed_pixels(*(frame[:foot] for frame in frames)) < 50


def test_a_cancelled_video_is_not_saved(watch):
    page = watch(f"{HOUR}?end=8")
    page.evaluate("replayer.speed = 0.25")
    downloads = []
    page.on("download", lambda started: downloads.append(started))
    dialog = share(page, "Video")
    set_size(dialog, 160, 90)
    button(dialog, "Save MP4").click()
    expect(dialog).to_contain_text("of 960", timeout=60_000)
    button(dialog, "Cancel").click()
    expect(dialog.get_by_role("status")).to_have_text("32 s of video, with no sound.")
    assert downloads == []


def test_a_browser_that_cannot_encode_says_so(watch, page):
    page.add_init_script("delete window.VideoEncoder")
    dialog = share(watch(HOUR), "Video")
    expect(dialog.get_by_role("alert")).to_contain_text("This browser cannot encode video.")
    expect(button(dialog, "Save MP4")).to_be_disabled()


def test_a_shared_server_says_who_can_open_the_link(new_site, tmp_path, new_page):
    (write_hour(tmp_path / "walk/agent01/hour_01") / "recording.clawrec").unlink()
    site = new_site(REPLAYER_URL="http://replays.test").start()
    make_administrator(site)
    site.command("import", tmp_path / "walk")
    owner, outsider = new_page(), new_page()
    owner.goto(f"{site.url}/account/sign-in?next={HOUR}")
    owner.get_by_label("Username").fill("root")
    owner.get_by_label("Password").fill(PASSWORD)
    owner.keyboard.press("Enter")
    dialog = share(owner)
    expect(dialog.get_by_role("tab")).to_have_text(["Link", "Clip", "Download"])

    def make(visibility, audience):
        dialog.get_by_role("combobox").select_option(visibility)
        button(dialog, f"Make the run {visibility}").click()
        expect(dialog.get_by_text(audience, exact=True)).to_be_visible()
        return field(dialog, "The link").input_value()

    expect(dialog).to_contain_text("Only the run's owner and administrators can open it")
    assert site.request(field(dialog, "The link").input_value()).status == 404

    outsider.goto(make("unlisted", "Anyone with the link can open it"))
    expect(share(outsider).get_by_role("combobox")).to_have_count(0)
    outsider.get_by_role("tab", name="Clip").click()
    expect(outsider.get_by_role("dialog")).to_contain_text("administrators can make clips of it")

    link = make("public", "Anyone can open it")
    assert urlsplit(link).query == ""
    outsider.goto(link)
    expect(share(outsider, "Clip")).to_contain_text("Sign in to make a clip")
