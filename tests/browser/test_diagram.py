"""The before-and-after figure, the ghost, and the marks in pictures and clips."""

import base64
import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from fixtures.writers.recording import RecordingWriter, body, entity, player
from tests.browser.pixels import count_pixels

HOUR = "/runs/lane/agent01/1"


@pytest.fixture(scope="module", autouse=True)
def _library(site, tmp_path_factory):
    """From 1 s to 5 s a ball rolls 3 along x and 4 along z each second. Hour 2 has only Pip."""
    run = tmp_path_factory.mktemp("runs") / "lane"
    floor = entity(1, (0, -0.5, 0), size=(200, 1, 200), color=(0.3, 0.3, 0.3), static=True)
    for hour, place in (1, (0, 2.55, -80)), (2, (6, 2.55, 6)):
        root = body(2000, place)
        pip = player("Pip", root)
        with RecordingWriter(run / f"agent01/hour_0{hour}/recording.clawrec", "B") as recording:
            for tick in range(300):
                rolled = min(max(tick / 50 - 1, 0), 4)
                ball = entity(10, (3 * rolled, 0.5, 4 * rolled), shape="Ball", color=(0, 0, 0))
                parts = [floor, root, ball] if hour == 1 else [floor, root]
                recording.sample(tick, tick * 20, parts, [pip])
    site.command("import", run)


def distances(page):
    bar = page.get_by_role("region", name="Before and after")
    bar.get_by_role("button", name="Distances and options").click()
    return bar.get_by_role("table", name="Distances").locator("td:nth-child(2)")


def saved_picture(page):
    with page.expect_download() as download:
        page.get_by_role("button", name="Save PNG").click()
    return Image.open(download.value.path())


def red_pixels(picture):
    colors = picture.convert("RGB").getcolors(picture.width * picture.height)
    return sum(count for count, (r, g, b) in colors if r > 150 and g < 70 and b < 70)


def test_one_key_makes_a_figure_that_reaches_the_link_the_picture_and_a_clip(site, watch):
    page = watch(f"{HOUR}?t=1&end=4")
    page.keyboard.press("b")
    expect(distances(page)).to_have_text("15.00")
    page.wait_for_url("**diagram=1%2C4*")

    page.get_by_role("button", name="Share").click()
    page.get_by_role("tab", name="Picture").click()
    page.get_by_label("Size", exact=True).select_option("720p")
    assert red_pixels(saved_picture(page)) > 300
    page.get_by_role("checkbox", name="Marks").uncheck()
    assert red_pixels(saved_picture(page)) < 50  # A little of Pip is red.
    page.get_by_role("checkbox", name="Marks").check()

    # The clip is shorter than the figure, and must not tell where the ball was before it.
    page.get_by_role("tab", name="Clip").click()
    start = page.get_by_role("textbox", name="Start")
    start.fill("3")
    start.blur()
    with page.expect_response(lambda response: response.url.endswith("/api/v1/clips")) as saved:
        page.get_by_role("button", name="Save clip").click()
    poster = saved.value.request.post_data_json["poster"].partition(",")[2]
    assert red_pixels(Image.open(io.BytesIO(base64.b64decode(poster)))) > 100
    page.goto(saved.value.json()["embed_url"] + "?autoplay=1")
    expect(distances(page)).to_have_text("5.00")


def test_a_ghost_comes_only_from_an_hour_that_the_page_lists(watch):
    page = watch(f"{HOUR}?cam=top&pose=0_0_30_6_0_6&ghost=agent01/9,0,0")
    ghost = page.get_by_role("region", name="Ghost")
    expect(ghost.get_by_role("alert")).to_have_text("There is no hour 9 of agent01 here.")
    colored = "Math.max(r, g, b) - Math.min(r, g, b) > 40"
    before = count_pixels(page, colored)

    ghost.get_by_label("Ghost’s hour").select_option("Hour 2")
    ghost.get_by_label("Ghost’s moment").fill("0:03")
    page.keyboard.press("Enter")
    page.wait_for_url("**ghost=agent01%2F2%2C3%2C0*")
    expect(ghost).to_have_attribute("aria-busy", "false")
    assert any(count_pixels(page, colored) > before + 200 for _ in range(20))
