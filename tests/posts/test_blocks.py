"""What each kind of link becomes."""

from urllib.parse import parse_qsl, urlencode

import pytest

from replayer.library.access import Operator
from replayer.posts.rendering import render
from replayer.posts.templatetags.posts import code_and_bold
from replayer.sharing.clip_data import ClipData
from replayer.sharing.models import Clip
from tests.clips import HOUR, RUN
from tests.posts.writing import CALL, FILE_HISTORY, RANGE, SAID, entry_link, send, write


def block(link):
    (only,) = render(link, Operator()).blocks
    return only


def lines(link):
    return [(line.change, line.text) for line in block(link).content.lines]


def test_players_and_moments(author):
    ranged = block(f"{RANGE}&cam=top&entry=3&diagram=4,6&ghost=a/1,2,3&find=x")
    assert (ranged.kind, ranged.clips[0].span) == ("player", (4000, 8000))
    view = {"t": "4", "cam": "top", "entry": "3", "diagram": "4,6"}
    assert dict(parse_qsl(ranged.slot.view)) == view
    assert [block(link).clips[0].workspace for link in (RANGE, f"{RANGE}&file=a")] == [False, True]

    (whole,) = block(HOUR).clips
    assert whole.span == (0, whole.hour.duration)

    moment = block(f"{HOUR}?t=5")
    assert (moment.kind, moment.clips[0].span) == ("moment", (5000, 5001))
    assert not ClipData(moment.clips[0]).entries
    assert block(f"{HOUR}?t=5&diagram=4,6").clips[0].span == (4000, 6000)
    assert not Clip.objects.exists()  # Nothing is stored for a file.


def test_quotations(author):
    (said,) = block(entry_link(author, SAID)).content.said
    assert (said.speaker, said.t, said.text) == ("Pip", 4.5, SAID)
    (call,) = block(entry_link(author, CALL)).content.said
    assert (call.tool, CALL in call.input, call.result) == ("Bash", True, "The shared result.")
    for query in "t=6", "t=4&end=8":
        (message,) = block(f"{HOUR}?{query}&panel=chat").content.said
        assert (message.speaker, message.t, message.text) == ("Pip", 6, "shared_chat")
    assert block(f"{RANGE}&panel=chat&as=player").kind == "player"


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("`n < 20`. **A `<b>`**", "<code>n &lt; 20</code>. <b>A <code>&lt;b&gt;</code></b>"),
        ("2**3 + 4**2 in __init__ <i>", "2**3 + 4**2 in __init__ &lt;i&gt;"),
    ],
)
def test_a_quotation_shows_code_and_bold_and_no_other_markup(text, html):
    assert code_and_bold(text) == html


def test_files(author):
    workspace = block(f"{HOUR}?t=5&panel=workspace")
    shared = ClipData(workspace.clips[0])
    assert (shared.file("notes.md", 5000), shared.manifest()["world"]) == (b"opening\n", None)
    assert [file.path for file in workspace.content.files] == list(shared.files(5000))
    assert block(f"/runs/{RUN}/pip/files").kind == "workspace"

    assert lines(f"{HOUR}?t=5&file=notes.md&line=1") == [("", "opening")]
    edit = [("removed", "opening"), ("added", "the shared edit")]
    assert lines(f"{HOUR}?t=7&file=notes.md&view=changes") == edit
    assert lines(f"{FILE_HISTORY}?view=changes&version=3") == edit
    (blamed,) = block(f"{FILE_HISTORY}?version=3").content.lines
    assert (blamed.text, blamed.hour, round(blamed.t)) == ("the shared edit", 1, 6)
    assert ("removed", "opening") in lines(f"{FILE_HISTORY}?view=removed")


def test_grids(author):
    clip = send(author, "post", "/clips", run=RUN, agent="pip", hour=1, start=4, end=8).json()
    tiles = [{"id": clip["id"], "caption": "A walk"}]
    gallery = send(author, "post", "/galleries", title="Walks", clips=tiles).json()
    assert [slot.caption for slot in block(gallery["url"]).slots] == ["A walk"]
    assert block(clip["embed_url"]).clips[0].pk == clip["id"]

    for tag in "walk", "other":
        send(author, "post", f"{HOUR}/notes", t=4, end=5, text=tag, tags=[tag], shared=True)
    tagged = block(f"/runs/{RUN}/-/notes?tag=walk")
    assert ([slot.caption for slot in tagged.slots], tagged.clips[0].span) == (
        ["walk"],
        (4000, 5000),
    )


def test_charts(author):
    hours = author.get(f"/api/v1/runs/{RUN}/hours").json()["items"]
    heat = block(f"/runs/{RUN}?measure=tool_calls").content
    assert [row.values for row in heat.rows] == [[hour["stats"]["tool_calls"]] for hour in hours]

    search = block("/search?q=shared+words").content
    assert (search.total, [hit.snippet for hit in search.hits]) == (1, [SAID])
    assert [row.values for row in search.rows] == [[1], [0]]

    sql = "select count(*) as hours from hours"
    query = block(f"/sql?{urlencode({'q': sql, 'view': 'bars'})}").content
    assert (query.query, query.columns, query.rows, query.view) == (sql, ["hours"], [[2]], "bars")


def test_a_link_that_gives_no_block_says_why(author):
    reasons = {
        f"/runs/{RUN}/pip/9": "no such hour",
        f"{HOUR}?entry=999": "no such entry",
        f"{HOUR}?t=999&end=1000": "before the link starts",
        f"{HOUR}?t=5&file=notes.md&lines=5-6": "no such lines",
        f"{HOUR}?t=5&file=notes.md&lines=x": "Give the lines as",
        f"{HOUR}?t=1&panel=chat": "Nobody had said",
        f"/runs/{RUN}?measure=nothing": "no such measure",
        f"/runs/{RUN}?hours=9-1": "Give the hours as",
        f"/runs/{RUN}/-/notes": "Choose a tag",
        "/search?q=a&match=nothing": "match",
        "/sql?q=select+nothing": "nothing",
        "/clips/unknown": "no such clip",
    }
    for link, reason in reasons.items():
        assert (block(link).kind, reason in block(link).content.title) == ("unavailable", True), (
            link
        )


def test_a_preview_reuses_its_clips_and_keeps_them_out_of_the_clip_list(author):
    post = write(author)
    first, second = (send(author, "post", f"{post}/preview", markdown=RANGE) for _ in range(2))
    assert first.json() == second.json()
    assert Clip.objects.get().pk in first.json()["html"]
    assert author.get("/api/v1/clips").json()["items"] == []
    assert author.get(f"/api/v1{post}").json()["markdown"] == ""
