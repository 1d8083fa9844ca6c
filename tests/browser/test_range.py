"""The range on the timeline."""

import re

import pytest
from playwright.sync_api import expect

from tests.hours import write_hour

HOUR = "/runs/range/agent01/1"


@pytest.fixture(scope="module", autouse=True)
def _library(site, tmp_path_factory):
    run = tmp_path_factory.mktemp("runs") / "range"
    write_hour(run / "agent01/hour_01", 1, 20)
    site.command("import", run)


def handle(page, end):
    return page.get_by_role("slider", name=f"Range {end}")


def ends(page):
    return [float(handle(page, end).get_attribute("aria-valuenow")) for end in ("start", "end")]


def drag(page, start, end):
    """Drags along the strip from one moment to another."""
    box = page.locator(".range-strip").bounding_box()
    y = box["y"] + box["height"] / 2
    page.mouse.move(box["x"] + box["width"] * start / 20, y)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] * end / 20, y, steps=2)
    page.mouse.up()


def test_a_range_is_dragged_out_resized_moved_and_cleared(watch):
    page = watch(HOUR)
    drag(page, 10, 4)
    assert ends(page) == pytest.approx([4, 10], abs=0.05)
    assert page.evaluate("replayer.time") == ends(page)[0]
    drag(page, 10.05, 12.05)
    assert ends(page) == pytest.approx([4, 12], abs=0.05)
    drag(page, 8, 19)
    assert ends(page) == pytest.approx([12, 20], abs=0.05)
    page.get_by_role("button", name="Clear the range").click()
    expect(handle(page, "start")).to_have_count(0)


def test_keys_set_a_range_that_is_in_the_address_and_loops(watch):
    page = watch(f"{HOUR}?t=5")
    for key in "i", "ArrowRight", "o":
        page.keyboard.press(key)
    handle(page, "end").press("ArrowLeft")
    expect(page).to_have_url(re.compile(r"(?=.*start=5\b)(?=.*end=9\b)"))
    page.evaluate("replayer.speed = 4, replayer.play()")
    page.wait_for_function("() => replayer.time > 7 && replayer.time < 9")
    page.wait_for_function("() => replayer.time < 7")
    page.keyboard.press("x")
    page.wait_for_function("() => replayer.time > 10")
