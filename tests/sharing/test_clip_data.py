import hashlib
import io
import json
import zipfile

import pytest
from websockets.sync.client import connect

from replayer.tracks import codec
from replayer.tracks.tracks import join
from tests.clips import BLOCK, END, HOUR, START, make_clip, markers_in
from tests.hours import BODY, write_hour


@pytest.fixture(scope="module")
def clip(site):
    return f"/clips/{make_clip(site, workspace=True)['id']}"


def pieces(site, root):
    manifest = site.api(f"{root}/manifest")
    counts = {"world": manifest["world"]["chunks"]}
    counts["transcript"] = (manifest["transcript"] or {}).get("pages", [])
    names = [f"{kind}/{n}" for kind, starts in counts.items() for n in range(len(starts))]
    with connect(f"ws://localhost:{site.port}/ws{root}", proxy=None) as stream:
        stream.send(json.dumps({"want": names}))
        return {name: stream.recv(timeout=30).partition(b"\n")[2] for name in names}


def everything(site, root):
    """Every route under a root, asked for every entry and file that the whole hour has."""
    whole = site.api(f"{HOUR}/overview")["files"]
    routes = ["manifest", "overview", "explanation", "events", "transcript", "chat", "state"]
    routes += ["files", f"tracks/{BLOCK}"]
    routes += [f"transcript/{row['id']}" for row in site.api(f"{HOUR}/transcript")["items"]]
    routes += [f"blobs/{version['blob']}/file" for version in whole]
    routes += [f"files/{v['path']}?t={t}" for v in whole for t in (1.5, START, END, 12)]
    answers = [site.request(f"/api/v1{root}/{route}") for route in routes]
    assert {answer.status for answer in answers} <= {200, 404}
    archive = zipfile.ZipFile(io.BytesIO(site.request(f"/api/v1{root}/export.zip").body))
    data = [archive.read(name) for name in archive.namelist() if "/assets/" not in name]
    item = site.request(f"/api/v1{root}").body
    return [item, *(answer.body for answer in answers), *pieces(site, root).values(), *data]


def test_the_whole_hour_shows_every_marker(site):
    found = {marker.lower()[7:] for marker in markers_in(everything(site, HOUR))}
    assert found >= {
        *("run", "agent", "early", "late", "attribute", "entity", "before", "after"),
        *("before_chat", "after_chat", "command", "prompt", "summary", "result", "reply"),
        *("replaced", "later_edit", "original", "name", "found"),
    }


@pytest.mark.parametrize("path", ["/clips", "/clips/preview"])
def test_a_clip_shows_none_of_them(site, path):
    shared = everything(site, f"/clips/{make_clip(site, path, workspace=True)['id']}")
    assert markers_in(shared) == set()
    for inside in (b"The shared words.", b"The shared result.", b"shared_chat", b"shared edit"):
        assert any(inside in data for data in shared)


def test_panels_that_are_off_give_nothing(site):
    clip = make_clip(site, transcript=False)
    shared = b"".join(everything(site, f"/clips/{clip['id']}"))
    assert b"shared_chat" in shared
    for withheld in (b"The shared", b"shared edit", b"notes.md", b"opening"):
        assert withheld not in shared


def test_without_the_workspace_an_edit_does_not_show_the_file_before_it(site):
    shared = b"".join(everything(site, f"/clips/{make_clip(site)['id']}"))
    assert b"the shared edit" in shared
    assert b"opening" not in shared


def test_poses_stop_at_both_ends(site, clip):
    walk = site.api(f"{clip}/tracks/{BODY}")
    assert (walk["t"][0], walk["t"][-1]) == (START, END)
    assert (walk["position"][0][0], walk["position"][-1][0]) == (62.5, 125)
    assert site.api(f"{clip}/state?t=6") == site.api(f"{HOUR}/state?t=6")
    for t in (3.999, 8.001):
        assert site.request(f"/api/v1{clip}/state?t={t}").status == 404


def test_what_is_withheld_says_so(site, clip):
    rows = site.api(f"{clip}/transcript")["items"]
    summary, call = (site.api(f"{clip}/transcript/{r['id']}") for r in rows if r.get("withheld"))
    assert (summary["kind"], summary["text"][:8]) == ("compaction", "Withheld")
    assert (call["input"]["command"], call["result"][:8]) == ("sleep shared", "Withheld")
    assert not {"end", "failed"} & call.keys()
    assert "withheld" in site.api(f"{clip}/manifest")["notes"][0]


def test_entries_keep_their_ids_and_their_images(site, clip):
    whole = [row for row in site.api(f"{HOUR}/transcript")["items"] if START <= row["t"] <= END]
    rows = site.api(f"{clip}/transcript")["items"]
    assert [row["id"] for row in rows] == [row["id"] for row in whole]
    (looked,) = (row for row in rows if row.get("images"))
    (url,) = site.api(f"{clip}/transcript/{looked['id']}")["image_urls"]
    assert clip in url
    assert site.request(url).body.startswith(b"\x89PNG")


def test_the_workspace_opens_as_it_stood_with_no_earlier_times(site, clip):
    versions = [(v["path"], v["t"], v["blob"]) for v in site.api(f"{clip}/overview")["files"]]
    digests = [hashlib.sha256(text).hexdigest() for text in (b"opening\n", b"the shared edit\n")]
    assert versions == [("notes.md", None, digests[0]), ("notes.md", 6.05, digests[1])]


def test_a_long_clip_cuts_only_its_first_and_last_chunks(site, tmp_path):
    site.command("import", write_hour(tmp_path / "long/agent01/hour_01", seconds=605))
    clip = make_clip(site, run="long", agent="agent01", start=100, end=600)
    whole, shared = pieces(site, "/runs/long/agent01/1"), pieces(site, f"/clips/{clip['id']}")
    assert shared["world/1"] == whole["world/2"]
    hour, part = (
        join([codec.decode(data) for name, data in found.items() if name.startswith("world")])
        for found in (whole, shared)
    )
    assert part.moves_like(hour.cut(100_000, 600_000))
    assert "transcript/1" in shared
