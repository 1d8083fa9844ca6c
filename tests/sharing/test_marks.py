from html import unescape

import pytest

from replayer.sharing.marks import clip_marks
from tests.clips import make_clip, send
from tests.sharing.test_clips import encoded, picture


@pytest.mark.parametrize(
    ("query", "kept"),
    [
        ("t=3&diagram=1%2C2.5&show=paths+scale&key=abc", "diagram=1,2.5&show=paths+scale"),
        ("diagram=1,2&show=", "diagram=1,2&show="),
        ("entity=4&ghost=pip/2,0,0&ruler=0,0,0+-5,3,2", "entity=4&ruler=0,0,0+-5,3,2"),
        ("entity=<b>&diagram=1&aims=%00", ""),
    ],
)
def test_a_clip_keeps_only_marks_that_show_its_own_range(query, kept):
    assert clip_marks(query) == kept


def test_marks_reach_the_embed_and_leave_with_the_poster_that_shows_them(site):
    clip = make_clip(site, marks="diagram=3,4&ghost=pip/2,0,0", poster=encoded(picture()))
    root = f"/clips/{clip['id']}"
    embed = unescape(site.request(f"{root}/embed").body.decode())
    assert ("&diagram=3,4" in embed, "ghost" in embed) == (True, False)

    renamed = send(site, "PATCH", root, title="A strike").json()
    assert (renamed["marks"], renamed["needs_poster"]) == ("diagram=3,4", False)
    bare = send(site, "PATCH", root, marks="").json()
    assert (bare["marks"], bare["needs_poster"]) == ("", True)
