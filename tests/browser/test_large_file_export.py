"""An export keeps a large file's versions as deltas, and its page puts them together."""

import pytest
from playwright.sync_api import expect

from tests.browser.hosting import static_host
from tests.clips import make_clip
from tests.importing.test_large_files import version, write_hour


@pytest.fixture(scope="module")
def site(site, tmp_path_factory):
    run = tmp_path_factory.mktemp("source") / "large"
    write_hour(run, 1, [0, 1, 2])
    site.command("import", run)
    return site


def assert_has_every_version(page):
    page.get_by_role("tab", name="Workspace").click()
    page.get_by_role("button", name="Source").click()
    for number in 2, 0, 1:
        page.evaluate(f"replayer.seek({10 * number + 5})")
        expect(page.get_by_label("Contents")).to_contain_text(f"Version {number} of the notes.")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    assert download.value.path().read_bytes() == version(1)


def test_a_site_shows_every_version(site, page, tmp_path):
    site.command("export", "large/pip/1", "--out", tmp_path)
    assert len(list(tmp_path.glob("data/pip/1/deltas/*"))) == 2
    with static_host(tmp_path) as host:
        page.goto(f"{host.url}/index.html")
        assert_has_every_version(page)


def test_one_file_shows_every_version_offline(site, new_page, tmp_path):
    clip = make_clip(site, run="large", start=0, end=30, workspace=True)
    file = tmp_path / "clip.html"
    file.write_bytes(site.fetch(f"/api/v1/clips/{clip['id']}/export.html"))
    page = new_page(offline=True)
    page.goto(file.as_uri())
    page.get_by_role("button", name="Play").click()
    page.get_by_role("button", name="Pause").click()
    assert_has_every_version(page)
