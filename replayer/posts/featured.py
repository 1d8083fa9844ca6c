"""The post that the library offers first."""

from functools import partial
from typing import Any

from django.db.models import Q
from django.http import HttpRequest

from replayer.accounts.visitors import visitor_of
from replayer.library.models import Run
from replayer.posts.document import parse
from replayer.posts.models import Publication
from replayer.posts.sources.clip_maker import published_label
from replayer.sharing.access import listed_clips


def context(request: HttpRequest) -> dict[str, object]:
    """Only a template that asks for it pays for the queries."""
    return {"featured_post": partial(featured_post, request)}


def featured_post(request: HttpRequest) -> dict[str, Any]:
    """The featured post, if the visitor may see every run that it reads."""
    unseen = Run.objects.exclude(pk__in=visitor_of(request).runs().values("pk"))
    featured = Publication.objects.filter(post__featured=True).select_related("post")
    publication = featured.exclude(Q(runs__in=unseen) | Q(hours__agent__run__in=unseen)).first()
    if publication is None:
        return {}
    clips = listed_clips().filter(made_for=published_label(publication.post)).exclude(poster=b"")
    if (cover := clips.exclude(marks="").first() or clips.first()) is None:
        return {}
    document = parse(publication.markdown, publication.title)
    return {"post": publication.post, "document": document, "cover": cover}
