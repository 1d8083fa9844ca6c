"""A post from its first line to a published site, with markers planted outside its blocks."""

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser import tour
from tests.browser.hosting import static_host, unpack
from tests.browser.pixels import NO_WEBGL
from tests.clips import HOUR, RUN, markers_in
from tests.every_block import KINDS, NOTE, every_block, write_run
from tests.shared import make_administrator
from tests.sharing.test_export import contents


@pytest.fixture(scope="module")
def author(new_site, tmp_path_factory):
    site = tour.start_shared_site(new_site)
    author = make_administrator(site)
    site.command("import", write_run(tmp_path_factory.mktemp("source")))
    assert author.request("POST", f"/api/v1{HOUR}/notes", json=NOTE).status_code == 201
    return author


def write_and_publish(page, markdown):
    page.goto("/posts")
    page.get_by_role("button", name="New post").click()
    page.get_by_role("textbox", name="Text", exact=True).focus()
    page.keyboard.insert_text(markdown)
    expect(page.get_by_role("region", name="Preview")).to_contain_text("A tagged walk.")
    page.get_by_role("button", name="Publish").click()
    expect(page.get_by_role("list", name="What the post shares")).to_contain_text("0:04 to 0:08")
    page.get_by_role("dialog").get_by_role("button", name="Publish", exact=True).click()
    expect(page.get_by_role("button", name="Unpublish")).to_be_visible()
    return page.url.removesuffix("/edit")


def read_every_block(page, address):
    """Returns the addresses that the page asked for, and what its sockets were sent."""
    asked, pieces = set(), []
    page.on("request", lambda request: asked.add(request.url))
    page.on("websocket", lambda socket: socket.on("framereceived", lambda f: pieces.append(f)))
    page.goto(address)
    blocks = page.locator(".post-block")
    assert set(blocks.evaluate_all("(all) => all.map((each) => each.dataset.kind)")) == KINDS
    for words in "shared_chat", "Moss came back.", "A tagged walk.", "The shared":
        expect(page.locator(".post")).to_contain_text(words)

    def play(kind):
        block = page.locator(f"[data-kind={kind}]").first
        block.locator(".poster").click()
        expect(block.locator(".clip-slot")).to_have_attribute("data-state", "open")
        return block

    expect(play("player")).to_contain_text("The shared words.")
    expect(play("moment").locator("canvas").first).to_be_visible()
    expect(play("workspace")).to_contain_text("Moss came back.")
    expect(play("grid")).to_contain_text("The shared words.")
    page.get_by_role("link", name="sets off").click()
    expect(page.locator("p + .post-block [data-state=open]")).to_contain_text("The shared words.")
    return {url for url in asked if url.startswith("http")}, pieces


def test_a_post_about_a_private_run_is_read_signed_out_and_from_an_export(
    author, new_page, tmp_path
):
    site = author.site
    address = write_and_publish(tour.signed_in_page(new_page, author), every_block(site.url))
    assert site.request(HOUR).status == 404

    reader = new_page()
    asked, pieces = read_every_block(reader, address)
    pieces = [piece.partition(b"\n")[2] for piece in pieces if isinstance(piece, bytes)]
    assert pieces
    assert (
        markers_in([*pieces, *(site.fetch(url) for url in asked if "/static/" not in url)]) == set()
    )

    with reader.expect_download() as download:
        reader.get_by_role("link", name="Download as a site").click()
    reader.close()
    index = unpack(download.value.path().read_bytes(), tmp_path / "blog")
    files = contents(index.parent)
    assert markers_in(data for name, data in files.items() if "assets/" not in name) == set()
    with static_host(tmp_path) as host:
        folder = f"{host.url}/blog/{index.parent.name}/"
        asked, _ = read_every_block(new_page(), folder)
    assert all(url.startswith(folder) for url in asked)


def test_plain_markdown_has_pictures_that_an_installed_browser_drew(
    author, browser, tmp_path, monkeypatch
):
    (tmp_path / "post.md").write_text(f"{HOUR}?t=6\n\n[Per hour](/runs/{RUN})\n")
    monkeypatch.setitem(author.site.env, "REPLAYER_BROWSER", "")
    author.site.command("export", tmp_path / "post.md", "--plain", "--out", tmp_path)
    assert "![Per hour](pictures/block-2.png)" in (tmp_path / "index.md").read_text()
    for name in "block-1.jpg", "block-2.png":
        with Image.open(tmp_path / "pictures" / name) as picture:
            assert picture.width >= 1280
            assert len(picture.convert("L").getcolors()) > 50


def test_an_exported_runs_pages_lead_into_its_player(author, page, tmp_path):
    author.site.command("export", RUN, "--out", tmp_path / "evidence")
    page.add_init_script(NO_WEBGL)
    with static_host(tmp_path) as host:
        page.goto(f"{host.url}/evidence/index.html#moss/2")
        for link in "Overview", "Files":
            page.get_by_role("link", name=link, exact=True).click()
        page.get_by_role("link", name="notes.md").first.click()
        page.get_by_role("link", name="Hour 2, 0:02").click()
        expect(page.get_by_label("Hour", exact=True)).to_have_value("Hour 2")
        assert page.evaluate("replayer.ready.then(() => replayer.time)") == pytest.approx(2, abs=1)
