"""What a post's readers are given, and for how long."""

import base64
import re
from urllib.parse import urlencode

from django.contrib.auth.models import User

from replayer.importing.delete import Scope, delete_hours, delete_run
from replayer.library import updates
from replayer.library.models import Hour, Run
from replayer.masking.chosen_texts import choose_text
from replayer.posts.blocks import GONE
from replayer.posts.models import Publication
from replayer.posts.rendering import NOT_SHARED, WAITING
from replayer.sharing import access
from replayer.sharing.clip_data import ClipData
from replayer.sharing.models import Clip
from replayer.sharing.posters.images import size_of
from tests.clips import HOUR, RUN, markers_in
from tests.posts.test_writing import picture_of
from tests.posts.writing import (
    CALL,
    FILE_HISTORY,
    RANGE,
    SAID,
    blocks_of,
    entry_link,
    publish,
    send,
    write,
)

QUERY = "/sql?" + urlencode({"q": "select text from entries where text like 'The shared%'"})


def all_that_opens(reader, post):
    """The page, its blocks alone, and every byte behind each clip that they name."""
    pages = [post, *(block.embed_url for block in blocks_of(reader, post))]
    paths = [*pages, *(f"/oembed?url=http://testserver{page}" for page in pages)]
    found = [reader.get(path).content for path in paths]
    for clip in set(re.findall(r"/clips/(\w{24})", b"".join(found).decode())):
        data, api = ClipData(access.shared_clip(clip)), f"/api/v1/clips/{clip}"
        parts = "", "/manifest", "/overview", "/explanation", "/transcript", "/chat", "/files"
        paths = [f"/clips/{clip}", f"/clips/{clip}/embed", *(api + part for part in parts)]
        paths += [f"{api}/transcript/{row['id']}" for row in data.rows(data.entries)]
        replies = [reader.get(path) for path in paths]
        assert {reply.status_code for reply in replies} == {200}
        found += [reply.content for reply in replies]
        found += [data.piece(name) or b"" for name in ("world/0", "world/1", "transcript/0")]
        found += [data.blob(version["blob"]) for version in data.versions() if version["blob"]]
    return found


def titles(reader, post):
    return [block.content.title for block in blocks_of(reader, post)]


def test_a_reader_gets_what_the_blocks_show_and_nothing_else(author, client):
    Run.objects.update(title="SECRET_title")
    clip = send(author, "post", "/clips", run=RUN, agent="pip", hour=1, start=5, end=7).json()
    gallery = send(author, "post", "/galleries", title="Walks", clips=[{"id": clip["id"]}]).json()
    send(author, "post", f"{HOUR}/notes", t=4, end=5, text="A shared note", tags=["walk"])
    send(author, "post", f"{HOUR}/notes", t=4, end=5, text="SECRET_note", tags=["other"])
    links = [
        *(f"{RANGE}&key=SECRET_key", clip["url"], f"{HOUR}?t=5", gallery["url"]),
        *(entry_link(author, SAID), entry_link(author, CALL), f"{RANGE}&panel=chat"),
        *(f"{HOUR}?t=5&file=notes.md", f"{HOUR}?t=7&file=notes.md&view=changes"),
        *(f"{FILE_HISTORY}?version=3", f"/runs/{RUN}/-/notes?tag=walk", QUERY),
        *(f"{RANGE}&panel=workspace", "/search?q=shared+words&agent=pip"),
        f"It walks [here]({HOUR}?t=7) and at http://testserver{HOUR}?t=6.5.",
    ]
    post = publish(author, *links)
    send(author, "patch", post, revision=1, title="SECRET_draft", markdown=f"SECRET_draft\n{HOUR}")

    assert "unavailable" not in {block.kind for block in blocks_of(client, post)}
    found = all_that_opens(client, post)
    assert markers_in(found) == set()
    for shown in SAID, "The shared result.", "shared_chat", "the shared edit", "A shared note":
        assert shown.encode() in found[0]
    assert gallery["id"].encode() not in b"".join(found)
    assert "SECRET" not in client.get(f"{post}?draft").text
    assert client.get(HOUR).status_code == 404
    assert author.get(f"/api/v1{post}/changes").json()["items"] == []


def test_a_workspace_shares_its_files_as_they_were_and_nothing_else(author, client):
    post = publish(author, "/runs/secret-run/secret-agent/1?t=3&panel=workspace")
    found = all_that_opens(client, post)
    assert b"hour 1\n" in found
    assert not any(b"This is hour" in data or b"Pip" in data for data in found)


def test_the_author_is_shown_what_would_be_shared(author):
    post = write(author, RANGE, f"As [it said]({entry_link(author, CALL)}).", "/clips/unknown")
    player, call, missing = author.get(f"/api/v1{post}/shares").json()["blocks"]
    assert player["gives"] == [
        "Pip, hour 1, 0:04 to 0:08: the island, 1 action, 1 chat message, 6 transcript items."
    ]
    assert (call["inline"], call["line"]) == (True, 2)
    assert call["gives"] == ["One Bash call, with its whole input and result."]
    assert (missing["kind"], missing["gives"]) == ("unavailable", [])


def test_a_post_is_its_authors_alone_unless_it_is_published(author, client, sign_in):
    post, outsiders = write(author, RANGE), [client, sign_in("guest"), sign_in("root")]
    assert author.get(post).status_code == 200
    assert {person.get(post).status_code for person in outsiders} == {404}
    assert send(author, "put", f"{post}/publication", revision=7).status_code == 409

    send(author, "put", f"{post}/publication", revision=1)
    (block,) = blocks_of(client, post)
    opened = [post, block.embed_url, block.slot.page, f"/oembed?url=http://testserver{post}"]
    assert {client.get(path).status_code for path in opened} == {200}
    assert (block.source_url, blocks_of(author, post)[0].source_url) == ("", RANGE)
    for person in outsiders:
        reads = [person.get(f"/api/v1{post}{part}") for part in ("", "/shares", "/versions")]
        writes = [send(person, "delete", post), send(person, "delete", f"{post}/publication")]
        assert {reply.status_code for reply in reads + writes} == {404}

    send(author, "delete", f"{post}/publication")
    assert {client.get(path).status_code for path in opened} == {404}
    send(author, "put", f"{post}/publication")
    assert [client.get(path).status_code for path in opened] == [200, 200, 404, 200]
    send(author, "delete", post)
    assert not Clip.objects.exists()


def test_a_block_can_be_framed_alone(author, client):
    post = publish(author, f"[Its words]({entry_link(author, SAID)})", f"{RANGE}&panel=chat")
    address = blocks_of(client, post)[0].embed_url
    alone = client.get(address)
    assert (SAID in alone.text, "shared_chat" in alone.text) == (True, False)
    assert "X-Frame-Options" not in alone
    assert "frame-ancestors" not in alone["Content-Security-Policy"]
    answer = client.get(f"/oembed?url=http://testserver{address}&maxwidth=500").json()
    assert (answer["type"], answer["title"], answer["width"]) == ("rich", "Its words", 500)
    assert f'<iframe src="http://testserver{address}"' in answer["html"]
    assert '<meta property="og:title" content="Findings">' in client.get(post).text


def test_readers_get_only_the_pictures_in_the_published_text(author, client):
    post = write(author)
    shown, spare = (
        send(author, "post", f"{post}/pictures", picture=base64.b64encode(data).decode()).json()
        for data in (picture_of("red"), picture_of("blue"))
    )
    send(author, "patch", post, revision=1, markdown=f"![Red]({shown['url']})")
    assert client.get(shown["url"]).status_code == 404
    send(author, "put", f"{post}/publication")
    assert [client.get(each["url"]).status_code for each in (shown, spare)] == [200, 404]
    assert f'<img src="{shown["url"]}" width="4" height="3" alt="Red"' in client.get(post).text


def test_a_chart_is_frozen_and_its_author_is_told_of_a_change(author, client):
    send(author, "post", f"{HOUR}/notes", t=4, tags=["walk"])
    post = publish(author, f"[Walks](/runs/{RUN}?measure=tag:walk)", RANGE)
    send(author, "post", f"{HOUR}/notes", t=5, tags=["walk"])
    assert blocks_of(client, post)[0].content.rows[0].total == 1
    changed = author.get(f"/api/v1{post}/changes").json()["items"]
    assert [each["title"] for each in changed] == ["Walks"]
    send(author, "put", f"{post}/publication")
    assert blocks_of(client, post)[0].content.rows[0].total == 2
    assert author.get(f"/api/v1{post}/changes").json()["items"] == []


def test_text_that_is_masked_later_is_masked_in_the_post(author, client, monkeypatch):
    post = publish(author, entry_link(author, SAID), "/search?q=shared+words", QUERY)
    choose_text(Run.objects.get(), "shared words")
    with monkeypatch.context() as patch:
        patch.setattr(updates, "MOST_ON_DEMAND", 0)
        assert titles(client, post) == [WAITING] * 3
        assert send(author, "put", f"{post}/publication").status_code == 503

    quotation, search, query = (block.content for block in blocks_of(client, post))
    assert quotation.said[0].text == search.hits[0].snippet == query.rows[0][0]
    assert query.rows[0][0].startswith("The [masked:")
    assert not re.search("shared.words", repr(Publication.objects.get().sources))


def test_a_block_closes_when_its_author_may_no_longer_share_it(author, client, sign_in):
    guest, links = sign_in("guest"), [RANGE, entry_link(author, SAID), f"/runs/{RUN}"]
    Run.objects.update(visibility="unlisted")
    keyed = write(guest, f"{RANGE}&key={Run.objects.get().key}")
    assert blocks_of(guest, keyed)[0].kind == "unavailable"

    Run.objects.update(visibility="public")
    post = publish(guest, *links)
    before = titles(client, post)
    Run.objects.update(visibility="private")
    assert titles(client, post) == [NOT_SHARED] * 3
    assert len(guest.get(f"/api/v1{post}/changes").json()["items"]) == 3
    Run.objects.update(visibility="public")
    assert titles(client, post) == before
    User.objects.filter(username="guest").update(is_active=False)
    assert client.get(post).status_code == 404


def test_a_block_whose_source_is_deleted_says_so(author, client):
    post = publish(author, RANGE, entry_link(author, SAID), f"/runs/{RUN}")
    Hour.objects.filter(agent__name="pip").delete()
    assert [title == GONE for title in titles(client, post)] == [True, True, False]
    delete_run(Run.objects.get())
    assert titles(client, post) == [GONE] * 3
    assert GONE in client.get(post).text


def test_a_deleted_hours_text_is_erased_from_a_post_and_its_figures_stay(author, client):
    asked = "SELECT text FROM entries", "SELECT agent, count(*) FROM hours GROUP BY agent"
    queries = (f"/sql?{urlencode({'q': query, 'run': RUN})}" for query in asked)
    post = publish(author, entry_link(author, SAID), *queries)
    delete_hours(Scope(Run.objects.get(), "pip", 1))
    assert [title == GONE for title in titles(client, post)] == [True, True, False]
    assert SAID not in repr(Publication.objects.get().sources)


def test_a_poster_that_the_author_drew_for_the_draft_is_published(author, client):
    post = write(author, RANGE)
    author.get(post)
    (clip,) = author.get(f"/api/v1{post}/undrawn").json()["items"]
    drawn = base64.b64encode(picture_of("red")).decode()
    send(author, "put", f"/clips/{clip['id']}/poster", poster=drawn, edition=clip["edition"])
    send(author, "put", f"{post}/publication")
    assert author.get(f"/api/v1{post}/undrawn").json()["items"] == []
    assert size_of(client.get(blocks_of(client, post)[0].slot.poster).content) == (4, 3)
