"""A clip that comes with no poster gets one from the player's own code, in the server's browser."""

import io
import shutil

import pytest
from PIL import Image

from tests.clips import make_clip, send
from tests.support import skip_without


def colours(site, clip):
    picture = Image.open(io.BytesIO(site.fetch(clip["poster_url"])))
    assert picture.size == (1280, 720)
    return len(picture.getcolors(1280 * 720))


def test_the_server_draws_a_poster_for_a_new_clip_and_for_a_trimmed_one(new_site, source):
    browser = shutil.which("chromium") or skip_without("Chromium")
    site = new_site(REPLAYER_BROWSER=f"{browser} --no-sandbox").start()
    site.command("import", source)
    clip = make_clip(site)
    assert colours(site, clip) > 10_000
    assert not site.api("/clips")["items"][0]["needs_poster"]

    first = site.fetch(clip["poster_url"])
    trimmed = send(site, "PATCH", f"/clips/{clip['id']}", end=4.5, camera="top").json()
    assert colours(site, trimmed) > 1000
    assert site.fetch(trimmed["poster_url"]) != first


@pytest.mark.parametrize("browser", ["false", "no-such-browser"])
def test_a_browser_that_fails_leaves_a_blank_poster_that_nobody_keeps(new_site, source, browser):
    site = new_site(REPLAYER_BROWSER=browser).start()
    site.command("import", source)
    clip = make_clip(site)
    assert colours(site, clip) < 1000
    assert site.request(clip["poster_url"]).headers["Cache-Control"] == "no-store"
    assert site.api("/clips")["items"][0]["needs_poster"]
