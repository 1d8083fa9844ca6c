"""Inspecting, measuring and speech, in a small world seen from straight above and in the demo."""

import csv
import math
import re

import pytest
from playwright.sync_api import expect

from fixtures.writers.recording import RecordingWriter, body, entity, player
from tests.browser.pixels import COUNT_DRAWS, PHONE, canvas, count_pixels, show, wait_for_pictures

EYE_HEIGHT = 40
WHITE = "Math.min(r, g, b) > 245"
YELLOW = "r > g && g > b + 70"
PINK = "r > 240 && b > g + 50"


@pytest.fixture(scope="module", autouse=True)
def _library(site, tmp_path_factory):
    """A ball rolls along x at 5 a second from 1 s to 3 s, and goes at 25 s."""
    run = tmp_path_factory.mktemp("runs") / "yard"
    floor = entity(1, (0, -0.5, 0), size=(200, 1, 200), color=(0.3, 0.3, 0.3), static=True)
    plinth = entity(2, (-8, 2, 0), size=(4, 4, 4), color=(0.4, 0.4, 0.4), static=True)
    root = body(2000, (0, 2.55, -8))
    pip = player("Pip", root)
    with RecordingWriter(run / "agent01/hour_01/recording.clawrec", "B") as recording:
        for tick in range(1500):
            x = -8 + 5 * min(max(tick / 50 - 1, 0), 2)
            ball = [entity(10, (x, 0.5, 8), shape="Ball")] if tick < 1250 else []
            recording.sample(tick, tick * 20, [floor, plinth, root, *ball], [pip])
        recording.chat(500, 10_000, pip["id"], "Pip", "見て、ボールが転がった。 Did you see that?")
    site.command("import", run)


@pytest.fixture
def yard(watch, page):
    page.add_init_script(COUNT_DRAWS)
    watch(f"/runs/yard/agent01/1?cam=top&pose=0_0_{EYE_HEIGHT}_0_0_0")
    expect(page.get_by_role("option", name="Pip")).to_be_attached()
    return page


@pytest.fixture(scope="module")
def demo(site):
    site.command("demo", "--short")
    return "/runs/demo-home/pip/1"


def spot(page, x, y, z):
    """Where a point of the yard is on the screen."""
    box = canvas(page).bounding_box()
    scale = box["height"] / 2 / math.tan(math.radians(23)) / (EYE_HEIGHT - y)
    return box["x"] + box["width"] / 2 + x * scale, box["y"] + box["height"] / 2 + z * scale


def card(page, name="Inspector"):
    return page.get_by_role("region", name=name)


def values(card, term):
    return card.locator("dl > div", has_text=term).get_by_role("definition")


def test_a_click_opens_a_card_that_follows_the_playhead(yard):
    yard.mouse.click(*spot(yard, -8, 0.5, 8))
    expect(values(card(yard), "Position")).to_have_text(["\N{MINUS SIGN}8.00", "0.50", "8.00"])
    expect(yard.get_by_role("img", name="Speed, at most 5.00")).to_be_visible()
    show(yard, 2.8)
    expect(values(card(yard), "Position")).to_have_text(["1.00", "0.50", "8.00"])
    expect(values(card(yard), "Speed")).to_have_text(["5.00"])
    show(yard, 26)
    expect(card(yard)).to_contain_text("It does not exist at this moment.")
    yard.keyboard.press("Escape")
    expect(card(yard)).to_be_hidden()


def test_a_drag_inspects_nothing(yard):
    x, y = spot(yard, -8, 4, 0)
    yard.mouse.move(x, y)
    yard.mouse.down()
    yard.mouse.move(x + 30, y, steps=2)
    yard.mouse.up()
    expect(yard).not_to_have_url(re.compile(f"{EYE_HEIGHT}_0_0_0"))
    expect(card(yard)).to_be_hidden()


def test_the_keyboard_chooses_an_entity(yard):
    yard.get_by_role("combobox", name="Inspect").press("ArrowDown")
    expect(card(yard).get_by_role("heading")).to_have_text("Pip")
    expect(values(card(yard), "Size")).to_have_text(["2.00", "5.00", "2.00"])


def test_a_track_downloads_as_csv(yard):
    yard.mouse.click(*spot(yard, -8, 0.5, 8))
    with yard.expect_download() as download:
        card(yard).get_by_role("button", name="Download its track as CSV").click()
    with download.value.path().open() as file:
        rows = {row["t"]: row for row in csv.DictReader(file)}
    assert (rows["2"]["x"], rows["2"]["speed"], rows["25"]["x"]) == ("-3", "5.00", "")
    assert len(rows) == 102


def test_a_trail_is_drawn_within_the_budget_and_then_nothing_is(yard):
    yard.mouse.click(*spot(yard, -8, 0.5, 8))
    expect(card(yard).get_by_role("button", name="Download its track")).to_be_enabled()
    show(yard, 2.3)
    assert 0 < show(yard, 2.4) <= 40
    with_trail = count_pixels(yard, WHITE)
    card(yard).get_by_role("button", name="Show its trail").click()
    assert count_pixels(yard, WHITE) < with_trail - 30
    yard.evaluate("draws = 0")
    wait_for_pictures(yard, 10)
    assert yard.evaluate("draws") == 0


def test_the_ruler_measures_between_two_surfaces(yard):
    yard.get_by_role("button", name="Measure").click()
    yard.mouse.click(*spot(yard, -8, 0, 6))
    yard.mouse.click(*spot(yard, -8, 4, 0))
    ruler = card(yard, "Measurement")
    expect(values(ruler, "Height")).to_have_text(["4.00 m"])
    assert float(values(ruler, "Distance").inner_text().removesuffix(" m")) == pytest.approx(
        math.hypot(4, 6), abs=0.15
    )
    yard.keyboard.press("Escape")
    expect(ruler).to_be_hidden()


def test_hovering_lights_a_thing_up(yard):
    before = count_pixels(yard, YELLOW)
    yard.mouse.move(*spot(yard, -8, 4, 0))
    assert count_pixels(yard, YELLOW) > before + 200


def test_speech_is_shown_for_a_while_after_it_is_said(yard):
    areas = []
    for t in 9.9, 12, 24:
        show(yard, t)
        areas.append(count_pixels(yard, WHITE))
    before, during, after = areas
    assert during > before + 4000
    assert after == before


def test_on_a_phone_speech_keeps_off_the_speaker_and_the_card_off_the_picture(watch, new_page):
    phone = watch(f"/runs/yard/agent01/1?cam=top&pose=0_0_{EYE_HEIGHT}_0_0_0", new_page(**PHONE))
    box = canvas(phone).bounding_box()
    upper_half = box | {"height": box["height"] / 2}
    expect(phone.get_by_role("option", name="Pip")).to_be_attached()
    areas, speakers = [], []
    for t in 9.9, 12:
        phone.evaluate("t => replayer.seek(t)", t)
        areas.append(count_pixels(phone, WHITE))
        speakers.append(phone.screenshot(clip=upper_half))
    assert areas[1] > areas[0] + 2000
    assert speakers[0] == speakers[1]

    phone.get_by_label("Inspect", exact=True).select_option("Pip")
    top = card(phone).bounding_box()["y"]
    assert box["y"] + canvas(phone).bounding_box()["height"] == pytest.approx(top, abs=4)


def test_a_held_thing_leads_to_its_holder_its_events_and_their_calls(watch, demo):
    page = watch(f"{demo}?t=29")
    page.get_by_role("combobox", name="Inspect").select_option(label="Ring")
    expect(values(card(page), "Held by")).to_have_text(["Pip"])

    pickup = card(page).locator(".inspector-row", has_text="Picked up Ring")
    pickup.get_by_role("button", name="Open the tool call behind it").click()
    expect(page).to_have_url(re.compile(r"entry=\d+"))
    moment = page.evaluate("replayer.time")
    pickup.get_by_role("button", name="Picked up Ring").click()
    expect(page).to_have_url(re.compile(r"cam=orbit&pose=|pose=.*cam=orbit"))
    assert page.evaluate("replayer.time") == pytest.approx(moment - 1)
    expect(values(card(page), "Held by")).to_have_text([""])


def test_a_walk_s_target_is_shown_on_request(watch, demo):
    page = watch(f"{demo}?t=29&pose=104_62_27")
    expect(page.get_by_role("option", name="Ring", exact=True)).to_be_attached()
    before = count_pixels(page, PINK)
    page.get_by_role("button", name="Show walk targets").click()
    assert count_pixels(page, PINK) > before + 50
