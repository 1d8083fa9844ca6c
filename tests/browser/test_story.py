import math
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.support import ROOT

BOWLING = "/runs/demo-long/mira/7"

_RECORD_LETTERING = """() => {
  window.lettering = [];
  const { fillText } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
    if (this.canvas.width === 1920) lettering.push(text);
    fillText.call(this, text, ...place);
  };
}"""


@pytest.fixture(scope="module")
def site(site):
    site.command("import", ROOT / "fixtures/demo/demo-long.tar.xz")
    return site


def farthest_pin(site):
    """Its name and how far it went over the ground, from the recorded poses."""
    explanation = site.api(f"{BOWLING}/explanation")
    [throw] = (event for event in explanation["events"] if event["kind"] == "throw")
    pins = explanation["summary"]["picture"]["entities"]
    assert len(pins) == 10
    before, after = (
        {
            each["id"]: each["position"][::2]
            for each in site.api(f"{BOWLING}/state?t={t}")["entities"]
        }
        for t in (throw["t"], 26)
    )
    distance, pin = max((math.dist(before[pin], after[pin]), pin) for pin in pins)
    return next(each["name"] for each in explanation["entities"] if each["id"] == pin), distance


def test_finding_titling_tagging_and_drawing_the_bowling_hour(site, page):
    page.goto(f"{site.url}/runs/demo-long")
    tabs = page.get_by_role("navigation", name="Parts of the run")
    tabs.get_by_role("link", name="Story").click()
    hour = page.get_by_role("article").filter(has_text="Invented bowling")
    hour.get_by_role("button", name="Title hour 7 of Mira").click()
    page.get_by_role("textbox", name="Title").fill("The first strike")
    page.keyboard.press("Enter")
    expect(hour.get_by_role("heading")).to_have_text("Mira The first strike")
    picture = page.get_by_role("link", name="Watch hour 7 of Mira, Otto").locator("img")
    expect(picture).to_have_js_property("naturalWidth", 600)

    hour.get_by_role("link", name="The first strike").click()
    page.wait_for_url(f"**{BOWLING}*")
    page.evaluate("replayer.ready")
    for t, tag in (10, "setup"), (20.8, "strike"), (21.2, "strike"):
        page.evaluate(f"replayer.seek({t})")
        page.keyboard.press("m")
        page.get_by_role("textbox", name="Tags").fill(tag)
        page.keyboard.press("Enter")
        expect(page.get_by_role("dialog")).to_have_count(0)

    page.get_by_role("tab", name="Events").click()
    page.get_by_role("button", name="Throws").click()
    throw = page.locator(".event-row").filter(has_text="Threw Rock_1")
    throw.click()
    throw.get_by_role("button", name="Before and after").click()
    figure = page.get_by_role("region", name="Before and after")
    figure.get_by_role("button", name="Distances and options").click()
    name, distance = farthest_pin(site)
    farthest = (
        figure.get_by_role("row").filter(has_text=re.compile("^Block_")).first.get_by_role("cell")
    )
    expect(farthest.first).to_have_text(name)
    assert float(farthest.nth(1).inner_text()) == pytest.approx(distance, abs=0.01)

    page.get_by_role("button", name="Share").click()
    page.get_by_role("tab", name="Picture").click()
    page.evaluate(_RECORD_LETTERING)
    with page.expect_download() as download:
        page.get_by_role("button", name="Save PNG").click()
    with Image.open(download.value.path()) as saved:
        assert saved.size == (1920, 1080)
    assert any(text.endswith(f"{distance:.2f} m") for text in page.evaluate("lettering"))

    page.goto(f"{site.url}/runs/demo-long/-/story")
    expect(hour.get_by_role("heading")).to_have_text("Mira The first strike")
    tabs.get_by_role("link", name="Notes").click()
    expect(page.get_by_role("heading", name="Tags by hour")).to_be_visible()
    column = page.get_by_role("columnheader").all_inner_texts().index("7")
    for tag, count in ("strike", "2"), ("setup", "1"):
        cells = page.get_by_role("row").filter(has_text=tag).locator("th, td")
        expect(cells.nth(column)).to_have_text(count)
        expect(cells.last).to_have_text(count)
