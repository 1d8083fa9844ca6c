"""Every page of the demo, in both themes and at three widths."""

import pytest
from playwright.sync_api import expect

from tests.browser import tour
from tests.browser.hosting import static_host, unpack
from tests.shared import make_administrator
from tests.support import ROOT, skip_without

AXE = ROOT / "frontend/node_modules/axe-core/axe.min.js"
RUN, AGENT = "demo-home", "pip"

VIOLATIONS = """async (options) => {
  const { violations } = await axe.run({ preload: false, resultTypes: ["violations"], ...options });
  return violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id} at ${node.target}: ${node.failureSummary}`));
}"""
MOVING = """() => [...document.querySelectorAll("*")]
  .filter((element) => [null, "::before", "::after"].some((part) => {
    const { transitionDuration, animationDuration } = getComputedStyle(element, part);
    return /[1-9]/.test(transitionDuration + animationDuration);
  }))
  .map((element) => `${element.tagName} ${element.className} moves`)"""


@pytest.fixture(scope="module", autouse=True)
def _axe():
    if not AXE.exists():
        skip_without("axe-core")


@pytest.fixture(scope="module")
def administrator(new_site):
    return make_administrator(tour.start_shared_site(new_site))


@pytest.fixture(scope="module")
def places(administrator):
    administrator.site.command("import", ROOT / "fixtures/demo" / RUN)
    shared = tour.share(administrator, RUN, AGENT, 1, "Two on an island", "They build.")
    entries = administrator.get(f"/api/v1/runs/{RUN}/{AGENT}/1/transcript").json()["items"]
    calls = [entry["id"] for entry in entries if entry["kind"] == "tool"]
    views = [f"entry={calls[1]}&agents=all", f"entry={calls[-1]}", "file=isle"]
    return tour.Places(RUN, AGENT, 1, "SEMANTIC_MEMORY.md", "block", views, *shared)


def faults(page):
    if page.evaluate("typeof axe") == "undefined":
        page.evaluate(AXE.read_text())
    page.emulate_media(color_scheme="light")
    found = tour.overflows(page, [390]) + page.evaluate(VIOLATIONS, {})
    page.emulate_media(color_scheme="dark")
    found += tour.overflows(page, [768, 1440]) + page.evaluate(VIOLATIONS, {})
    return found + page.evaluate(MOVING)


def assert_faultless(page, stops):
    found = [f"{stop}: {fault}" for stop in stops for fault in faults(page)]
    assert not found, "\n".join(found)


@pytest.mark.parametrize(
    "walk",
    [
        tour.catalogue,
        tour.replay,
        tour.notes,
        tour.post_editor,
        tour.scene,
        tour.sharing,
        tour.accounts,
    ],
)
def test_pages_pass_axe_fit_the_window_and_keep_still(new_page, administrator, places, walk):
    page = tour.signed_in_page(new_page, administrator, webgl=walk is tour.scene)
    assert_faultless(page, walk(page, places))


def test_so_does_a_live_run(new_page, administrator, places):
    page = tour.signed_in_page(new_page, administrator)
    assert_faultless(page, tour.live(page, places, administrator.site))


def test_so_do_a_new_server_and_a_broken_one(new_site, new_page):
    site = tour.start_shared_site(new_site)
    page = new_page(base_url=site.url, reduced_motion="reduce")
    assert_faultless(page, tour.new_server(page, site))


def test_so_does_an_exported_run(new_page, administrator, places, tmp_path):
    index = unpack(administrator.get(f"/api/v1/runs/{places.run}/export.zip").content, tmp_path)
    page = tour.signed_in_page(new_page, administrator)
    with static_host(index.parent) as host:
        assert_faultless(page, tour.exported_run(page, host.url))


def test_escape_leaves_the_highlights_in_an_export(new_page, administrator, places, tmp_path):
    """A clip shares no highlights, so an export is the only embed that has them."""
    index = unpack(administrator.get(f"/api/v1{places.replay}/export.zip").content, tmp_path)
    page = tour.signed_in_page(new_page, administrator, webgl=True)
    page.set_viewport_size({"width": 640, "height": 480})
    with static_host(index.parent) as host:
        page.goto(f"{host.url}?panels=world,events")
        page.get_by_role("button", name="Highlights").click()
        page.evaluate("replayer.pause()")
        caption = page.get_by_role("region", name="Highlights")
        expect(caption).to_be_visible()
        page.keyboard.press("Escape")
        expect(caption).to_have_count(0)
