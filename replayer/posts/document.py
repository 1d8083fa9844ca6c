"""A post, ready to be shown: its parsed text, and what each of its blocks holds."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, NamedTuple

from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.text import Truncator, slugify
from markdown_it.renderer import RendererHTML
from markdown_it.token import Token

from replayer.posts import PostError
from replayer.posts.blocks import AnyContent, Unavailable
from replayer.posts.links import Link, link_id, our_link
from replayer.posts.markdown import parser, plain_text, walk
from replayer.sharing.clip_slots import ClipSlot
from replayer.sharing.models import Clip

MAX_BLOCKS = 200

_PLACE_IN_HOUR = {"t", "end", "entry", "file"}


@dataclass
class Block:
    id: str  # Unique in its post.
    link: Link  # As the author wrote it. Never show it to a reader: see `source_url`.
    line: int  # In the Markdown, from 0.
    inline: bool  # A link in a sentence, which opens this in place.
    caption: str = ""  # Plain text.
    caption_html: str = ""
    content: AnyContent = field(default_factory=lambda: Unavailable(title=""))
    clips: list[Clip] = field(default_factory=list)  # Those of its content, which may be unsaved.
    slots: list[ClipSlot] = field(default_factory=list)  # One for each clip.
    source_url: str = ""  # Blank unless the reader may open the link.
    embed_url: str = ""  # Blank unless it is published.

    @property
    def kind(self) -> str:
        return self.content.kind

    @property
    def template(self) -> str:
        return f"posts/blocks/{self.kind}.html"

    @property
    def slot(self) -> ClipSlot:
        return self.slots[0]


class Heading(NamedTuple):
    level: int  # From 2, since the title is the page's first.
    id: str
    text: str


class ShownPicture(NamedTuple):
    url: str
    width: int
    height: int


@dataclass
class Document:
    title: str
    tokens: list[Token]  # A block's token, or its link's, has the block as `meta["block"]`.
    blocks: list[Block]
    headings: list[Heading]
    pictures: dict[str, ShownPicture] = field(default_factory=dict)
    """By their address in the Markdown. Any other picture is shown as a link."""

    @property
    def picture_addresses(self) -> list[str]:
        return [str(each.attrs["src"]) for each in walk(self.tokens) if each.type == "image"]

    @property
    def summary(self) -> str:
        """The start of the first paragraph."""
        pairs = pairwise(self.tokens)
        paragraphs = (plain_text(text) for tag, text in pairs if tag.type == "paragraph_open")
        return Truncator(next(filter(None, paragraphs), "")).chars(200)

    def mark_lines(self) -> None:
        """Gives each part of the text its line in the Markdown, as blocks have, for the editor."""
        for token in self.tokens:
            if token.map:
                token.attrs["data-line"] = token.map[0]

    def html(self, context: Mapping[str, Any] | None = None) -> SafeString:
        """The article's body. `posts/_block.html` gets each block, and this context."""
        markdown, renderer = parser(), RendererHTML()

        def block(tokens: list[Token], index: int, *_: object) -> str:
            values = {**(context or {}), "block": tokens[index].meta["block"]}
            return render_to_string("posts/_block.html", values)

        def link(tokens: list[Token], index: int, options: Any, env: Any) -> str:
            token = tokens[index]
            if opened := token.meta.get("block"):
                href = opened.source_url or opened.embed_url or f"#block-{opened.id}"
                token.attrs = {"href": href, "class": "post-link", "data-block": opened.id}
            return renderer.renderToken(tokens, index, options, env)

        def picture(tokens: list[Token], index: int, *_: object) -> str:
            return _picture_html(tokens[index], self.pictures)

        own: dict[str, Callable[..., str]] = {
            "post_block": block,
            "link_open": link,
            "image": picture,
        }
        assert isinstance(markdown.renderer, RendererHTML)
        renderer.rules = markdown.renderer.rules | own  # type: ignore[assignment]
        return mark_safe(renderer.render(self.tokens, markdown.options, {}))


def parse(markdown: str, title: str = "") -> Document:
    """A document whose blocks are still empty. `rendering.py` fills them."""
    tokens = parser().parse(markdown)
    if tokens and tokens[0].tag == "h1":
        first = plain_text(tokens[1])
        if title in ("", first, tokens[1].content):
            title, tokens = first, tokens[3:]
    return Document(title or "Untitled post", tokens, _blocks(tokens), _headings(tokens))


def _blocks(tokens: list[Token]) -> list[Block]:
    blocks: list[Block] = []
    uses, line = Counter[str](), 0
    for token, following in pairwise([*walk(tokens), Token("end", "", 0)]):
        line = token.map[0] if token.map else line
        link = token.meta["link"] if token.type == "post_block" else _in_sentence(token, following)
        if link is None:
            continue
        if len(blocks) == MAX_BLOCKS:
            raise PostError(f"A post may have {MAX_BLOCKS} blocks and links to moments at most.")
        uses[name := link_id(link)] += 1
        name += f"-{uses[name]}" * (uses[name] > 1)
        token.meta["block"] = block = Block(name, link, line, token.type != "post_block")
        if token.content and not our_link(token.content):
            block.caption = plain_text(parser().parseInline(token.content)[0])
            block.caption_html = mark_safe(parser().renderInline(token.content))
        blocks.append(block)
    return blocks


def _in_sentence(token: Token, text: Token) -> Link | None:
    """The link, if it opens in place. Any link of ours loses the key to an unlisted run."""
    if token.type != "link_open" or not (link := our_link(str(token.attrs["href"]))):
        return None
    token.attrs["href"] = link.address
    # A mere mention of an hour must not share all of it.
    is_place = link.page == "replay" and _PLACE_IN_HOUR & link.query.keys()
    opens = link.page == "clip" or (is_place and link.query.get("t") != "live")
    if text.type == "text" and our_link(text.content):
        # A bare address reads badly, and may name a private run.
        text.content = f"this {'moment' if is_place else 'clip'}" if opens else link.address
    return link if opens else None


def _headings(tokens: list[Token]) -> list[Heading]:
    headings, uses = [], Counter[str]()
    shift = any(token.tag == "h1" for token in tokens)
    for index, token in enumerate(tokens):
        if token.type == "heading_open":
            level, text = min(int(token.tag[1]) + shift, 6), plain_text(tokens[index + 1])
            # The prefix keeps a heading from taking the id of another part of the page.
            uses[name := f"section-{slugify(text, allow_unicode=True)}"] += 1
            name += f"_{uses[name]}" * (uses[name] > 1)
            token.tag = tokens[index + 2].tag = f"h{level}"
            token.attrs["id"] = name
            headings.append(Heading(level, name, text))
    return headings


def _picture_html(token: Token, pictures: Mapping[str, ShownPicture]) -> str:
    address, text = str(token.attrs["src"]), plain_text(token)
    if (picture := pictures.get(address)) is None:
        # Another site's picture would tell that site who reads the post.
        link = our_link(address)
        return format_html(
            '<a href="{}">{}</a>', link.address if link else address, text or "Picture"
        )
    return format_html(
        '<img src="{}" width="{}" height="{}" alt="{}" loading="lazy">', *picture, text
    )
