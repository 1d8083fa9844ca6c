import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support import skip_without

_NAMES = "chromium", "chromium-browser", "google-chrome", "google-chrome-stable"
_MAC_CHROME = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"
_SOFTWARE_WEBGL = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"]

expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def browser():
    names = os.environ.get("CHROMIUM", ""), *_NAMES, _MAC_CHROME
    path = next(filter(None, map(shutil.which, names)), None) or skip_without("Chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=_SOFTWARE_WEBGL)


@pytest.fixture
def new_page(browser):
    """Opens pages with Playwright's context options. An uncaught error in any fails the test."""
    contexts, errors = [], []

    def note_policy_violation(message):
        if "Content Security Policy" in message.text:
            errors.append(message.text)

    def open_page(**options):
        contexts.append(
            browser.new_context(**{"viewport": {"width": 1100, "height": 700}, **options})
        )
        page = contexts[-1].new_page()
        page.set_default_timeout(60_000)
        page.on("pageerror", errors.append)
        page.on("console", note_policy_violation)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def watch(site, page):
    """Opens a replay at a path, and returns its page once the first frame is drawn."""

    def open_replay(path, page=page):
        page.goto(site.url + path)
        page.evaluate("window.replayer.ready")
        return page

    return open_replay
