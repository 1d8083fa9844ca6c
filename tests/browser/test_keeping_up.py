"""Pages that stay open while a run goes on."""

import time

from playwright.sync_api import expect

from tests.live.stepped import stepped_run

SET_HIDDEN = "value => Object.defineProperty(document, 'hidden', {value, configurable: true})"
A_REST_MS = 61_000


def comes_to_show(page, selector):
    """The page's clock is put forward, so that the test does not sit through its rests."""
    deadline = time.monotonic() + 120
    while not page.locator(selector).count():
        assert time.monotonic() < deadline, page.locator("main").inner_text()
        page.clock.fast_forward(A_REST_MS)
        page.wait_for_timeout(100)


def test_open_pages_keep_up_and_leave_the_reader_alone(site, new_page, tmp_path):
    def opened(path):
        page = new_page(viewport={"width": 900, "height": 400})
        page.clock.install()
        with page.expect_response("**/api/v1/live?*"):
            page.goto(site.url + path)
        return page

    with stepped_run(site, tmp_path / "run") as go_to:
        library = opened("/")
        go_to(0, 0.3, 1, 2, 3, 6)
        comes_to_show(library, ".run-card .live-mark")
        run, story, search = map(opened, ["/runs/run", "/runs/run/-/story", "/search?q=tower"])

        run.locator("a.heat-cell").first.focus()
        run.evaluate("scrollTo(0, 100)")
        story.get_by_role("button", name="Title hour 1 of Pip").click()
        story.keyboard.type("Half a tit")
        go_to(20, 23, 26, 29, 32, 35)
        comes_to_show(search, ".hit")
        search.keyboard.press("ArrowDown")

        asked = []
        library.evaluate(SET_HIDDEN, True)
        go_to(40, 41, 43, 43.6, 44.5, 46, 50, 53, 56, 59)
        library.on("request", lambda request: asked.append(request.url))
        library.clock.fast_forward(A_REST_MS)

        comes_to_show(run, ".heat-cell[aria-label*='hour 2']")
        comes_to_show(run, ".worth-a-look li")
        expect(run.locator("a.heat-cell").first).to_be_focused()
        assert run.evaluate("scrollY") > 0

        comes_to_show(story, "#hour-2 .title-button")
        story.keyboard.type("le")
        story.keyboard.press("Enter")
        expect(story.locator("#hour-1")).to_contain_text("Half a title")
        story.get_by_role("button", name="Title hour 2 of Pip").click()
        expect(story.get_by_role("dialog")).to_be_visible()

        comes_to_show(search, ".hour-counts button[aria-label*='hour 2' i]")
        expect(search.locator(".hit").first).to_be_focused()

        assert [url for url in asked if "/api/" in url] == []
        library.evaluate(SET_HIDDEN, False)
        comes_to_show(library, ".live-mark:has-text('Hour 2')")
        go_to(90, 91, 97, 130)
        comes_to_show(library, ".run-card:not(:has(.live-mark)) a.primary[href$='/1']")
