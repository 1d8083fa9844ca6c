"""The demo's post, held against the runs that it describes."""

from io import StringIO
from pathlib import Path
from shutil import copytree
from typing import get_args

import pytest
from django.core.management import call_command
from django.http import HttpRequest

from replayer.library.access import Operator, Visitor
from replayer.library.models import Run
from replayer.notes.models import Note
from replayer.posts import featured
from replayer.posts.blocks import AnyContent, Unavailable
from replayer.posts.demo_post import add_demo_post, own_clips, poster_file
from replayer.posts.management.commands import demo
from replayer.posts.models import Post, Publication
from replayer.posts.publishing import unpublish
from replayer.posts.rendering import published_document
from replayer.server.templatetags.run_tabs import run_tabs
from replayer.tables.queries import run_query
from tests.importing.test_home_runs import bring

pytestmark = pytest.mark.django_db(transaction=True)

FIGURES = {
    "SELECT round(t, 1), round(\"end\", 1), struck, text LIKE '%went 11.3 m%' FROM events"
    " WHERE agent = 'mira' AND hour = 7 AND kind = 'throw'": [[20.7, 24.0, 10, True]],
    "SELECT hour, max(blocks), round(max(height), 1) FROM events WHERE agent = 'otto'"
    " AND kind = 'tower' AND hour IN (3, 10, 12) GROUP BY 1 ORDER BY 1": [
        [hour, 12, 9.0] for hour in (3, 10, 12)
    ],
    "SELECT hour, blocks FROM events WHERE agent = 'fern' AND kind = 'spawn' ORDER BY 1": [
        [hour, 8] for hour in (2, 5, 8, 11)
    ],
    "SELECT hour, highest_footing FROM hours WHERE highest_footing > 11 ORDER BY 1": [
        [4, 20],
        [5, 20],
    ],
    "SELECT highest_footing FROM hours WHERE agent = 'bram' AND hour = 6": [[2]],
    "SELECT jumps FROM hours WHERE agent = 'bram' AND hour = 8": [[1]],
    "SELECT idle_replies, assistant_messages FROM hours WHERE agent = 'bram' AND hour = 12": [
        [18, 19]
    ],
    "SELECT count(*), max(duration) < 60, min(most_blocks) FROM hours": [[48, True, 12]],
}


def test_the_demo_publishes_a_true_post_with_every_kind_of_block(
    client, settings, monkeypatch, tmp_path
):
    """One test, since importing the demo takes most of its time."""

    # Worker processes could not reach this test's database, so the import stays in process.
    def import_here(_command, *paths):
        copies = copytree(Path(paths[0]).parent, tmp_path / "demo")
        for path in paths:
            assert bring(copies / Path(path).name) == []

    monkeypatch.setattr(demo, "call_command", import_here)
    call_command("demo", stdout=StringIO())
    publication = Publication.objects.get()
    blocks = published_document(publication, None).blocks
    assert {type(block.content) for block in blocks} == {*get_args(AnyContent)} - {Unavailable}
    assert all(bytes(clip.poster) == poster_file(clip).read_bytes() for clip in own_clips())
    run = Run.objects.get(name="demo-long")
    for query, rows in FIGURES.items():
        assert run_query(Operator(), query, run=run)["rows"] == rows, query

    address = publication.post.get_absolute_url()
    assert "These runs are scripted" in client.get(address).text
    for _, tab in run_tabs(run):
        assert "Scripted demo" in client.get(tab).text, tab
    library = client.get("/").text
    assert library.index(address) < library.index("run-card")

    add_demo_post()
    assert (Post.objects.count(), Note.objects.filter(tags=["rediscovery"]).count()) == (1, 4)
    assert Publication.objects.get().published_at == publication.published_at

    settings.REPLAYER_URL = "http://testserver"
    monkeypatch.setattr(featured, "visitor_of", lambda _: Visitor())
    signed_out = HttpRequest()
    assert featured.featured_post(signed_out) == {}
    Run.objects.filter(name="demo-home").update(visibility="public")
    assert featured.featured_post(signed_out) == {}
    Run.objects.update(visibility="public")
    assert featured.featured_post(signed_out)["post"] == publication.post

    unpublish(publication.post)
    add_demo_post()
    assert not Publication.objects.exists()
