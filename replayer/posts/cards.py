"""How other sites show a published post, or one of its blocks."""

from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import format_html

from replayer.library.access import Visitor
from replayer.library.errors import NotFoundError
from replayer.posts.access import publication_of
from replayer.posts.document import Block, Document, parse
from replayer.posts.links import our_link
from replayer.posts.models import Publication
from replayer.posts.rendering import published_document
from replayer.sharing.links import absolute, embed_size, frame_code
from replayer.sharing.oembed import Room, fixed_size, oembed


def published_block(post: str, block: str) -> tuple[Publication, Document, Block]:
    if publication := publication_of(post):
        document = published_document(publication, Visitor())
        for found in document.blocks:
            if found.id == block:
                return publication, document, found
    raise NotFoundError("There is no such block.")


def card(
    request: HttpRequest, publication: Publication, document: Document, block: Block | None = None
) -> dict[str, str]:
    """The context of `_social_card.html`."""
    url = absolute(request, block.embed_url if block else publication.post.get_absolute_url())
    blocks = [block] if block else [each for each in document.blocks if not each.inline]
    posters = [slot.poster for each in blocks if each.kind != "workspace" for slot in each.slots]
    images = posters if block else [*posters, *(each.url for each in document.pictures.values())]
    scripted = any(each.content.scripted for each in blocks)
    description = f"From “{document.title}”." if block else document.summary
    return {
        "title": (block.caption or block.content.title) if block else document.title,
        "description": description + " Scripted demo." * scripted,
        "url": url,
        "image": absolute(request, images[0]) if images else "",
        "oembed": absolute(request, f"{reverse('oembed')}?{urlencode({'url': url})}"),
    }


def oembed_with_posts(request: HttpRequest) -> HttpResponse:
    link = our_link(request.GET.get("url", ""))
    return oembed(request, _describe if link and link.page in ("post", "post_block") else None)


def _describe(request: HttpRequest, url: str, room: Room) -> dict[str, object]:
    """A block is framed. A whole post is too long for a frame, so it is quoted and linked."""
    link = our_link(url)
    assert link
    if link.page == "post_block":
        shown = card(request, *published_block(**link.route))
        html = frame_code(shown["url"], shown["title"], fixed_size(room))
    elif publication := publication_of(link.route["post"]):
        shown = card(request, publication, parse(publication.markdown, publication.title))
        html = format_html(
            '<blockquote><a href="{url}">{title}</a><p>{description}</p></blockquote>', **shown
        )
    else:
        raise NotFoundError
    width, height = embed_size(*room)
    return {"title": shown["title"], "html": html, "width": width, "height": height}
