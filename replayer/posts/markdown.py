"""Parses a post. Raw HTML and unsafe links stay text, and our links are marked as blocks."""

import re
from collections.abc import Iterator
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.footnote import footnote_plugin

from replayer.posts.links import our_link

BLOCK_PAGES = frozenset(
    {"clip", "gallery", "replay", "files", "file_history", "notes", "run"}
    | {"search", "sql", "run_query"}
)
"""The routes whose links become blocks."""

_LINK_ALONE = re.compile(
    r"\[(?P<caption>(?:[^\[\]\\]|\\.|\[[^\[\]]*\])*)\]\(<?(?P<titled>[^\s<>]+)>?\)"
    r"|<(?P<angled>[^\s<>]+)>"
    r"|(?P<bare>(?:https?:/)?/\S+)"
)
_ADDRESS = re.compile(r"https?://[^\s<>]*[^\s<>.,;:!?'\"*_)\]]")
_SCHEME = re.compile(r"\bhttps?\Z")
_SAFE_LINK = re.compile(r"https?:|mailto:|[^:/?#]*(?:[/?#]|\Z)", re.IGNORECASE)


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:  # noqa: N802
        return bool(_SAFE_LINK.match(url.strip()))


@cache
def parser() -> MarkdownIt:
    markdown = _Parser("js-default", {"typographer": True}).disable("replacements")
    markdown.use(footnote_plugin)
    interrupts = ["paragraph", "blockquote", "list"]
    markdown.block.ruler.before("lheading", "post_block", _link_alone, {"alt": interrupts})
    markdown.inline.ruler.before("linkify", "address", _address_in_text)
    markdown.core.ruler.push("alignment", _align_by_class)
    return markdown


def walk(tokens: list[Token]) -> Iterator[Token]:
    """Each token, in reading order."""
    for token in tokens:
        yield token
        if token.type != "image":
            yield from walk(token.children or [])


def plain_text(inline: Token) -> str:
    shown = ("text", "code_inline", "softbreak", "hardbreak")
    return "".join(
        each.content or " " * ("break" in each.type)
        for each in inline.children or []
        if each.type in shown
    )


def _link_alone(state: StateBlock, line: int, _end: int, silent: bool) -> bool:
    # The whole line is read, so that a link after `-`, `>` or a footnote's label stays a link.
    start = state.src.rfind("\n", 0, state.bMarks[line]) + 1
    match = _LINK_ALONE.fullmatch(state.src[start : state.eMarks[line]].strip())
    if not match or state.is_code_block(line):
        return False
    link = our_link(match["titled"] or match["angled"] or match["bare"])
    if not link or link.page not in BLOCK_PAGES:
        return False
    if not silent:
        token = state.push("post_block", "", 0)
        token.map, token.meta = [line, line + 1], {"link": link}
        token.content = match["caption"] or ""
        state.line = line + 1
    return True


def _address_in_text(state: StateInline, silent: bool) -> bool:
    """Makes a link of a bare address. Rules are tried at the colon, after its scheme."""
    if silent or state.linkLevel or not state.src.startswith("://", state.pos):
        return False
    scheme = _SCHEME.search(state.pending[-6:])
    match = scheme and _ADDRESS.match(state.src, state.pos - len(scheme[0]), state.posMax)
    if not (scheme and match):
        return False
    state.pending = state.pending.removesuffix(scheme[0])
    opening = state.push("link_open", "a", 1)
    opening.attrs, opening.info = {"href": state.md.normalizeLink(match[0])}, "auto"
    state.push("text", "", 0).content = match[0]
    state.push("link_close", "a", -1).info = "auto"
    state.pos = match.end()
    return True


def _align_by_class(state: StateCore) -> None:
    """A table's cells come with inline styles, which our pages do not allow."""
    for token in state.tokens:
        if style := token.attrs.pop("style", None):
            token.attrs["class"] = f"align-{str(style).removeprefix('text-align:')}"
