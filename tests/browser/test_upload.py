import os
import re
import shutil
import sqlite3
import subprocess
import zipfile
import zlib
from contextlib import closing, suppress

import psycopg
import pytest
import zstandard
from playwright.sync_api import expect

from tests.hours import write_hour
from tests.upload_files import LOGIN, eventually, secrets_in, write_home_run

PARTS = re.compile(r"/files/\d+\?offset=(\d+)")
PART_BYTES = 4 * 2**20


@pytest.fixture
def page(site, page):
    for upload in site.api("/uploads")["items"]:
        site.request(f"/api/v1/uploads/{upload['id']}", "DELETE")
    page.goto(f"{site.url}/upload")
    expect(page.get_by_text("Nothing yet")).to_be_visible()
    return page


@pytest.fixture
def three_part_archive(tmp_path, request):
    folder = write_hour(tmp_path / request.node.name[:30] / "agent01/hour_01").parent.parent
    os.truncate(folder / "agent01/hour_01/recording.clawrec", 2 * PART_BYTES + 4096)
    return shutil.make_archive(folder, "gztar", folder)


def drop(page, *paths):
    """Drags files or folders in from the disk, as the operating system does."""
    data = {"items": [], "files": [*map(str, paths)], "dragOperationsMask": 1}
    devtools = page.context.new_cdp_session(page)
    for step in "dragEnter", "dragOver", "drop":
        devtools.send("Input.dispatchDragEvent", {"type": step, "x": 200, "y": 200, "data": data})


def readable(value, base=b""):
    """As bytes, and decompressed if it is compressed, perhaps as a difference from `base`."""
    if not isinstance(value, bytes):
        return str(value).encode()
    with suppress(zlib.error):
        return zlib.decompress(value)
    if not value.startswith(zstandard.FRAME_HEADER):
        return value
    dictionary = zstandard.ZstdCompressionDict(base, zstandard.DICT_TYPE_RAWCONTENT)
    return zstandard.ZstdDecompressor(dictionary).decompress(value)


def database_values(site):
    if url := site.env["DATABASE_URL"]:
        database = psycopg.connect(url)
        tables = "SELECT tablename FROM pg_tables WHERE schemaname = 'public'"
    else:
        database = sqlite3.connect(site.home / "library.sqlite3")
        tables = "SELECT name FROM sqlite_master WHERE type = 'table'"
    with closing(database):
        for (table,) in database.execute(tables).fetchall():
            for row in database.execute(f'SELECT * FROM "{table}"'):
                before = b""
                for value in row:
                    yield (before := readable(value, before))


def responses_about(site, run):
    paths = ["/api/v1/uploads", "/upload", f"/runs/{run}"]
    for hour in site.api(f"/runs/{run}/hours")["items"]:
        route = f"/runs/{run}/{hour['agent']}/{hour['hour']}"
        entries, files = (site.api(f"{route}/{part}")["items"] for part in ("transcript", "files"))
        parts = ["chat", "transcript", *(f"transcript/{entry['id']}" for entry in entries)]
        parts += [f"files/{file['path']}" for file in files]
        paths += [route, *(f"/api/v1{route}/{part}" for part in parts)]
    return [site.request(path).body for path in paths]


@pytest.mark.parametrize("form", ["folder", "zip", "gztar"])
def test_a_dropped_run_plays_and_none_of_its_credentials_is_kept(site, page, tmp_path, form):
    folder = write_home_run(tmp_path / f"home-{form}")
    sent, streamed = [], []
    page.route(PARTS, lambda route: (sent.append(route.request.post_data_buffer), route.fallback()))
    page.on("websocket", lambda socket: socket.on("framereceived", lambda f: streamed.append(f)))

    drop(page, folder if form == "folder" else shutil.make_archive(folder, form, folder))

    card = page.get_by_role("article", name=folder.name)
    expect(card.get_by_role("progressbar")).to_be_visible()
    expect(card.get_by_role("status")).to_have_text("2 hours ready to watch", timeout=60_000)
    expect(card).to_contain_text(re.compile(r"Found 2 agents, 2 hours.* [1-9]\d* secrets masked"))
    card.get_by_text("files left out").click()
    expect(card.get_by_text("may hold credentials")).to_be_visible()
    assert secrets_in(sent)
    assert LOGIN not in secrets_in(sent)

    card.get_by_role("link", name="Hour 1 of hana").click()
    page.wait_for_url(re.compile(f"/runs/{folder.name}/hana/1"))
    page.evaluate("window.replayer.ready")
    page.get_by_role("button", name="Play", exact=True).click()
    eventually(lambda: page.evaluate("window.replayer.time") > 0.2)

    eventually(lambda: not list((site.home / "uploads").iterdir()))
    for place in (
        list(database_values(site)),
        responses_about(site, folder.name),
        [readable(frame.partition(b"\n")[2]) for frame in streamed if isinstance(frame, bytes)],
    ):
        assert any(b"[masked:key]" in content for content in place)
        assert not secrets_in(place)
    assert not secrets_in(file.read_bytes() for file in site.home.rglob("*") if file.is_file())


def test_sending_resumes_by_itself_after_the_server_restarts(site, page, three_part_archive):
    held = []
    page.route(f"**/*?offset={PART_BYTES}", lambda route: held.append(route), times=1)
    drop(page, three_part_archive)
    expect(page.get_by_text("Sending 4.2 MB of")).to_be_visible()
    eventually(lambda: page.title() and held)
    site.stop()
    held[0].fallback()
    expect(page.get_by_text("Connection lost")).to_be_visible()
    site.start()
    expect(page.get_by_text("1 hour ready to watch")).to_be_visible(timeout=60_000)


@pytest.mark.parametrize("destination", ["a name", "a run"])
def test_after_a_reload_the_same_files_go_on_to_where_they_were_going(
    site, page, three_part_archive, tmp_path, destination
):
    if destination == "a run":
        site.command("import", write_hour(tmp_path / "chosen/agent01/hour_02", 2))
        page.reload()
        field, value = page.get_by_label("Upload to"), "chosen"
        field.select_option(value)
    else:
        field, value = page.get_by_label("Name"), "typed"
        field.fill(value)
    page.route(f"**/*?offset={PART_BYTES}", lambda route: route.abort())
    page.on("dialog", lambda leaving: leaving.accept())
    drop(page, three_part_archive)
    expect(page.get_by_text("Connection lost")).to_be_visible()
    page.reload()
    expect(field).to_have_value(value)
    page.goto(f"{site.url}/upload")
    expect(page.get_by_text("Drop the same files to resume")).to_be_visible()

    page.unroute_all()
    addresses = []
    page.on("request", lambda request: addresses.append(request.url))
    drop(page, three_part_archive)
    expect(page.get_by_role("article")).to_contain_text("1 hour ready to watch")
    recording = next(url for url in addresses if url.endswith(f"={PART_BYTES}")).partition("?")[0]
    offsets = [url.partition("=")[2] for url in addresses if url.startswith(f"{recording}?")]
    assert offsets == [str(PART_BYTES), str(2 * PART_BYTES)]
    expect(page.get_by_role("link", name="Hour 1")).to_have_attribute(
        "href", f"/runs/{value}/agent01/1"
    )


def test_an_archive_that_the_browser_cannot_open_is_sent_only_after_asking(site, page, tmp_path):
    folder = write_hour(tmp_path / "squeezed/agent01/hour_01").parent.parent
    archive = shutil.make_archive(folder, "xztar", folder)
    drop(page, archive)
    expect(page.get_by_role("dialog")).to_contain_text("including any logins")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_be_hidden()
    assert site.api("/uploads")["items"] == []
    drop(page, archive)
    page.get_by_role("button", name="Send all of it").click()
    expect(page.get_by_text("1 hour ready to watch")).to_be_visible(timeout=60_000)


def test_a_zip_keeps_a_legacy_name_and_a_damaged_one_is_not_imported(site, page, tmp_path):
    folder = write_hour(tmp_path / "legacy/agent01/hour_01", notes="as written").parent.parent
    (folder / "agent01/hour_01/workspace/@@.txt").write_text("kept")
    archive = folder.with_suffix(".zip")
    with zipfile.ZipFile(archive, "w") as zipped:
        for path in folder.rglob("*"):
            zipped.write(path, path.relative_to(folder))
    whole = archive.read_bytes().replace(b"@@.txt", "表.txt".encode("shift_jis"))

    archive.write_bytes(whole.replace(b"keptPK", b"KeptPK"))
    drop(page, archive)
    expect(page.get_by_role("alert")).to_contain_text("%95%5C.txt has changed, is damaged")
    archive.write_bytes(whole)
    drop(page, archive)
    expect(page.get_by_text("1 hour ready to watch")).to_be_visible(timeout=60_000)
    files = site.api("/runs/legacy/agent01/1/files")["items"]
    assert [file["path"] for file in files] == ["%95%5C.txt", "notes.md"]


def test_cancelling_while_sending_removes_what_was_sent(site, page, three_part_archive):
    page.route(f"**/*?offset={PART_BYTES}", lambda route: route.abort())
    drop(page, three_part_archive)
    expect(page.get_by_text("Connection lost")).to_be_visible()
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_text("Nothing yet")).to_be_visible()
    eventually(lambda: not list((site.home / "uploads").iterdir()))


def test_an_import_is_cancelled_and_retried(new_site, new_page, three_part_archive):
    site, page = new_site(), new_page()
    with site.spawn("serve", "--port", 0, "--workers", 0, stdout=subprocess.PIPE) as server:
        try:
            page.goto(f"{server.stdout.readline().split()[-1]}/upload")
            drop(page, three_part_archive)
            expect(page.get_by_text("Looking through the files")).to_be_visible()
            page.get_by_role("button", name="Cancel").click()
            expect(page.get_by_text("Cancelled", exact=True)).to_be_visible()
            page.get_by_role("button", name="Retry").click()
            with site.spawn("worker", "--while-stdin-is-open", stdin=subprocess.PIPE):
                expect(page.get_by_text("1 hour ready to watch")).to_be_visible(timeout=60_000)
        finally:
            server.terminate()


def test_a_run_is_chosen_named_renamed_and_deleted_by_keyboard(site, page, tmp_path):
    with page.expect_file_chooser() as chooser:
        page.get_by_label("Name").fill("First try")
        page.keyboard.press("Tab")
        page.keyboard.press("Enter")
    chooser.value.set_files(write_hour(tmp_path / "hour_01"))

    page.get_by_role("button", name="Rename").press("Enter")
    expect(page.get_by_label("Title")).to_be_focused()
    page.keyboard.type("<b>Second</b> try\n")
    expect(page.get_by_role("link", name="<b>Second</b> try")).to_be_visible()
    expect(page.get_by_label("Upload to")).to_contain_text("<b>Second</b> try")
    titles = {run["name"]: run["title"] for run in site.api("/runs")["items"]}
    assert titles["first-try"] == "<b>Second</b> try"

    page.route("**/api/v1/runs/first-try", lambda route: route.abort(), times=1)
    for control in "Delete", "Delete the run":
        page.keyboard.press("Tab")
        expect(page.get_by_role("button", name=control, exact=True)).to_be_focused()
        page.keyboard.press("Enter")
    expect(page.get_by_role("article").get_by_role("alert")).to_contain_text("cannot be reached")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Nothing yet")).to_be_visible()
    eventually(lambda: site.request("/runs/first-try").status == 404)


def test_a_transcript_is_added_to_the_run_that_the_link_names(site, page, tmp_path):
    folder = write_hour(tmp_path / "silent/agent01/hour_01")
    transcript = (folder / "session.jsonl").rename(tmp_path / "late.jsonl")
    site.command("import", tmp_path / "silent")
    page.goto(f"{site.url}/upload?add_to=silent")
    page.get_by_label("Whose transcript").select_option("agent01")
    drop(page, transcript)
    expect(page.get_by_role("link", name="Hour 1 of agent01, extended")).to_be_visible()
    assert site.request("/upload?add_to=nothing").status == 404


def test_files_that_hold_no_run_are_refused_with_the_cause(page, tmp_path):
    for name, cause in ("notes.txt", "no archive, recording"), ("a.zip", "not a readable archive"):
        (tmp_path / name).write_text("Not a run.")
        drop(page, tmp_path / name)
        expect(page.get_by_role("alert")).to_contain_text(cause)
