"""How other sites show a published post, or one of its blocks."""

from urllib.parse import urlencode

from django.http import HttpRequest
from django.urls import reverse

from replayer.library.access import Visitor
from replayer.library.errors import NotFoundError
from replayer.posts.access import publication_of
from replayer.posts.document import Block, Document
from replayer.posts.models import Publication
from replayer.posts.rendering import published_document
from replayer.sharing.links import absolute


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
