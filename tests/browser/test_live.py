import re

from playwright.sync_api import expect

from tests.live.stepped import stepped_run


def wait_for_moment(page, t):
    page.wait_for_function("t => Math.abs(replayer.state().t - t) < 0.1", arg=t)


def test_a_run_is_watched_across_an_hours_end_rewound_clipped_and_rejoined(site, page, tmp_path):
    with stepped_run(site, tmp_path / "run") as go_to:
        go_to(0, 0.3, 1, 2, 3, 6)
        page.goto(site.url)
        expect(page.locator(".live-mark")).to_contain_text("Hour 1 · last grew")
        page.get_by_role("link", name="Watch run").click()
        expect(page.locator(".live-badge")).to_be_attached(timeout=60_000)
        page.evaluate("replayer.ready")
        badge, entries = page.locator(".live-badge"), page.locator(".entry")
        expect(badge).to_have_attribute("aria-pressed", "true")
        wait_for_moment(page, 6)

        # The scene, the timeline, the transcript and the events keep up.
        agent = re.search(r"/runs/run/\w+", page.url)[0]
        go_to(8, 9, 10)
        wait_for_moment(page, 10)
        expect(page).to_have_url(f"{site.url}{agent}/1?t=live")
        expect(page.locator(".timeline-clock")).to_contain_text(re.compile("/ 0:(09|10)"))
        call = entries.filter(has=page.locator(".running")).last
        call.locator(".row-line").click()
        expect(page.locator(".entry-detail")).to_contain_text("The call is still running.")
        go_to(15, 20, 23, 26, 30)
        wait_for_moment(page, 30)
        expect(page.locator(".entry-detail")).to_contain_text("Result")
        expect(page.locator(".entry-detail")).not_to_contain_text("still running")
        page.get_by_role("tab", name="Events").click()
        event = site.api(f"{agent}/1/events")["items"][-1]
        expect(page.locator("#side-panel")).to_contain_text(event["text"])

        # Rewound, the page stays where it is while the hour grows.
        page.keyboard.press("k")
        page.evaluate("replayer.seek(8)")
        expect(badge).to_have_text("Go live")
        go_to(33)
        expect(page.locator(".timeline-clock")).to_contain_text(re.compile("0:08.* / 0:3[23]"))
        page.get_by_role("button", name="Share").click()
        dialog = page.get_by_role("dialog")
        dialog.get_by_role("tab", name="Clip").click()
        dialog.get_by_label("End", exact=True).fill("0:12")
        dialog.get_by_label("Title", exact=True).fill("Seen live")
        go_to(35)
        dialog.get_by_role("button", name="Save clip").click()
        expect(dialog.get_by_role("heading", name="Seen live")).to_be_visible(timeout=60_000)
        page.keyboard.press("Escape")
        badge.click()
        wait_for_moment(page, 35)

        go_to(40, 41, 43, 43.6, 44.5, 46, 50)
        expect(page).to_have_url(f"{site.url}{agent}/2?t=live&panel=events", timeout=60_000)
        wait_for_moment(page, site.api(f"{agent}/2/manifest")["live"]["edge"])
        expect(page.locator(".live-notice")).to_contain_text("have stopped growing", timeout=60_000)

        # The end of an hour leaves a viewer who has rewound in place, with the same entry open.
        page.keyboard.press("k")
        page.evaluate("replayer.seek(5)")
        page.get_by_role("tab", name="Transcript").click()
        page.locator(".entry[data-kind=tool] .row-line").first.click()
        expect(page).to_have_url(re.compile(r"t=5&.*entry="))
        address = page.url
        go_to(90, 91, 97, 130)
        expect(page.locator(".timeline-clock")).to_contain_text(re.compile("0:05.* / 0:(39|4)"))
        expect(page.locator(".unwritten")).to_be_hidden()
        expect(page.locator(".entry-detail")).to_be_visible()
        expect(page).to_have_url(address)
        badge.click()
        expect(page.locator(".live-notice")).to_contain_text("This hour has ended.")

    [clip] = site.api("/clips")["items"]
    assert (clip["hour"], clip["end"]) == (1, 12)
    assert site.api(f"/clips/{clip['id']}/state?t=10") == site.api(f"{agent}/1/state?t=10")
