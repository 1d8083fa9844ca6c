"""The three ways to watch, in Firefox. Every other browser test uses Chromium."""

import numpy as np
import pytest

from tests.browser.firefox import eventually, start_firefox
from tests.browser.hosting import static_host
from tests.clips import HOUR, START, make_clip, write_marked_run
from tests.hours import BODY


@pytest.fixture(scope="module")
def site(site, tmp_path_factory):
    site.command("import", write_marked_run(tmp_path_factory.mktemp("source")))
    return site


@pytest.fixture(scope="module")
def clip(site):
    return make_clip(site, speed=0.25)


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    with start_firefox(tmp_path_factory.mktemp("profile")) as firefox:
        yield firefox


def shows_sea(browser):
    """Nothing else on the page has so much strong blue."""
    red, _, blue = np.moveaxis(np.asarray(browser.screenshot(), int), -1, 0)
    return (blue > red + 80).sum() > 5000


def assert_plays(browser, document):
    document.wait_for(f"window.replayer?.time > {START}")
    document.evaluate("replayer.pause()")
    document.evaluate("replayer.seek(6)")
    (pip,) = (e for e in document.evaluate("replayer.state().entities") if e["id"] == BODY)
    assert pip["position"][0] == pytest.approx(93.75, abs=0.005)
    document.wait_for("document.body.innerText.includes('The shared words.')")
    eventually(lambda: shows_sea(browser))
    assert browser.errors == []


def test_the_replay_page_plays(browser, site):
    page = browser.open(f"{site.url}{HOUR}?t={START}&speed=0.25")
    page.click(".start-button")
    assert_plays(browser, page)


def test_an_embed_plays_in_a_sandboxed_frame_on_another_origin(browser, clip, tmp_path):
    embed = f'<iframe sandbox="allow-scripts" src="{clip["embed_url"]}" width=800 height=500>'
    (tmp_path / "index.html").write_text(f"<!doctype html>{embed}</iframe>")
    with static_host(tmp_path) as host:
        frame = browser.open(host.url)
    frame.click(".poster")
    assert_plays(browser, frame)


def test_a_single_file_plays_from_disk(browser, site, clip, tmp_path):
    file = tmp_path / "clip.html"
    file.write_bytes(site.fetch(f"/api/v1/clips/{clip['id']}/export.html"))
    page = browser.open(file.as_uri())
    page.click(".poster")
    assert_plays(browser, page)
