import base64
import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.hosting import static_host, unpack
from tests.clips import END, RUN, START, make_clip, markers_in, write_marked_run
from tests.hours import BODY


@pytest.fixture(scope="module")
def site(site, tmp_path_factory):
    site.command("import", write_marked_run(tmp_path_factory.mktemp("source")))
    return site


@pytest.fixture(scope="module")
def clip(site):
    return make_clip(site, title="A walk", workspace=True, speed=0.25)


@pytest.fixture
def host(tmp_path):
    with static_host(tmp_path) as host:
        yield host


@pytest.fixture
def post(page, host):
    """Opens a long blog post that frames an address as WordPress does, and returns the frame."""

    def open_post(address):
        frame = f'<iframe sandbox="allow-scripts" src="{address}#?secret=1" width=800 height=500>'
        (host.folder / "post.html").write_text(f'{frame}</iframe><p style="height:4000px">')
        page.goto(f"{host.url}/post.html")
        return page.frames[1]

    return open_post


def play(frame, name="Play"):
    frame.get_by_role("button", name=name).click()
    frame.wait_for_function(f"() => window.replayer.time > {START}")


def x_of_pip(frame):
    (pip,) = (e for e in frame.evaluate("replayer.state()")["entities"] if e["id"] == BODY)
    return pip["position"][0]


def assert_shows_the_clip(frame):
    frame.evaluate("replayer.pause()")
    for t, x in (0, 62.5), (6, 93.75), (99, 125):
        frame.evaluate(f"replayer.seek({t})")
        assert x_of_pip(frame) == pytest.approx(x, abs=0.005)
    frame.get_by_role("button", name="echo shared").click()
    expect(frame.get_by_text("The shared result.")).to_be_visible()
    frame.get_by_role("button", name="map.png").click()
    expect(frame.get_by_alt_text("Attachment 1")).to_have_js_property("naturalWidth", 1)
    frame.get_by_role("button", name="sleep shared").click()
    expect(frame.get_by_text("had not returned by the end of this clip")).to_be_visible()
    frame.get_by_role("tab", name="Workspace").click()
    expect(frame.get_by_text("the shared edit")).to_be_visible()


def test_a_clip_plays_in_a_sandboxed_frame_on_another_origin(page, post, clip):
    responses, pieces = [], []
    page.context.on("response", lambda response: responses.append(response))
    page.on("websocket", lambda socket: socket.on("framereceived", lambda m: pieces.append(m)))
    frame = post(clip["embed_url"])
    before = [r for r in responses if not re.search(r"poster\.jpg|post\.html|favicon", r.url)]
    assert 0 < sum(len(response.body()) for response in before) <= 40_000
    assert pieces == []

    play(frame)
    assert frame.evaluate("origin") == "null"
    assert_shows_the_clip(frame)
    data = [response.body() for response in responses if "/api/" in response.url]
    assert len(data) >= 5
    assert len(pieces) >= 2
    assert markers_in([*data, *(piece.partition(b"\n")[2] for piece in pieces)]) == set()


def test_an_embed_leaves_scrolling_to_the_post_and_rests_out_of_view(page, post, clip):
    frame = post(f"{clip['embed_url']}?autoplay=1&loop=1&panels=world&theme=dark")
    frame.wait_for_function(f"() => window.replayer.time > {START}")
    expect(frame.get_by_role("tab")).to_have_count(0)
    expect(frame.locator("html")).to_have_css("color-scheme", "dark")
    frame.evaluate(
        "window.context = document.querySelector('.island-pane canvas').getContext('webgl2')"
    )

    page.mouse.move(400, 250)
    page.mouse.wheel(0, 2000)
    frame.wait_for_function("() => context.isContextLost()", polling=100)
    assert frame.get_by_role("button", name="Play").count() == 1

    page.evaluate("scrollTo(0, 0)")
    expect(frame.get_by_role("button", name="Pause")).to_be_visible()
    expect(frame.locator(".island-pane canvas")).to_be_visible()
    frame.evaluate(f"replayer.seek({END - 0.05})")
    frame.wait_for_function(f"() => replayer.time < {END - 1}")


def test_an_embed_whose_context_is_taken_shows_its_poster_and_plays_again(page, clip):
    page.goto(clip["embed_url"])
    play(page)
    lose = "c => c.getContext('webgl2').getExtension('WEBGL_lose_context').loseContext()"
    page.locator(".island-pane canvas").evaluate(lose)
    expect(page.locator(".poster")).to_be_visible()
    play(page)
    expect(page.get_by_role("button", name="Pause")).to_be_visible()
    assert page.evaluate("replayer.state()")["entities"]


def test_the_workspace_can_be_shown_alone(page, clip):
    page.goto(f"{clip['embed_url']}?panels=workspace")
    page.evaluate("replayer.seek(7)")
    expect(page.get_by_text("the shared edit")).to_be_visible()
    expect(page.get_by_role("tab")).to_have_text(["Workspace"])
    assert page.locator(".island-pane").count() == 0


def test_an_exported_clip_plays_under_a_sub_path(site, page, host, clip):
    out = host.folder / "blog/2026/a walk"
    site.command("export", clip["url"], "--out", out)
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(f"{host.url}/blog/2026/a walk/")
    play(page)
    assert_shows_the_clip(page)
    assert all(url.startswith((f"{host.url}/blog/2026/", "blob:")) for url in asked)
    written = [path for path in out.rglob("*") if path.is_file() and path.parent.name != "assets"]
    assert markers_in(path.read_bytes() for path in written) == set()


def test_the_single_file_plays_from_disk(site, new_page, tmp_path, clip):
    file = tmp_path / "clip.html"
    file.write_bytes(site.request(f"/api/v1/clips/{clip['id']}/export.html").body)
    page = new_page(offline=True)
    page.goto(file.as_uri())
    play(page)
    assert_shows_the_clip(page)
    packed = json.loads(page.locator("#files").text_content())
    assert markers_in([file.read_bytes(), *map(base64.b64decode, packed.values())]) == set()


def test_a_downloaded_run_moves_between_its_agents(site, page, host):
    index = unpack(site.fetch(f"/api/v1/runs/{RUN}/export.zip"), host.folder)
    advice = page.get_by_text("Browsers do not run it from disk")
    page.goto(index.as_uri())
    expect(advice).to_be_visible()

    page.goto(f"{host.url}/{RUN}/index.html")
    page.evaluate("replayer.seek(10)")
    expect(advice).to_have_count(0)
    assert x_of_pip(page) == pytest.approx(156.25, abs=0.005)
    page.get_by_label("Agent", exact=True).select_option(label="secret-agent")
    expect(page.get_by_text("This is hour 1.")).to_be_visible()
    page.reload()
    expect(page.get_by_text("This is hour 1.")).to_be_visible()


def test_a_gallery_is_made_and_its_tiles_open_in_place(site, page, host, clip):
    make_clip(site, title="Later on", start=9, end=11, speed=0.25)
    page.goto(f"{site.url}/galleries/new")
    page.get_by_label("Title").fill("Two walks")
    for title in ("A walk", "Later on"):
        page.get_by_role("button", name=f"Add {title}").click()
    page.get_by_label("Caption of Later on").fill("It goes first.")
    page.get_by_role("button", name="Move Later on up").click()
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".tiles > li")).to_contain_text(["It goes first.", "A walk"])

    site.command("export", page.url, "--out", host.folder)
    play(page, "Play Later on")
    page.get_by_role("button", name="Play A walk").click()
    expect(page.locator(".tiles > li").nth(1).get_by_text("The shared words.")).to_be_visible()
    assert page.locator(".island-pane").count() == 1

    page.goto(host.url)
    play(page, "Play Later on")
    assert page.evaluate("replayer.time") >= 9
    page.get_by_role("button", name="Back to the gallery").click()
    expect(page.get_by_role("button", name="Play Later on")).to_be_focused()


def test_the_list_of_clips_can_be_tried_again_and_a_link_copied_with_no_clipboard(
    site, new_page, clip
):
    page = new_page(permissions=["clipboard-read"])
    page.route("**/api/v1/galleries", lambda route: route.abort(), times=1)
    page.goto(f"{site.url}/clips")
    expect(page.get_by_role("alert")).to_contain_text("The server cannot be reached.")
    page.get_by_role("button", name="Try again").click()
    page.get_by_role("link", name="A walk").click()
    page.wait_for_url(clip["url"])
    page.evaluate("navigator.clipboard.writeText = undefined")
    page.get_by_role("button", name="Copy").first.click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == clip["url"]


def test_a_clip_is_edited_and_deleted_from_the_list(site, page):
    made = make_clip(site, title="Draft")
    page.goto(made["url"])
    page.get_by_role("link", name="Edit").click()
    page.get_by_label("Title").fill("Final")
    page.get_by_label("End").fill("1")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("alert")).to_have_text("The end must be after the start.")
    page.get_by_label("End").fill("5")
    page.get_by_role("button", name="Save").click()
    page.get_by_role("button", name="Delete Final").click()
    assert site.api(f"/clips/{made['id']}")["end"] == 5
    page.get_by_role("button", name="Delete", exact=True).click()
    expect(page.get_by_role("link", name="Final")).to_have_count(0)
    assert site.request(made["url"]).status == 404
