"""Wherever a hostile run is shown, its words stay words."""

import csv
import io
from html.parser import HTMLParser
from urllib.parse import quote, urlencode

import pytest
from playwright.sync_api import expect

from tests.browser import tour
from tests.browser.hosting import static_host, unpack
from tests.hostile import NAME, TAG, THING, files, prose, write_hostile_run
from tests.shared import make_administrator

HARM = """() => {
  const planted = "[data-planted], [href^='javascript:'], [href^='data:text/html']";
  const found = [...document.querySelectorAll(planted)]
    .map((element) => `markup: ${element.outerHTML.slice(0, 200)}`);
  if (window.attacked) found.push("a script ran");

  const exact = `.code, .markdown, .clipped-path, .file-row, .entry-summary, .hit-text,
    .hour-file, .table-frame`;
  for (const { className, textContent } of document.querySelectorAll(exact)) {
    if (/[\\u202e\\x1b\\x07]/.test(textContent)) found.push(`a hidden character in ${className}`);
  }

  const left = (node, at) => {
    const range = new Range();
    range.setStart(node, at);
    range.setEnd(node, at + 1);
    return range.getBoundingClientRect();
  };
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let node; (node = texts.nextNode()); ) {
    // An override in a title or a name may turn round the rest of it, and nothing else.
    const at = node.data.search(/\\w\\w/);
    if (at < 0 || node.data.includes("\\u202e")) continue;
    const [first, second] = [left(node, at), left(node, at + 1)];
    if (first.top === second.top && first.left > second.left) {
      found.push(`backwards: ${node.parentElement.outerHTML.slice(0, 60)} ${node.data.slice(-30)}`);
    }
  }
  return found;
}"""


@pytest.fixture(scope="module")
def trap(tmp_path_factory):
    """The server that every address in the run points at."""
    with static_host(tmp_path_factory.mktemp("trap")) as host:
        yield host


@pytest.fixture(autouse=True)
def _nothing_reaches_the_trap(trap):
    yield
    assert trap.asked == []


@pytest.fixture(scope="module")
def administrator(new_site):
    return make_administrator(tour.start_shared_site(new_site))


def items(administrator, path):
    return administrator.get(f"/api/v1/runs{path}").json()["items"]


def entry_views(administrator, hour):
    return [f"entry={entry['id']}" for entry in items(administrator, f"{hour}/transcript")]


@pytest.fixture(scope="module")
def places(administrator, trap, tmp_path_factory):
    source = write_hostile_run(tmp_path_factory.mktemp("source"), trap.url)
    printed = administrator.site.command("import", source)
    assert "\x1b" not in printed.stdout + printed.stderr

    run = items(administrator, "")[0]["name"]
    agent = items(administrator, f"/{run}/hours")[0]["agent"]
    description = prose(trap.url).replace("\0", "")[:400] + NAME
    shared = tour.share(administrator, run, agent, 2, NAME, description)
    views = entry_views(administrator, f"/{run}/{agent}/2")
    views += ["agents=all", *(urlencode({"file": path}) for path in list(files(trap.url))[1:])]
    return tour.Places(run, agent, 2, f"{NAME}.md", "planted", views, *shared)


def assert_harmless(page, stops, origin):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    found = [
        f"{stop}: {harm}"
        for stop in stops
        for harm in tour.overflows(page, [390, 1100]) + page.evaluate(HARM)
    ]
    assert not found, "\n".join(found)
    assert asked
    assert [url for url in asked if not url.startswith((origin, "blob:", "data:"))] == []


@pytest.mark.parametrize(
    "walk", [tour.catalogue, tour.replay, tour.notes, tour.post_editor, tour.scene, tour.sharing]
)
def test_pages_show_it_as_text_under_a_strict_policy(new_page, administrator, places, walk):
    page = tour.signed_in_page(new_page, administrator, webgl=walk is tour.scene)
    responses = []
    page.on("response", lambda response: responses.append(response))
    assert_harmless(page, walk(page, places), administrator.site.url)
    assert TAG in page.locator("body").text_content()

    pages = [r for r in responses if r.request.resource_type == "document"]
    for policy in {response.headers["content-security-policy"] for response in pages}:
        assert "default-src 'self'" in policy
        assert not any(word in policy for word in ("unsafe", "*", "http", "script-src"))


def test_a_live_run_shows_it_as_text(new_page, administrator, places):
    page = tour.signed_in_page(new_page, administrator)
    assert_harmless(page, tour.live(page, places, administrator.site), administrator.site.url)


def test_the_transcripts_of_codex_and_kimi_show_it_as_text(new_page, administrator, places):
    page = tour.signed_in_page(new_page, administrator)

    def stops():
        for hour in items(administrator, f"/{places.run}/hours"):
            if hour["hour"] == 1:
                path = f"/{places.run}/{hour['agent']}/1"
                assert hour["stats"]["tool_calls"] == 3
                yield from tour.views_of(page, f"/runs{path}", entry_views(administrator, path))

    assert_harmless(page, stops(), administrator.site.url)


def test_an_override_is_spelled_out_and_colour_codes_leave_results_but_not_files(
    new_page, administrator, places
):
    page = tour.signed_in_page(new_page, administrator)
    page.goto(f"{places.replay}?t=4.5")
    page.get_by_role("button", name="Bash").click()
    expect(page.get_by_role("group", name="Command")).to_contain_text("W⟨U+202E⟩end")
    page.get_by_role("button", name="failed").last.click()
    expect(page.get_by_role("group", name="Error")).to_contain_text("␇␈ Set-Cookie")
    page.get_by_role("tab", name="Workspace").click()
    page.get_by_role("treeitem", name="W⟨U+202E⟩end.md").click()
    expect(page.get_by_role("region", name="Contents")).to_contain_text("␇␈␛[31m")


def test_the_upload_page_shows_the_names_of_files_as_text(new_page, administrator, trap):
    page = tour.signed_in_page(new_page, administrator)

    def stops():
        page.goto("/upload")
        file = {"name": f"{NAME}.jsonl", "mimeType": "", "buffer": prose(trap.url).encode()}
        page.locator("input[type=file]:not([webkitdirectory])").set_input_files(file)
        expect(page.get_by_role("alert").first).to_contain_text("planted")
        yield "a refused file"

    assert_harmless(page, stops(), administrator.site.url)


def test_raw_files_are_sandboxed_and_unsniffed(new_page, administrator, places, trap):
    page = tour.signed_in_page(new_page, administrator)
    for footage in places.replay, f"/clips/{places.clip}":
        for path in files(trap.url):
            reply = administrator.get(f"/api/v1{footage}/files/{quote(path)}")
            assert reply.status_code == 200
            assert reply.headers["Content-Type"].startswith(("text/plain", "image/svg"))
            assert reply.headers["Content-Security-Policy"].startswith(
                "sandbox; default-src 'none'"
            )
            assert reply.headers["X-Content-Type-Options"] == "nosniff"
            assert reply.headers["Content-Disposition"].isascii()
    # Not `page` itself, whose refusals would count as the site breaking its own policy.
    tab = page.context.new_page()
    for path in "drawing.svg", "page.html":
        tab.goto(f"/api/v1{places.replay}/files/{path}")
        assert tab.evaluate("[origin, window.attacked]") == ["null", None]


def test_tables_hold_no_formula(administrator, places):
    run = f"/api/v1/runs/{places.run}"
    paths = [f"{run}/{table}.csv" for table in ("hours", "figures", "agents", "tools")]
    paths += [f"/compare.csv?run={places.run}", f"/api/v1{places.replay}/tracks/{THING}.csv"]
    cells = set()
    for reply in map(administrator.get, paths):
        assert reply.headers["Content-Disposition"].startswith("attachment; filename")
        cells.update(*csv.reader(io.StringIO(reply.text)))
    assert f"'{NAME}" in cells
    assert [cell for cell in cells if cell.startswith(("=", "+", "@", "\t", "\r"))] == []


def tags_in(html):
    found, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append((tag, dict(attributes)))
    parser.feed(html)
    return found


def test_cards_and_oembed_answers_carry_titles_as_text(administrator, places):
    for path in f"/clips/{places.clip}", f"/galleries/{places.gallery}", f"{places.replay}?t=1":
        tags = tags_in(administrator.get(path).text)
        assert not any("data-planted" in attributes for _, attributes in tags)
        card = {a["property"]: a["content"] for _, a in tags if "property" in a}
        answer = administrator.get("/oembed", params={"url": card["og:url"]}).json()
        ((tag, frame),) = tags_in(answer["html"])
        assert (tag, frame["title"]) == ("iframe", card["og:title"])
        assert card["og:title"] == NAME or path.startswith("/runs")


def download(administrator, path):
    reply = administrator.get(f"/api/v1{path}")
    assert not set("<>\u202e") & set(reply.headers["Content-Disposition"])
    return reply.content


def test_a_single_file_shows_it_as_text(new_page, administrator, places, tmp_path):
    file = tmp_path / "clip.html"
    file.write_bytes(download(administrator, f"/clips/{places.clip}/export.html"))
    page = tour.signed_in_page(new_page, administrator)
    assert_harmless(page, tour.clip_slot(page, file.as_uri()), file.as_uri())


def test_a_static_site_shows_it_as_text_and_holds_one_page(
    new_page, administrator, places, tmp_path
):
    exported = download(administrator, f"/galleries/{places.gallery}/export.zip")
    index = unpack(exported, tmp_path)
    kinds = {path.suffix for path in (index.parent / "data").rglob("*.*")}
    assert kinds == {".bin", ".json", ".jpg"}

    page = tour.signed_in_page(new_page, administrator)

    def stops(address):
        yield from tour.clip_slot(page, address)
        page.get_by_role("tab", name="Workspace").click()
        page.get_by_role("treeitem", name="drawing.svg").click()
        expect(page.locator("#side-panel")).to_contain_text("<svg")
        yield "an SVG file"

    with static_host(index.parent) as host:
        assert_harmless(page, stops(host.url), host.url)


def test_an_exported_run_shows_it_as_text(new_page, administrator, places, tmp_path):
    index = unpack(download(administrator, f"/runs/{places.run}/export.zip"), tmp_path)
    page = tour.signed_in_page(new_page, administrator)
    with static_host(index.parent) as host:
        assert_harmless(page, tour.exported_run(page, host.url), host.url)
