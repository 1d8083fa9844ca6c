"""The replay page: playback, the timeline, links, and the moves between hours."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.pixels import NO_WEBGL
from tests.hours import BODY, write_hour

WALK = "/runs/walk/agent01"
LONG_HOUR = 120
"""Seconds: enough motion for more than one chunk."""


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    """The files of the run `walk`. Hour 3 has no recording, and hour 4 no transcript."""
    folder = tmp_path_factory.mktemp("runs")
    agent = folder / "walk/agent01"
    write_hour(agent / "hour_01", 1, LONG_HOUR)
    for number in 2, 3, 4:
        write_hour(agent / f"hour_0{number}", number, 20)
    (agent / "hour_03/recording.clawrec").unlink()
    (agent / "hour_04/session.jsonl").unlink()
    write_hour(folder / "walk/agent02/hour_01", 1, 20)
    return folder


@pytest.fixture(scope="module", autouse=True)
def _library(site, runs):
    site.command("import", runs / "walk")


def seek(page, t):
    page.evaluate("t => replayer.seek(t)", t)


def now(page):
    return page.evaluate("replayer.time")


def play_until(page, t, speed=16):
    page.evaluate("speed => { replayer.speed = speed }", speed)
    button(page, "Play").click()
    expect_time_past(page, t)
    page.evaluate("replayer.pause(), replayer.seek(replayer.time)")


def expect_time_past(page, t):
    page.wait_for_function("t => replayer.time > t", arg=t)


def button(page, name):
    return page.get_by_role("button", name=name)


def timeline(page):
    return page.get_by_role("slider", name="Timeline")


def point_at(page, share, lane=0):
    """A point of the timeline, so far across it, over one of its lanes."""
    box = timeline(page).bounding_box()
    label = page.get_by_role("list", name="Lanes").get_by_role("listitem").nth(lane).bounding_box()
    return box["x"] + share * box["width"], label["y"] + label["height"] / 2


def assert_scene_is_recorded(page, site, hour=f"{WALK}/1"):
    scene = page.evaluate("replayer.state()")
    recorded = {e["id"]: e for e in site.api(f"{hour}/state?t={now(page)}")["entities"]}
    assert scene["t"] == now(page)
    assert BODY in {entity["id"] for entity in scene["entities"]}
    for entity in scene["entities"]:
        for part in "position", "quaternion":
            assert entity[part] == pytest.approx(recorded[entity["id"]][part], abs=1e-3)


def test_the_scene_holds_the_recorded_state_after_any_seek(site, watch):
    page = watch(f"{WALK}/1?t=110.5")
    assert now(page) == 110.5
    assert_scene_is_recorded(page, site)
    for t in 0, 61.007, LONG_HOUR, 3.2:
        seek(page, t)
        assert now(page) == t
        assert_scene_is_recorded(page, site)


def test_playing_to_a_moment_equals_opening_it_and_moves_no_other_viewer(watch, new_page):
    player, bystander = watch(f"{WALK}/1"), watch(f"{WALK}/1?t=100", new_page())
    play_until(player, 5, speed=4)
    assert bystander.evaluate("[replayer.time, replayer.speed]") == [100, 1]
    seek(bystander, now(player))
    assert bystander.evaluate("replayer.state()") == player.evaluate("replayer.state()")


def test_the_address_restores_the_view_and_keeps_other_parameters(watch, new_page, site):
    page = watch(f"{WALK}/1?key=abc")
    seek(page, 12.345)
    button(page, "Top").click()
    page.get_by_role("tab", name="Chat").click()
    address = f"{WALK}/1?key=abc&t=12.345&cam=top&panel=chat"
    expect(page).to_have_url(site.url + address)

    other = watch(address, new_page())
    assert now(other) == 12.345
    expect(button(other, "Top")).to_have_attribute("aria-pressed", "true")
    expect(other.get_by_role("tabpanel", name="Chat")).to_contain_text("塔を建てよう")


def test_a_link_to_an_entry_opens_at_its_moment_and_one_to_a_file_opens_it(site, watch):
    entry = site.api(f"{WALK}/1/transcript")["items"][20]
    assert now(watch(f"{WALK}/1?entry={entry['id']}")) == entry["t"]
    page = watch(f"{WALK}/1?t=5&file=notes.md")
    expect(page.get_by_role("tabpanel", name="Workspace")).to_contain_text("hour 1")


def test_keys_move_the_playhead_and_change_the_view(watch):
    page = watch(f"{WALK}/1")
    moves = {
        "5": 60,
        ".": 60.016,
        ",": 60,
        "l": 70,
        "ArrowLeft": 65,
        "j": 55,
        "End": 120,
        "Home": 0,
    }
    for key, t in moves.items():
        page.keyboard.press(key)
        assert now(page) == t, key

    for key in ">>><cs":
        page.keyboard.press(key)
    assert page.evaluate("replayer.speed") == 4
    expect(button(page, "Orbit")).to_have_attribute("aria-pressed", "true")
    expect(button(page, "Skip idle")).to_have_attribute("aria-pressed", "true")
    page.keyboard.press("Space")
    expect(button(page, "Pause")).to_be_visible()
    page.keyboard.press("k")
    expect(button(page, "Play")).to_be_visible()
    page.keyboard.press("?")
    expect(page.get_by_role("dialog")).to_contain_text("Play or pause")


def test_a_focused_control_keeps_its_own_keys(watch):
    page = watch(f"{WALK}/1?t=30")
    page.get_by_role("tab", name="Transcript").press("ArrowRight")
    expect(page.get_by_role("tab", name="Workspace")).to_be_focused()
    divider = page.get_by_role("separator", name="Size of the island")
    divider.press("ArrowLeft")
    expect(divider).to_have_attribute("aria-valuenow", "60")
    page.get_by_label("Speed").press("8")
    button(page, "Skip idle").press("Space")
    expect(button(page, "Skip idle")).to_have_attribute("aria-pressed", "true")
    assert page.evaluate("[replayer.time, replayer.speed]") == [30, 8]


def test_space_plays_after_a_button_was_clicked(watch):
    page = watch(f"{WALK}/1")
    button(page, "Skip idle").click()
    page.keyboard.press("Space")
    expect(button(page, "Pause")).to_be_visible()
    expect(button(page, "Skip idle")).to_have_attribute("aria-pressed", "true")


def test_the_scene_follows_the_pointer_while_scrubbing(watch):
    page = watch(f"{WALK}/1")
    page.mouse.move(*point_at(page, 0.1))
    page.mouse.down()
    for share in 0.9, 0.25:
        page.mouse.move(*point_at(page, share))
        page.wait_for_function("t => Math.abs(replayer.state().t - t) < 0.2", arg=share * LONG_HOUR)
    page.mouse.up()
    expect(button(page, "Play")).to_be_visible()


def test_the_wheel_zooms_to_seconds_and_the_readout_names_what_is_there(watch):
    page = watch(f"{WALK}/1")
    page.mouse.move(*point_at(page, 0))
    page.mouse.wheel(0, -2000)
    expect(button(page, "Zoom in")).to_be_disabled()
    page.mouse.click(*point_at(page, 0.8))
    assert now(page) == pytest.approx(1.6, abs=0.2)
    page.mouse.move(*point_at(page, 0.8 + (1.6 - now(page)) / 2))
    expect(page.get_by_role("tooltip")).to_contain_text("塔を建てよう")


def test_on_a_phone_panels_go_under_the_scene_and_a_pinch_zooms(watch, new_page):
    phone = new_page(viewport={"width": 390, "height": 800}, has_touch=True, is_mobile=True)
    page = watch(f"{WALK}/1?t=60", phone)
    island = page.get_by_role("region", name="Island").bounding_box()
    assert page.get_by_role("tablist").bounding_box()["y"] >= island["y"] + island["height"]

    touch = page.context.new_cdp_session(page)
    for kind, shares in ("touchStart", (0.4, 0.6)), ("touchMove", (0.1, 0.9)), ("touchEnd", ()):
        points = [dict(zip("xy", point_at(page, share), strict=True)) for share in shares]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    expect(button(page, "Zoom out")).to_be_enabled()
    assert now(page) == 60
    page.touchscreen.tap(*point_at(page, 0.9))
    assert now(page) == pytest.approx(0.6 * LONG_HOUR, abs=1)


def test_playback_runs_on_into_the_next_hour(site, watch):
    page = watch(f"{WALK}/1?t={LONG_HOUR - 0.5}")
    button(page, "Watch from 1:59").click()
    expect(page).to_have_title(re.compile("^Hour 2 "))
    expect_time_past(page, 0.2)
    button(page, "Pause").click()
    seek(page, now(page))
    assert_scene_is_recorded(page, site, f"{WALK}/2")
    expect(page.get_by_role("tabpanel")).to_contain_text("This is hour 2.")


def test_hours_and_agents_load_in_place_and_back_returns_to_the_moment(site, watch):
    page = watch(f"{WALK}/1")
    page.evaluate("window.sameDocument = true")
    seek(page, 9)
    button(page, "Next hour").click()
    expect(page).to_have_url(f"{site.url}{WALK}/2")
    page.go_back()
    expect(timeline(page)).to_have_attribute("aria-valuenow", "9")
    expect(page).to_have_title(re.compile("^Hour 1 "))
    page.go_forward()
    expect(page).to_have_title(re.compile("^Hour 2 "))
    page.get_by_label("Hour", exact=True).select_option("Hour 1")
    expect(page).to_have_url(f"{site.url}{WALK}/1")
    seek(page, 4)
    page.get_by_label("Agent", exact=True).select_option("agent02")
    expect(page).to_have_url(f"{site.url}/runs/walk/agent02/1?t=4")
    assert page.evaluate("window.sameDocument")


def test_playback_survives_a_server_restart(site, watch):
    page = watch(f"{WALK}/1")
    seek(page, 1)
    site.stop()
    try:
        expect(page.get_by_text("Reconnecting…")).to_be_visible()
        button(page, "Next hour").click()
        expect(page.get_by_role("alert")).to_contain_text("The server cannot be reached.")
        page.evaluate("void replayer.seek(100), replayer.play()")
    finally:
        site.start()
    expect_time_past(page, 100.1)
    button(page, "Pause").click()
    seek(page, now(page))
    assert_scene_is_recorded(page, site)
    button(page, "Try again").click()
    expect(page).to_have_title(re.compile("^Hour 2 "))


def test_without_webgl_the_panels_still_work(watch, page):
    page.add_init_script(NO_WEBGL)
    watch(f"{WALK}/1")
    expect(page.get_by_text("The island cannot be drawn")).to_be_visible()
    seek(page, 1.5)
    expect(page.get_by_role("tabpanel")).to_contain_text("This is hour 1.")
    play_until(page, 3, speed=1)


def test_an_hour_that_lacks_a_part_opens_and_says_so(site, watch):
    page = watch(f"{WALK}/3?t=2")
    expect(page.get_by_role("note")).to_contain_text("no recording")
    expect(page.get_by_role("tabpanel")).to_contain_text("This is hour 3.")
    expect(page.get_by_role("region", name="Island")).to_have_count(0)
    assert page.evaluate("replayer.state()") == {"t": 2, "entities": []}

    page.keyboard.press("Shift+N")
    expect(page.get_by_role("tabpanel")).to_contain_text(re.compile("no transcript", re.IGNORECASE))
    seek(page, 3)
    assert_scene_is_recorded(page, site, f"{WALK}/4")


def test_an_hour_that_an_import_changes_reloads_at_the_same_moment(site, watch, runs, tmp_path):
    hour = shutil.copytree(runs / "walk/agent01/hour_01", tmp_path / "late/agent01/hour_01")
    transcript = (hour / "session.jsonl").rename(tmp_path / "session.jsonl")
    site.command("import", tmp_path / "late")
    page = watch("/runs/late/agent01/1")
    transcript.rename(hour / "session.jsonl")
    site.command("import", tmp_path / "late")
    seek(page, 110)
    assert now(page) == 110
    expect(page.get_by_role("tabpanel")).to_contain_text("idle replies")


def test_a_deleted_hour_says_so(site, watch, runs):
    site.command("import", runs / "walk/agent01/hour_01", "--name", "doomed")
    page = watch("/runs/doomed/agent01/1")
    seek(page, 1)
    site.command("delete", "doomed")
    assert "deleted" in page.evaluate("replayer.seek(110).catch(error => error.message)")
    expect(page.get_by_role("alert")).to_contain_text("This hour has been deleted")


def test_a_policy_that_forbids_the_worker_is_named_as_the_cause(site, browser):
    # Not the usual page, for which a breach of the policy is a failure.
    with browser.new_page() as page:
        page.add_init_script(
            """document.addEventListener("readystatechange", () => {
                const tag = { httpEquiv: "Content-Security-Policy", content: "worker-src 'self'" };
                document.head.append(Object.assign(document.createElement("meta"), tag));
            }, { once: true })"""
        )
        page.goto(f"{site.url}{WALK}/1")
        expect(page.get_by_role("alert")).to_contain_text("worker-src blob:")
