"""Events and their causes, and several agents on one island."""

import re

import pytest
from playwright.sync_api import expect

from fixtures.writers.claude import ClaudeWriter
from fixtures.writers.recording import RecordingWriter, body, player, player_id
from tests.support import ROOT

TOWER = "/runs/demo-claude/agent01/1"
PIP, HANA = "/runs/demo-home/pip/1", "/runs/demo-home/hana/1"
CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}


def write_stray_attempt(folder):
    """Pip reaches for nothing at 3 s, when only a background script can have made it."""
    with RecordingWriter(folder / "recording.clawrec") as recording:
        root = body(50, (0, 2.55, 0))
        for tick in range(400):
            recording.update(tick, tick * 16, [root], [player("Pip", root)])
        recording.action(188, 3008, player_id("Pip"), "Pickup", {"position": [9, 0, 9]})
    with ClaudeWriter(folder / "session.jsonl") as transcript:
        transcript.begin(0.1)
        transcript.shell(1, "python3 gather.py &")


@pytest.fixture(scope="module", autouse=True)
def _library(site, tmp_path_factory):
    stray = tmp_path_factory.mktemp("runs") / "stray"
    write_stray_attempt(stray / "agent01/hour_01")
    demo = ROOT / "fixtures/demo"
    site.command("import", demo / "demo-claude", demo / "demo-home", stray)


def rows(page, feed):
    return page.get_by_role("feed", name=feed).get_by_role("article")


def current(page):
    return page.get_by_role("feed").locator("[aria-current]")


def press(scope, name):
    scope.get_by_role("button", name=name).click()


def now(page):
    return page.evaluate("replayer.time")


def follow_copied_link(page):
    expect(page.get_by_role("button", name="Copied")).to_be_attached()
    page.goto(page.evaluate("navigator.clipboard.readText()"))
    page.evaluate("replayer.ready")


def test_choosing_an_event_frames_it_and_one_click_opens_its_call(site, watch):
    (throw,) = site.api(f"{TOWER}/events?kind=throw")["items"]
    page = watch(f"{TOWER}?panel=events")
    press(page, "Throws 1")
    expect(rows(page, "Events")).to_have_count(1)
    press(page, throw["text"])
    assert now(page) == pytest.approx(throw["t"] - 1)
    expect(current(page)).to_contain_text("First throw in the whole run")
    expect(page).to_have_url(re.compile("pose="))

    press(page, "Open the tool call")
    call = rows(page, "Transcript").filter(has_text="threw Rock_1, made 8 blocks")
    expect(call.get_by_role("group", name="Actions and events")).to_contain_text(throw["text"])
    press(call, "Loop this")
    start, end = (
        float(page.get_by_role("slider", name=f"Range {end}").get_attribute("aria-valuenow"))
        for end in ("start", "end")
    )
    assert start < throw["t"] < end
    expect(page.get_by_role("button", name="Pause")).to_be_visible()


def test_keys_step_through_the_listed_kind_and_an_event_has_a_link(watch, new_page):
    page = watch(f"{TOWER}?panel=events", new_page(**CLIPBOARD))
    press(page, "Towers 11")
    for key in "nnnp":
        page.keyboard.press(key)
    expect(current(page)).to_contain_text("Tower of 3 blocks")
    chosen = now(page)
    press(current(page), "Copy a link")
    follow_copied_link(page)
    expect(current(page)).to_contain_text("Tower of 3 blocks")
    assert now(page) == chosen


def test_a_failed_attempt_is_no_event_and_an_uncertain_cause_says_why(watch):
    page = watch("/runs/stray/agent01/1?panel=events")
    expect(page.get_by_text("No events")).to_be_visible()
    press(page, "Failed attempts 1")
    press(page, "The cause is uncertain")
    expect(current(page)).to_contain_text("A script that an earlier call left running")
    press(page, "gather.py")
    expect(page.get_by_text("It may have sent 1 action")).to_be_visible()


def test_highlights_play_in_turn_then_stop_and_are_left_by_seeking(site, watch):
    first, second = site.api(f"{TOWER}/explanation")["highlights"]
    page = watch(f"{TOWER}?panel=events")
    caption = page.get_by_role("region", name="Highlights")
    page.evaluate("replayer.speed = 0.01")
    press(page, "Highlights")
    expect(caption).to_contain_text(first["text"])
    page.evaluate("t => replayer.seek(t)", first["end"] - 0.001)
    expect(caption).to_contain_text(second["text"])
    assert now(page) == pytest.approx(second["t"], abs=1)
    page.evaluate("replayer.speed = 64")
    expect(caption).to_be_hidden()
    assert now(page) == second["end"]

    page.evaluate("replayer.speed = 0.01")
    page.keyboard.press("h")
    expect(caption).to_be_visible()
    page.evaluate("replayer.seek(50)")
    expect(caption).to_be_hidden()
    assert now(page) >= 50


def test_a_coordinate_lights_up_in_the_scene_and_a_name_inspects_its_object(watch):
    page = watch(f"{TOWER}?t=24&cam=top")
    point = current(page).get_by_text("(-31.4, 3.05, 26.9)")
    point.wait_for()
    page.evaluate("replayer.seek(24.1)")
    scene = page.locator(".island canvas")
    plain = scene.screenshot()
    point.focus()
    page.evaluate("replayer.seek(24.1)")
    assert scene.screenshot() != plain

    press(current(page), "Rock_1")
    expect(page.get_by_role("region", name="Island")).to_contain_text("Rock_1")
    expect(page.get_by_role("img", name="Height, at most")).to_be_visible()


def test_switching_agents_keeps_the_moment_the_range_and_the_camera(site, watch):
    view = "?t=24.5&start=20&end=30&cam=top"
    page = watch(PIP + view)
    expect(current(page)).to_contain_text("exec_command")
    press(page.get_by_role("group", name="Agents on this island"), "Hana")
    expect(page).to_have_url(site.url + HANA + view)
    expect(page.get_by_role("feed")).not_to_contain_text("exec_command")


def test_one_click_opens_the_call_behind_another_agents_event(site, watch):
    events = site.api(f"{HANA}/explanation")["events"]
    (jump,) = (event for event in events if event["kind"] == "jump")
    page = watch(f"{PIP}?t=34.5&panel=events")
    press(rows(page, "Events").filter(has_text=jump["text"]), "Open the tool call")
    expect(page).to_have_url(f"{site.url}{HANA}?t=34.5&entry={jump['entry']}")
    expect(page.get_by_role("group", name="Actions and events")).to_contain_text(jump["text"])


def test_transcripts_interleave_and_an_entry_links_to_its_own_agent(site, watch, new_page):
    page = watch(f"{PIP}?t=5", new_page(**CLIPBOARD))
    press(page, "Together")
    hana = rows(page, "Transcript").filter(has=page.get_by_title("Hana", exact=True))
    expect(hana.first).to_be_attached()
    expect(page.get_by_title("Pip", exact=True).first).to_be_attached()
    times = page.get_by_role("feed").get_by_role("button", name="Go to").all_inner_texts()
    assert times == sorted(times)

    press(hana.last, "Copy a link")
    follow_copied_link(page)
    expect(page).to_have_url(re.compile(rf"{HANA}\?.*entry=\d+"))
    expect(page.get_by_role("button", name="Together")).to_have_attribute("aria-pressed", "true")


def test_the_chat_follows_the_playhead(watch):
    page = watch(f"{PIP}?t=2&panel=chat")
    expect(current(page)).to_contain_text("一緒に塔を建てませんか")
    page.evaluate("replayer.seek(34)")
    expect(current(page)).to_contain_text("It holds!")
    expect(current(page)).to_be_in_viewport()
