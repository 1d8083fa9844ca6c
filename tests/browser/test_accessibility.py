"""Every page of the demo, in both themes and at three widths."""

import pytest
from playwright.sync_api import expect

from tests.browser import tour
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


@pytest.fixture(scope="module")
def administrator(new_site):
    if not AXE.exists():
        skip_without("axe-core")
    return tour.start_shared_site(new_site)


@pytest.fixture(scope="module")
def sights(administrator):
    administrator.site.command("import", ROOT / "fixtures/demo" / RUN)
    shared = tour.share(administrator, RUN, AGENT, 1, "Two on an island", "They build.")
    entries = administrator.get(f"/api/v1/runs/{RUN}/{AGENT}/1/transcript").json()["items"]
    calls = [entry["id"] for entry in entries if entry["kind"] == "tool"]
    views = [f"entry={calls[1]}&agents=all", f"entry={calls[-1]}", "file=isle"]
    return tour.Sights(RUN, AGENT, 1, "SEMANTIC_MEMORY.md", "block", views, *shared)


def faults(page):
    if page.evaluate("typeof axe") == "undefined":
        page.evaluate(AXE.read_text())
    page.emulate_media(color_scheme="light")
    found = tour.overflows(page, [390]) + page.evaluate(VIOLATIONS, {})
    page.emulate_media(color_scheme="dark")
    found += tour.overflows(page, [768, 1440]) + page.evaluate(VIOLATIONS, {})
    return found + page.evaluate(MOVING)


@pytest.mark.parametrize(
    "walk", [tour.catalogue, tour.replay, tour.scene, tour.sharing, tour.accounts]
)
def test_pages_pass_axe_fit_the_window_and_keep_still(new_page, administrator, sights, walk):
    page = tour.signed_in_page(new_page, administrator, webgl=walk is tour.scene)
    found = [f"{stop}: {fault}" for stop in walk(page, sights) for fault in faults(page)]
    assert not found, "\n".join(found)


def test_escape_leaves_the_highlights_in_an_embed(new_page, administrator, sights):
    page = tour.signed_in_page(new_page, administrator, webgl=True)
    page.set_viewport_size({"width": 640, "height": 480})
    page.goto(f"/clips/{sights.clip}/embed?panels=world,events")
    page.evaluate("replayer.ready")
    page.get_by_role("button", name="Highlights").click()
    page.evaluate("replayer.pause()")
    caption = page.get_by_role("region", name="Highlights")
    expect(caption).to_be_visible()
    page.keyboard.press("Escape")
    expect(caption).to_have_count(0)
