import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it.tree import SyntaxTreeNode

from replayer.exports.plain.text import MarkdownWriter, fenced, one_line, quoted
from replayer.posts.markdown import parser, plain_text

MARKUP = st.text("a1 .)\n\\`*_[]()<>&;#!|~{}+=-:$", min_size=1).filter(str.strip)


@pytest.mark.parametrize(
    "markdown",
    [
        "## Two\n\n*a* **b** ~~c~~ `d` `` e`f `` [g](https://example.org/h_(i)) <b>j</b>",
        "3. a\n4. b\n   - c\n   - d\n\n> e\n>\n> f\n\n---\n\n- g\n\n  h\n- i",
        "````py\n```\n````\n\n    indented",
        "| a | b |\n|:-:|--:|\n| `c\\|d` | e\\|f |",
        "a[^note] b^[inline]\\\nc\n\n[^note]: d\n\n    e",
    ],
)
def test_written_markdown_means_what_was_read(markdown):
    written = MarkdownWriter({}, str).write(SyntaxTreeNode(parser().parse(markdown)))
    expected = parser().render(markdown).replace("h_(i)", "h_%28i%29")
    assert parser().render(written) == expected


@given(MARKUP)
def test_quoted_text_stays_text(text):
    tokens = parser().parse(one_line(text))
    assert [token.type for token in tokens] == ["paragraph_open", "inline", "paragraph_close"]
    assert plain_text(tokens[1]) == " ".join(text.split())


@given(MARKUP)
def test_code_stays_in_its_fence(code):
    tokens = parser().parse(quoted(fenced(code)))
    assert [token.type for token in tokens] == ["blockquote_open", "fence", "blockquote_close"]
