"""A walk through every page and its main states. Each generator yields the name of each stop."""

import re
import socket
from dataclasses import dataclass
from urllib.parse import quote, urlencode

from django.conf import settings
from playwright.sync_api import expect

from tests.browser.pixels import NO_WEBGL
from tests.shared import PASSWORD, first_account_path

_SIDEWAYS = """() => [document.documentElement, document.body, ...document.querySelectorAll(
    "dialog[open], dialog[open] [role=tabpanel], #side-panel, .topbar, .embed-bar, .hit"
  )]
  .filter((box) => box.scrollWidth > box.clientWidth + 1)
  .map((box) => `${box.tagName} ${box.className} is ${box.scrollWidth} px in ${box.clientWidth}`)"""
_LOSE_THE_RUNS = """
from django.db import connection
connection.cursor().execute("ALTER TABLE library_run RENAME TO lost")
"""
_TURN_LIVE = """
from datetime import timedelta
from django.utils.timezone import now
hours = Hour.objects.filter(number={hour})
hours.update(live_until=now() + timedelta(hours=1), grew_at=now() + timedelta(hours=1))
hours.filter(agent__name={agent!r}).update(grew_at=now() - timedelta(minutes=5))
"""
_REVISIT = """async (address) => {
  await replayer.ready;
  history.pushState(null, "", address);
  dispatchEvent(new PopStateEvent("popstate"));
  await replayer.seek(35);
}"""


@dataclass
class Places:
    """What to visit. `views` are query strings of the hour's replay."""

    run: str
    agent: str
    hour: int
    file: str
    words: str
    views: list[str]
    clip: str
    gallery: str

    @property
    def replay(self):
        return f"/runs/{self.run}/{self.agent}/{self.hour}"


def start_shared_site(new_site):
    """Its public address is the one that a browser can reach."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    site = new_site(REPLAYER_URL=f"http://localhost:{port}")
    site.port = port
    return site.start()


def share(administrator, run, agent, hour, title, description):
    """Makes a run public under a title, and returns the ids of a clip of it and of a gallery."""

    def make(kind, **fields):
        reply = administrator.request("POST", f"/api/v1/{kind}", json={"title": title, **fields})
        assert reply.status_code == 201, reply.text
        return reply.json()["id"]

    assert administrator.change(run, title=title, visibility="public").status_code == 200
    clip = make("clips", run=run, agent=agent, hour=hour, start=0, end=40, workspace=True)
    tiles = [{"id": clip, "caption": description}]
    return clip, make("galleries", description=description, clips=tiles)


def signed_in_page(new_page, administrator, webgl=False):
    url = administrator.site.url
    page = new_page(base_url=url, reduced_motion="reduce")
    cookies = administrator.cookies.items()
    page.context.add_cookies([{"name": key, "value": value, "url": url} for key, value in cookies])
    if not webgl:
        page.add_init_script(NO_WEBGL)
    return page


def overflows(page, widths):
    """What scrolls sideways or is cut off, at each width in turn."""
    found = []
    for width in widths:
        page.set_viewport_size({"width": width, "height": 800})
        page.evaluate("new Promise((r) => requestAnimationFrame(() => requestAnimationFrame(r)))")
        found += page.evaluate(_SIDEWAYS)
    return found


def catalogue(page, places):
    run, agent = f"/runs/{places.run}", f"/runs/{places.run}/{places.agent}"
    yield _open(page, f"/runs/{quote(places.file)}", ".message-page")
    yield _open(page, "/", ".run-card")
    yield _open(page, f"/?q={places.run}", ".library-tools")
    yield _open(page, run, "#overview table")
    yield _press(page, "Budget", "dialog[open]")
    page.keyboard.press("Escape")
    yield _press(page, "Settings", "dialog[open]")
    yield _open(page, f"{run}?hours=900-", ".hour-range")
    yield _open(page, f"{run}?hours=2-1", ".message-page")
    measure = {"name": places.file[:100], "search": urlencode({"q": places.words})}
    saved = page.request.post("/api/v1/measures", data=measure).json()
    yield _open(page, f"{run}?measure={saved['key']}", ".saved-actions")
    yield _press(page, "Rename", "dialog[open]")
    page.keyboard.press("Escape")
    yield _press(page, "Delete", "dialog[open]")
    page.request.delete(f"/api/v1/measures/{saved['id']}")
    yield _open(page, f"{run}/-/story", ".own-words")
    yield _press(page, "Title hour", "dialog[open]")
    for part in "events", "chat", "builds":
        yield _open(page, f"{run}/-/{part}", ".run-lines, .build-wall, .empty")
    yield _open(page, f"/masking/{places.run}", "#suspects")
    yield _open(page, agent, ".hour-list")
    yield _open(page, f"/compare?run={places.run}", "#comparison table")
    yield _open(page, f"/prices?run={places.run}", "fieldset")
    yield _open(page, f"/search?q={places.words}&hours=0-", "mark")
    yield from _query_page(page, places)
    yield _open(page, f"{agent}/files", "table")
    yield _open(page, f"{agent}/files/{quote(places.file)}", "[aria-label=Blame]")
    yield _press(page, "Changes", "[aria-label=From]")
    yield _open(page, f"/upload?add_to={places.run}", "#app h1")
    archive = {"name": f"{places.run}.tar.xz", "mimeType": "", "buffer": bytes(range(256)) * 4}
    page.locator("[type=file]").last.set_input_files(archive)
    yield _settled(page, "dialog[open]", "an archive that cannot be opened")
    yield _open(page, f"/organize?run={places.run}", "#app li")
    yield _press(page, "Move hour", "dialog[open]")
    page.keyboard.press("Escape")
    yield _press(page, "Delete agent", "dialog[open]")


def replay(page, places):
    views = *places.views, urlencode({"file": places.file}), "panel=chat", "panel=events"
    yield from views_of(page, places.replay, views)
    yield _press(page, "Keyboard shortcuts", "dialog[open]")
    page.keyboard.press("Escape")
    _press(page, "Search", "dialog[open]")
    page.get_by_label("Search for").fill(places.words)
    yield _settled(page, "dialog mark", "Search")
    page.keyboard.press("Escape")
    _press(page, "Share", ".share-dialog")
    page.get_by_role("tab", name="Clip").click()
    page.get_by_label("Title").fill(places.file)
    yield _press(page, "Save clip", ".saved-clip")
    yield _press(page, "Delete", ".clip-list .notice")


def live(page, places, site):
    """The visited agent's files have stopped growing, and the other's have not."""
    site.command("shell", "-c", _TURN_LIVE.format(hour=places.hour, agent=places.agent))
    try:
        yield _open(page, "/", ".live-mark")
        yield _open(page, f"/runs/{places.run}", ".worth-a-look .definition, .worth-a-look li")
        yield _open(page, f"{places.replay}?t=live", ".live-notice")
        page.evaluate("replayer.seek(2)")
        yield _settled(page, ".live-badge[aria-pressed=false]", "a live hour, rewound")
    finally:
        site.command("shell", "-c", "Hour.objects.update(live_until=None, grew_at=None)")


def notes(page, places):
    """It leaves none behind, so that other walks meet the same pages in any order."""
    hour, listing = f"/api/v1{places.replay}", f"/runs/{places.run}/-/notes"
    words = re.sub(r"[,\x00-\x1f]", "", places.file)
    content = {"text": places.file, "tags": [words[:60], "plain"], "model": words[:100]}
    yield _open(page, listing, ".empty")
    for place in {}, {"t": 2, "end": 3}, {"t": 2, "file": places.file, "line": 1}:
        assert page.request.post(f"{hour}/notes", data=content | place).ok
    assert page.request.put(f"{hour}/title", data={"title": words[:100]}).ok
    yield _open(page, listing, ".note")
    yield _open(page, f"{listing}?{urlencode({'tag': words[:60], 'hour': places.hour})}", ".note")
    yield _press(page, "Edit the note", "dialog[open] .note-tag")
    page.keyboard.press("Escape")
    yield _press(page, "Delete the note", "dialog[open]")
    yield _open(page, f"{places.replay}?t=2", ".row-notes")
    yield _open(page, f"{places.replay}?panel=notes", ".notes-panel .note")
    yield _press(page, "Add a note", "dialog[open] .note-tag")
    _open(page, f"/search?q={places.words}", "mark")
    yield _press(page, "Tag these", "dialog[open] .note-tag")
    page.get_by_label("Tags", exact=True).fill("one, two")
    yield _press(page, "One by one", ".tag-step")
    page.request.put(f"{hour}/title", data={"title": ""})
    for note in page.request.get(f"{hour}/notes").json()["items"]:
        page.request.delete(f"/api/v1/notes/{note['id']}")
    page.keyboard.press("Escape")


def post_editor(page, places):
    """It leaves no post behind, so that other walks meet the same pages in any order."""
    words = re.sub(r"[\x00-\x1f]", "", places.file)[:100]
    _open(page, f"/runs/{places.run}", "#overview table")
    _press(page, "Add to post", "dialog[open] select")
    page.get_by_role("dialog").get_by_role("combobox").select_option(label="A new post")
    page.get_by_label("Caption").fill(words)
    page.get_by_label("Title of the new post").fill(words)
    yield "Add to post"
    page.keyboard.press("Enter")
    page.get_by_role("link", name="Edit the post").click()
    yield _settled(page, ".editor-preview .post-block", "the editor")
    editor = page.url
    yield _press(page, "Publish", ".editor-shares")
    page.get_by_role("dialog").get_by_role("button", name="Publish").click()
    yield _press(page, "Unpublish", "dialog[open]")
    page.keyboard.press("Escape")
    yield _press(page, "Versions", ".editor-other-text")
    page.keyboard.press("Escape")
    post = f"/api/v1/posts/{editor.split('/')[-2]}"
    theirs = {"revision": page.request.get(post).json()["revision"], "title": f"{words[:90]} 2"}
    page.context.set_offline(True)
    page.get_by_label("Title", exact=True).fill("Another title")
    assert page.request.patch(post, data=theirs).ok
    page.context.set_offline(False)
    yield _press(page, "Compare", ".editor-other-text")
    yield _open(page, "/posts", ".post-list")
    _open(page, editor, ".cm-content")
    yield _press(page, "Delete", "dialog[open]")
    page.request.delete(post)


def views_of(page, address, views):
    """Goes from one to the next as Back and Forward do, which is quicker than loading each."""
    page.goto(address)
    for view in views:
        page.evaluate(_REVISIT, f"{address}?t=35&{view}")
        yield _settled(page, "#side-panel :is(article, .file-facts)", view)


def scene(page, places):
    """What needs WebGL."""
    page.set_viewport_size({"width": 700, "height": 500})
    page.goto(f"{places.replay}?t=4")
    page.evaluate("replayer.ready")
    page.get_by_label("Inspect", exact=True).select_option(index=1)
    yield _settled(page, ".inspector-card", "Inspector")
    page.get_by_role("button", name="Before and after").click()
    page.get_by_role("button", name="Show another hour as a ghost").click()
    yield _press(page, "Distances and options", ".diagram-details")
    yield _press(page, "Share", "dialog[open]")
    for tab in "Clip", "Video", "Picture", "Download":
        page.get_by_role("tab", name=tab).click()
        yield _settled(page, f"[role=tabpanel][aria-label={tab}]", tab)


def publish_post(page, places, moments=1):
    """Publishes a post with every kind of block, and returns its path."""
    run, file = f"/runs/{places.run}", urlencode({"file": places.file})
    query = urlencode({"q": "SELECT agent, hour, t, text, length(text) FROM entries LIMIT 12"})
    links = [
        *(f"{places.replay}?t={1 + each / 10}" for each in range(moments)),
        *(f"{places.replay}?{view}" for view in ("t=0&end=4", "t=35&panel=workspace")),
        *(f"{places.replay}?t=35&{view}" for view in (places.views[0], "panel=chat", file)),
        *(f"{run}/-/query?{query}&view={view}" for view in ("table", "bars", "lines")),
        *(f"/galleries/{places.gallery}", run, f"/search?q={places.words}", "/clips/deleted"),
    ]
    text = (
        f"## One\n\nSee [this]({places.replay}?t=0.5).[^1]\n\n## Two\n\n## Three\n\n[^1]: A note."
    )
    post = {"title": places.file[:100], "markdown": "\n\n".join([text, *links])}
    path = f"/posts/{page.request.post('/api/v1/posts', data=post).json()['id']}"
    assert page.request.put(f"/api/v1{path}/publication", data={}, timeout=120_000).ok
    return path


def _post(page, places):
    path = publish_post(page, places)
    yield _open(page, path, ".post-contents")
    yield _open(page, page.get_by_role("link", name="Embed").last.get_attribute("href"), "figure")
    page.request.delete(f"/api/v1{path}")


def sharing(page, places):
    yield from _post(page, places)
    yield _open(page, "/clips/deleted/embed", ".gone")
    yield _open(page, "/clips", ".thumbnail")
    yield _press(page, "Delete", "dialog[open]")
    yield _open(page, f"/galleries/{places.gallery}/edit", ".thumbnail")
    yield _press(page, "Remove", ".gallery-blank")
    for path in f"/clips/{places.clip}", f"/galleries/{places.gallery}":
        yield from clip_slot(page, path)
        yield from clip_slot(page, f"{path}/embed")


def clip_slot(page, address):
    """A page with a poster, before and after it is clicked."""
    yield _open(page, address, ".poster")
    page.evaluate("replayer.seek(4)")
    yield _settled(page, ".embed-view article", f"{address}, playing")


def exported_run(page, address):
    yield _open(page, address, ".embed-view article")
    for tab in "Workspace", "Events":
        page.get_by_role("tab", name=tab).click()
        yield _settled(page, "#side-panel :is(.event-row, .file-facts)", f"the export's {tab}")
    for name in "overview", "story", "files":
        yield _open(page, f"{address}/{name}.html", "h1")
    page.locator(".exported-files a").first.click()
    yield _settled(page, "summary", "an exported file's history")


def accounts(page, _places):
    for path in "", "library/run/", "library/run/1/change/", "auth/user/", "auth/user/add/":
        yield _open(page, f"/admin/{path}", "#content")
    yield _open(page, "/account/password", "form")
    _open(page, "/account", "form")
    yield _press(page, "Make a token", "#token")
    page.context.clear_cookies()
    yield _open(page, "/account/sign-in", "form")
    _try_to_sign_in(page)
    yield _settled(page, ".errorlist", "a wrong password")
    page.context.clear_cookies()
    _try_to_sign_in(page)
    yield _settled(page, "h1:text('not accepted')", "a form without its cookie")
    page.get_by_role("link", name="Reload the form").click()
    for _ in range(settings.AXES_FAILURE_LIMIT - 1):
        _try_to_sign_in(page)
    yield _settled(page, "h1:text('Too many')", "the lockout")


def new_server(page, site):
    """It is left broken."""
    yield _open(page, "/", ".message-page")
    yield _open(page, first_account_path(site), "form")
    for label in "Username", "Password:", "Password confirmation":
        page.get_by_label(label).fill("short")
    yield _press(page, "Make the account", ".errorlist")
    site.command("shell", "-c", _LOSE_THE_RUNS)
    yield _open(page, "/", "h1:text('went wrong')")


def _query_page(page, places):
    yield _open(page, "/sql", ".cm-content")
    query = urlencode({"q": "SELECT agent, hour, text, length(text), url FROM entries LIMIT 12"})
    yield _open(page, f"/runs/{places.run}/-/query?{query}", ".answer-table")
    yield _press(page, "Bars", ".chart svg")
    yield _press(page, "Heat map", ".heat-map")
    yield _press(page, "Save as measure", "dialog[open] select")


def _try_to_sign_in(page):
    page.get_by_label("Username").fill("nobody")
    page.get_by_label("Password").fill(PASSWORD)
    with page.expect_navigation():
        page.get_by_role("button", name="Sign in").click()


def _open(page, address, selector):
    page.goto(address)
    return _settled(page, selector, address)


def _press(page, button, selector):
    page.get_by_role("button", name=button).first.click()
    return _settled(page, selector, button)


def _settled(page, selector, name):
    expect(page.locator(selector).first).to_be_attached()
    expect(page.locator(".loading-lines")).to_have_count(0)
    return name
