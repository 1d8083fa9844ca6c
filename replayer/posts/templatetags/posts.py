"""What a post's templates work out, and what the library shows of posts."""

import json
from typing import Any

from django import template
from django.db.models import Q

from replayer.accounts.visitors import visitor_of
from replayer.library.models import Run
from replayer.posts import drawing
from replayer.posts.blocks import HeatMap, Query, Search
from replayer.posts.document import Document, Heading, parse
from replayer.posts.models import Publication
from replayer.posts.sources.clip_maker import published_label
from replayer.posts.sources.reading import clock_time
from replayer.sharing.access import listed_clips

register = template.Library()

_FEWEST_SECTIONS = 3


@register.filter
def clock(seconds: float) -> str:
    return clock_time(round(seconds * 1000))


@register.filter
def arguments(text: str) -> list[tuple[str, str]]:
    """A tool call's input by name, so that code shows with its own line breaks."""
    try:
        given = json.loads(text)
    except (ValueError, RecursionError):
        given = None
    if not isinstance(given, dict):
        return [("Input", text)] if text else []
    return [
        (name, each if isinstance(each, str) else json.dumps(each)) for name, each in given.items()
    ]


@register.filter
def contents(document: Document) -> list[Heading]:
    """Its sections and their subsections. A short post has no table of contents."""
    listed = [heading for heading in document.headings if heading.level <= 3]
    return listed if len(listed) >= _FEWEST_SECTIONS else []


@register.filter
def is_scripted(document: Document) -> bool:
    return any(block.content.scripted for block in document.blocks)


@register.filter
def drawn(content: HeatMap | Query | Search) -> drawing.Drawing:
    if isinstance(content, Query):
        return drawing.answer(content)
    if isinstance(content, Search):
        return drawing.heat_map(content.hours, content.rows, total="Total")
    return drawing.heat_map(content.hours, content.rows, content.unit, content.combination)


register.filter("as_table", drawing.table)


@register.inclusion_tag("posts/_featured.html", takes_context=True)
def featured_post(context: template.RequestContext) -> dict[str, Any]:
    """The featured post, if the visitor may see every run that it reads."""
    unseen = Run.objects.exclude(pk__in=visitor_of(context.request).runs().values("pk"))
    featured = Publication.objects.filter(post__featured=True).select_related("post")
    publication = featured.exclude(Q(runs__in=unseen) | Q(hours__agent__run__in=unseen)).first()
    if publication is None:
        return {}
    clips = listed_clips().filter(made_for=published_label(publication.post)).exclude(poster=b"")
    if (cover := clips.exclude(marks="").first() or clips.first()) is None:
        return {}
    document = parse(publication.markdown, publication.title)
    return {"post": publication.post, "document": document, "cover": cover}
