import base64
import io
import re
import shutil
from urllib.parse import quote

import pytest
from PIL import Image

from tests.clips import END, HOUR, RUN, START, make_clip, send
from tests.hours import write_hour


def picture(kind="PNG", size=(64, 36), **options):
    out = io.BytesIO()
    Image.new("RGB", size, "red").save(out, kind, **options)
    return out.getvalue()


def encoded(data):
    return base64.b64encode(data).decode()


def poster_of(site, clip):
    return Image.open(io.BytesIO(site.request(clip["poster_url"]).body))


def test_a_clip_is_made_listed_edited_and_deleted(site):
    clip = make_clip(site, title="A walk", camera="top", pose="1_2_3", speed=2)
    root = f"/clips/{clip['id']}"
    assert (clip["url"], clip["embed_url"]) == (site.url + root, f"{site.url}{root}/embed")
    assert (clip["transcript"], clip["workspace"], clip["pose"]) == (True, False, "1_2_3")
    assert clip in site.api(f"/clips?run={RUN}&hour=1")["items"]
    assert site.api("/clips?run=other")["items"] == []

    before = site.api(f"{root}/manifest")["revision"]
    changed = send(site, "PATCH", root, end=5, workspace=True).json()
    assert (changed["title"], changed["start"], changed["end"]) == ("A walk", START, 5)
    assert site.api(f"{root}/manifest")["revision"] != before

    assert send(site, "DELETE", root).status == 204
    for path in (root, f"{root}/embed", f"{root}/poster.jpg", f"/api/v1{root}/transcript"):
        assert site.request(path).status == 404


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"end": START}, "after the start"),
        ({"start": 99, "end": 100}, "before the hour's end"),
        ({"start": -1}, "greater than or equal"),
        ({"camera": "drone"}, "orbit"),
        ({"title": "塔" * 101}, "at most 100 characters"),
        ({"poster": "not base64!"}, "must be base64"),
        ({"poster": encoded(b"<svg/>")}, "JPEG or PNG"),
        ({"poster": encoded(picture("GIF"))}, "JPEG or PNG"),
        ({"poster": encoded(picture()[:60])}, "JPEG or PNG"),
        ({"poster": encoded(picture(size=(5000, 4000)))}, "pixels"),
        ({"poster": encoded(picture() + bytes(2**21))}, "2 MiB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_is_refused_with_its_cause(site, changes, cause):
    fields = {"run": RUN, "agent": "pip", "hour": 1, "start": START, "end": END}
    reply = send(site, "POST", "/clips", **fields | changes)
    assert reply.status == 422
    assert cause in reply.body.decode()


def test_an_agent_keeps_its_capitals(site, tmp_path):
    write_hour(tmp_path / "capitals/agent01/hour_01")
    site.command("import", tmp_path / "capitals")
    send(site, "PATCH", "/runs/capitals/agent01/hours", agent="McPip")
    clip = make_clip(site, "/clips/preview", run="capitals", agent="mcpip", start=0, end=1)
    assert (clip["title"], clip["agent_title"]) == ("McPip, hour 1", "McPip")
    assert site.api(f"/clips/{clip['id']}/manifest")["agent"]["title"] == "McPip"


def test_a_poster_keeps_only_its_pixels(site):
    sent = picture("JPEG", comment=b"private") + b"private"
    clip = make_clip(site, poster=f"data:image/jpeg;base64,{encoded(sent)}")
    assert poster_of(site, clip).size == (64, 36)
    assert b"private" not in site.request(clip["poster_url"]).body


def test_a_narrower_range_loses_the_poster_until_one_of_that_edition_is_drawn(site):
    clip = make_clip(site, poster=encoded(picture()))
    wider = send(site, "PATCH", f"/clips/{clip['id']}", start=1).json()
    assert poster_of(site, wider).size == (64, 36)
    narrower = send(site, "PATCH", f"/clips/{clip['id']}", start=5).json()
    assert (wider["needs_poster"], narrower["needs_poster"]) == (False, True)
    for drawn_from, size in (wider, (1280, 720)), (narrower, (64, 36)):
        drawn = {"poster": encoded(picture()), "edition": drawn_from["edition"]}
        assert send(site, "PUT", f"/clips/{clip['id']}/poster", **drawn).status == 204
        assert poster_of(site, narrower).size == size


def test_a_preview_stores_nothing_and_cannot_be_altered(site):
    before = site.api("/clips")
    preview = make_clip(site, "/clips/preview", workspace=True)
    assert site.api("/clips") == before
    contents = preview["contents"]
    assert (contents["chat"], contents["withheld_entries"], contents["files"]) == (
        1,
        2,
        ["notes.md"],
    )
    assert site.request(preview["embed_url"]).status == 200
    assert site.request(f"/clips/{preview['id'][:-1]}!").status == 404


def test_a_clip_keeps_its_entries_when_a_recording_moves_the_clock(site, tmp_path):
    folder = write_hour(tmp_path / "late/agent01/hour_01", seconds=20)
    (folder / "recording.clawrec").rename(tmp_path / "recording.clawrec")
    site.command("import", folder)
    clip = make_clip(site, run="late", agent="agent01", start=0.4, end=0.6)
    said = site.api(f"/clips/{clip['id']}/transcript")["items"]
    assert [(row["t"], row["text"]) for row in said] == [(0.5, "This is hour 1.")]

    shutil.move(tmp_path / "recording.clawrec", folder)
    site.command("import", folder)
    said = site.api(f"/clips/{clip['id']}/transcript")["items"]
    assert [(row["t"], row["text"]) for row in said] == [(1, "This is hour 1.")]

    site.command("delete", "late")
    assert site.request(clip["url"]).status == 404


def test_other_origins_may_read_a_clip_and_do_nothing_else(site):
    root, foreign = f"/api/v1/clips/{make_clip(site)['id']}", {"Origin": "null"}
    shared = site.request(f"{root}/transcript", headers=foreign)
    assert (shared.status, shared.headers.get_all("Access-Control-Allow-Origin")) == (200, ["*"])
    assert site.request(f"{root}/poster.jpg".removeprefix("/api/v1"), headers=foreign).status == 200
    refused = [("GET", "/api/v1/clips"), ("GET", "/api/v1/galleries"), ("GET", f"/api/v1{HOUR}")]
    for method, path in [*refused, ("DELETE", root), ("POST", "/api/v1/clips/preview")]:
        assert site.request(path, method, headers=foreign).status == 403
    assert "Access-Control-Allow-Origin" not in site.request("/api/v1/clips").headers


def test_only_embeds_may_be_framed(site):
    clip = make_clip(site)
    for path, framed in (clip["embed_url"], True), (clip["url"], False), (HOUR, False):
        headers = site.request(path).headers
        assert ("X-Frame-Options" not in headers) == framed
        assert ("frame-ancestors" not in headers["Content-Security-Policy"]) == framed


def test_oembed_is_discovered_and_keeps_to_its_limits(site):
    clip = make_clip(site, title='"><script>')
    page = site.request(clip["url"]).body.decode()
    assert '"><script>' not in page
    assert f'property="og:image" content="{clip["poster_url"]}"' in page
    address = re.search(r'json\+oembed" href="(.+?)"', page)[1]
    answer = site.request(address).json()
    assert (answer["type"], answer["width"], answer["thumbnail_width"]) == ("rich", 800, 1280)
    assert f'src="{clip["embed_url"]}" title="&quot;&gt;&lt;script&gt;"' in answer["html"]
    small = site.request(f"{address}&maxwidth=600&maxheight=250").json()
    assert 'width="600" height="250"' in small["html"]
    thumbnail = poster_of(site, {"poster_url": small["thumbnail_url"]})
    assert thumbnail.size == (small["thumbnail_width"], small["thumbnail_height"]) == (444, 249)
    column = site.request(f"{address}&maxwidth=500&maxheight=750").json()
    assert (column["width"], column["height"]) == (500, 540)
    assert site.request(f"{address}&maxwidth=wide").status == 400
    assert site.request(f"{address}&format=xml").status == 501


def test_a_moment_has_a_card_and_an_embed_only_while_its_run_is_public(site):
    moment = f"{site.url}{HOUR}?t=2&end=0:05"
    ask = f"/oembed?url={quote(moment)}"
    assert site.request(ask).status == 404
    assert b"og:title" not in site.request(moment).body

    send(site, "PATCH", f"/runs/{RUN}", visibility="public")
    root = re.search(r'src="(.+?)/embed', site.request(ask).json()["html"])[1].removeprefix(
        site.url
    )
    assert (site.api(root)["start"], site.api(root)["end"]) == (2, 5)
    aimed = site.request(ask + quote("&cam=top&pose=0_1.5_-30&key=private")).json()
    address = re.search(r'src="(.+?)/embed\?t=2&amp;cam=top', aimed["html"])[1]
    item = site.api(address.removeprefix(site.url))
    assert (item["camera"], item["pose"], "private" in aimed["html"]) == ("top", "0_1.5_-30", False)
    assert f"{root}/poster.jpg" in site.request(moment).body.decode()
    assert site.request(f"/oembed?url={quote(f'http://elsewhere.test{HOUR}')}").status == 404

    send(site, "PATCH", f"/runs/{RUN}", visibility="private")
    assert site.request(f"{root}/poster.jpg").status == 404


def test_a_gallery_keeps_its_order_and_outlives_a_clip(site):
    first, second = (make_clip(site, title=title)["id"] for title in ("One", "Two"))
    tiles = [{"id": second, "caption": "<b>Later</b>"}, {"id": first}]
    gallery = send(site, "POST", "/galleries", title="Both", clips=tiles).json()
    root = f"/galleries/{gallery['id']}"
    assert [clip["title"] for clip in site.api(root)["clips"]] == ["Two", "One"]
    assert b"&lt;b&gt;Later" in site.request(gallery["embed_url"]).body

    assert send(site, "PATCH", root, title="No", clips=[{"id": "unknown"}]).status == 404
    assert send(site, "PATCH", root, clips=[{"id": first}] * 2).status == 422
    assert site.api(root) == gallery
    send(site, "DELETE", f"/clips/{second}")
    assert [clip["id"] for clip in site.api(root)["clips"]] == [first]
    assert send(site, "DELETE", root).status == 204
    assert site.api(f"/clips/{first}")["title"] == "One"


def test_an_older_editor_keeps_what_was_done_to_its_gallery_since(site):
    kept, removed, deleted, added, mine = ({"id": make_clip(site)["id"]} for _ in range(5))
    base = [kept, removed, deleted]
    root = f"/galleries/{send(site, 'POST', '/galleries', clips=base).json()['id']}"
    send(site, "PATCH", root, clips=[kept | {"caption": "Since"}, deleted, added])
    send(site, "DELETE", f"/clips/{deleted['id']}")

    saved = send(site, "PATCH", root, base=base, clips=[mine | {"caption": "Mine"}, *base]).json()
    tiles = [(tile["id"], tile["caption"]) for tile in saved["clips"]]
    assert tiles == [(mine["id"], "Mine"), (kept["id"], "Since"), (added["id"], "")]
    assert send(site, "DELETE", root).status == 204


def test_a_gallery_takes_no_more_than_a_hundred_clips(site):
    reply = send(site, "POST", "/galleries", clips=[{"id": str(n)} for n in range(101)])
    assert (reply.status, b"at most 100 items" in reply.body) == (422, True)


def test_the_demo_has_one_gallery_with_a_clip_of_each_action(site):
    site.command("demo", "--short")
    site.command("demo", "--short", "--public")
    assert site.request(f"/oembed?url={site.url}/runs/demo-kimi/agent01/1").status == 200
    (gallery,) = site.api("/galleries")["items"]
    titles = [clip["title"] for clip in gallery["clips"]]
    assert sorted(titles) == ["Jump", "MoveTo", "Pickup", "Place", "Stop", "Throw"]
    for clip in gallery["clips"]:
        actions = site.api(f"/clips/{clip['id']}/explanation")["actions"]
        assert any(a["type"] == clip["title"] and "failed" not in a for a in actions)
    assert b"Scripted" in site.request(gallery["url"]).body
