"""What a reader's browser loads for a post, and what a click on it does."""

import gzip

from playwright.sync_api import expect

from tests.browser import tour
from tests.browser.test_accessibility import administrator, places

__all__ = ["administrator", "places"]

TOPS = "[...document.querySelectorAll('.post > *')].map((each) => each.offsetTop)"


def test_thirty_blocks_load_under_60_kb_and_nothing_jumps(new_page, administrator, places):
    page = tour.signed_in_page(new_page, administrator)
    address = administrator.site.url + tour.publish_post(page, places, moments=18)
    bare = new_page(java_script_enabled=False)
    bare.route("**/poster.jpg*", lambda route: route.abort())
    bare.goto(address)
    expect(bare.locator(".post > .post-block")).to_have_count(30)
    expect(bare.locator(".post-plot path").first).to_be_attached()

    responses = []
    page.on("response", lambda response: responses.append(response))
    page.goto(address)
    page.locator(".footnotes").scroll_into_view_if_needed()
    page.wait_for_load_state("networkidle")
    bodies = [each.body() for each in responses if each.request.resource_type != "image"]
    assert sum(len(gzip.compress(body)) for body in bodies) < 60_000

    tops = page.evaluate(TOPS)
    assert len(tops) > 30
    assert bare.evaluate(TOPS) == tops
    page.locator("[data-kind=player] .poster").click()
    expect(page.locator("[data-kind=player] [data-state=open]")).to_be_visible(timeout=60_000)
    assert page.evaluate(TOPS) == tops

    page.get_by_role("link", name="this", exact=True).click()
    opened = page.locator("p:has(.post-link) + .post-block")
    expect(opened.locator("[data-state=open]")).to_be_visible(timeout=60_000)
    page.get_by_role("link", name="this", exact=True).click()
    expect(opened).to_have_count(0)

    expect(bare.locator(".post-hint").first).to_be_visible()
    bare.emulate_media(media="print")
    expect(bare.locator(":is(.post-hint, .poster-play, .post-actions):visible")).to_have_count(0)
    expect(bare.locator(".post-file-row").first).to_be_visible()
