import io
import re
import zipfile
from html import unescape
from posixpath import dirname, join, normpath

import pytest
from PIL import Image

from tests.clips import HOUR, RUN, markers_in, send
from tests.every_block import KINDS, every_block
from tests.sharing.test_export import contents


def download(site, path):
    archive = zipfile.ZipFile(io.BytesIO(site.fetch(f"/api/v1{path}")))
    return {name.partition("/")[2]: archive.read(name) for name in archive.namelist()}


def missing_targets(files):
    """The addresses in the pages that lead to none of the files."""
    return {
        address
        for name, page in files.items()
        if name.endswith(".html")
        for address in re.findall(r' (?:href|src)="(?!data:)([^"?#]+)', page.decode())
        if normpath(join(dirname(name), unescape(address))) not in files
    }


def own_bytes(files):
    return [name.encode() for name in files] + [
        data for name, data in files.items() if not name.startswith("assets/")
    ]


def test_a_file_becomes_a_site_with_its_pictures_and_nothing_else(site, tmp_path):
    Image.new("RGB", (30, 20), "red").save(tmp_path / "my map.png")
    text = every_block(site.url).replace("# A walk", '---\ntitle: "A walk"\n---')
    text += f"\n![A map](my%20map.png)\n\n/runs/{RUN}/SECRET_nobody/1\n"
    (tmp_path / "post.md").write_text(text, "utf-8-sig", newline="\r\n")
    done = site.command("export", tmp_path / "post.md", "--out", tmp_path / "out")
    files = contents(tmp_path / "out")
    page = files["index.html"].decode()
    assert set(re.findall(r'data-kind="(\w+)"', page)) >= KINDS | {"unavailable"}
    assert "<title>A walk</title>" in page
    assert re.search(r'<img src="pictures/\w+\.png" width="30"', page)
    assert f"Line {text.count(chr(10))}: " in done.stderr
    assert "No browser was found" in done.stderr
    assert missing_targets(files) == set()
    assert markers_in(own_bytes(files)) == set()


def test_plain_markdown_shows_each_block_and_says_what_needs_a_browser(site, tmp_path):
    post = send(site, "POST", "/posts", markdown=every_block(site.url)).json()
    done = site.command("export", post["url"], "--plain", "--out", tmp_path)
    text = (tmp_path / "index.md").read_text()
    assert text.startswith("# A walk\n\nPip sets off in it.\n")
    for shown in "shared\\_chat", "+Moss came back.", "- notes.md (16 B)", "| moss | 2 |", "```sql":
        assert shown in text
    assert "Line 5: A picture is missing here. No browser was found" in done.stderr
    assert "localhost" not in text
    assert markers_in([text.replace("\\", "").encode()]) == set()


def test_a_download_is_the_published_post_unless_the_draft_is_asked_for(site):
    post = f"/posts/{send(site, 'POST', '/posts', markdown='Published.').json()['id']}"
    send(site, "PUT", f"{post}/publication")
    send(site, "PATCH", post, revision=1, markdown="Drafted.")
    assert b"Published." in download(site, f"{post}/export.zip")["index.html"]
    assert b"Drafted." in download(site, f"{post}/export.zip?draft=true&plain=true")["index.md"]


@pytest.mark.parametrize(
    ("content", "cause"), [(b"![](lost.png)", "lost.png cannot be read"), (b"caf\xe9", "not UTF-8")]
)
def test_a_file_that_cannot_be_exported_says_why(site, tmp_path, content, cause):
    (tmp_path / "post.md").write_bytes(content)
    done = site.command("export", tmp_path / "post.md", "--out", tmp_path / "out", check=False)
    assert done.returncode == 1
    assert cause in done.stderr
    assert not (tmp_path / "out").exists()


def test_a_run_has_pages_that_lead_into_its_player(site):
    files = download(site, f"/runs/{RUN}/export.zip")
    assert missing_targets(files) == set()
    assert b'href="index.html#moss/2"' in files["overview.html"]
    assert b'href="index.html#pip/1"' in files["story.html"]
    (history,) = (page for name, page in files.items() if "files/" in name and b"came back" in page)
    assert re.search(rb'href="\.\./index\.html\?t=[^"]+#moss/2"', history)
    assert b"Removed</span><code>Moss was here." in history


def test_a_runs_pages_have_titles_and_tags_only_with_its_notes(site):
    assert send(site, "PUT", f"{HOUR}/title", title="A private title").status < 300
    for query, is_carried in ("", False), ("?notes=true", True):
        files = download(site, f"/runs/{RUN}/export.zip{query}")
        assert (b"A private title" in files["story.html"]) == is_carried
        assert (b"Tag: walk" in files["overview.html"]) == is_carried
