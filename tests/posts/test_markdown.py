import pytest

from replayer.posts import PostError
from replayer.posts.document import MAX_BLOCKS, parse

MOMENT = "http://localhost:8000/runs/r/a/1?t=3&pose=1_2_3"


@pytest.mark.parametrize(
    "text",
    [
        MOMENT,
        f"<{MOMENT}>",
        f"[A caption]({MOMENT})",
        f"Before.\n{MOMENT}\nAfter.",
        f"- An item\n{MOMENT}",
        "/runs/r/a/1?t=3&pose=1_2_3&key=abc",
    ],
)
def test_our_link_alone_on_a_line_is_a_block(text):
    (block,) = parse(text).blocks
    assert (block.inline, block.link.address) == (False, "/runs/r/a/1?t=3&pose=1_2_3")


@pytest.mark.parametrize(
    "text",
    [f"See {MOMENT}.", f"See [this]({MOMENT})", f"- {MOMENT}", f"A[^1]\n\n[^1]: {MOMENT}"],
)
def test_the_same_link_in_a_sentence_opens_in_place(text):
    document = parse(text)
    (block,) = document.blocks
    assert (block.inline, block.link.query) == (True, {"t": "3", "pose": "1_2_3"})
    assert f'data-block="{block.id}"' in document.html()
    assert "/runs/" not in document.html()


@pytest.mark.parametrize(
    "text",
    [
        "https://example.org/runs/r/a/1?t=3",
        "//example.org/runs/r/a/1?t=3",
        f"```\n{MOMENT}\n```",
        f"    {MOMENT}",
        "/upload",
        "A mention of [an hour](/runs/r/a/1) or [a run](/runs/r) shares neither.",
    ],
)
def test_other_links_share_nothing(text):
    assert parse(text).blocks == []


def test_no_link_gives_away_the_key_to_an_unlisted_run():
    run = "http://localhost/runs/r?key=abc"
    html = parse(f"See {run}, <{run}>, [this]({run}) and ![that]({run}).").html()
    assert (html.count('href="/runs/r"'), "abc" in html) == (4, False)


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script>",
        "<img src=x onerror=alert(1)>",
        "[a](javascript:alert(1))",
        "[a](JaVaScRiPt&colon;alert(1))",
        "[a](data:image/png;base64,AAAA)",
        "<vscode:open>",
    ],
)
def test_markup_and_unsafe_links_stay_text(text):
    assert "<" not in parse(text).html().strip().removeprefix("<p>").removesuffix("</p>")


def test_another_sites_picture_is_only_linked():
    html = parse("![A <b>cat](https://example.org/cat.png)").html()
    assert html == '<p><a href="https://example.org/cat.png">A &lt;b&gt;cat</a></p>\n'


def test_the_title_headings_summary_footnotes_and_tables():
    document = parse("# Towers\n\nIt *fell*.[^a]\n\n## Why\n\n## Why\n\n|a|\n|-:|\n\n[^a]: Twice.")
    assert (document.title, document.summary) == ("Towers", "It fell.")
    assert document.headings == [(2, "section-why", "Why"), (2, "section-why_2", "Why")]
    assert 'href="#fn1"' in document.html()
    assert '<th class="align-right">' in document.html()


def test_a_blocks_id_survives_edits_and_is_unique():
    (before,) = parse(MOMENT).blocks
    after = parse(f"/search?q=a\n\n[New]({MOMENT})\n\n{MOMENT}").blocks
    assert [block.id for block in after[1:]] == [before.id, f"{before.id}-2"]


def test_too_many_blocks_are_refused():
    with pytest.raises(PostError, match=str(MAX_BLOCKS)):
        parse(f"{MOMENT}\n" * (MAX_BLOCKS + 1))
