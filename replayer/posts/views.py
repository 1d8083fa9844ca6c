"""A post's page, its pictures, and each of its blocks alone."""

import mimetypes

from csp.decorators import csp_replace
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import path
from django.views.decorators.cache import never_cache
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.http import require_safe

from replayer.accounts.visitors import visitor_of
from replayer.library.errors import NotFoundError
from replayer.posts import PostError, access
from replayer.posts.cards import card, oembed_with_posts, published_block
from replayer.posts.document import parse
from replayer.posts.models import Picture
from replayer.posts.rendering import draft_document, pictures_of, published_document


@require_safe
@never_cache
def post_page(request: HttpRequest, post: str) -> HttpResponse:
    """The published post. Its author gets the draft if there is none, or with `?draft`."""
    visitor, publication = visitor_of(request), access.publication_of(post)
    own = access.own_posts(visitor).filter(pk=post).first()
    if publication and not (own and "draft" in request.GET):
        found, document = publication.post, published_document(publication, visitor)
    elif own:
        try:
            found, document, publication = own, draft_document(own), None
        except PostError as error:
            return HttpResponse(str(error), "text/plain", status=422)
    else:
        raise NotFoundError("There is no such post.")
    context = {
        "post": found,
        "own": own is not None,
        "publication": publication,
        "document": document,
        "body": document.html(),
        "card": publication and card(request, publication, document),
    }
    return render(request, "posts/post.html", context)


@require_safe
@xframe_options_exempt
@csp_replace({"frame-ancestors": None})  # `*` would leave out sandboxed pages and local files.
def block_alone(request: HttpRequest, post: str = "", block: str = "") -> HttpResponse:
    """The same for everyone, whoever is signed in."""
    try:
        publication, document, found = published_block(post, block)
    except NotFoundError:  # The site's own page for this may not be framed.
        context = {"title": "This block is no longer shared"}
        return HttpResponse(render_to_string("sharing/gone.html", context), status=404)
    values = {
        "title": found.caption or found.content.title,
        "post": publication.post,
        "document": document,
        "shown": found,
        "card": card(request, publication, document, found),
    }
    return HttpResponse(render_to_string("posts/block_alone.html", values))


@require_safe
def picture(request: HttpRequest, post: str, name: str) -> HttpResponse:
    """A reader only gets those that the published text shows."""
    found = Picture.objects.filter(post=post, name=name).first()
    if found and not access.own_posts(visitor_of(request)).filter(pk=post).exists():
        publication = access.publication_of(post)
        shown = pictures_of(parse(publication.markdown), found.post) if publication else {}
        found = found if found in shown.values() else None
    if found is None:
        raise NotFoundError("There is no such picture.")
    headers = {"Cache-Control": "private, max-age=600"}
    return HttpResponse(bytes(found.data), mimetypes.guess_type(name)[0], headers=headers)


urlpatterns = [
    path("posts/<post>", post_page, name="post"),
    path("posts/<post>/blocks/<block>", block_alone, name="post_block"),
    path("posts/<post>/pictures/<name>", picture, name="post_picture"),
    path("oembed", oembed_with_posts, name="oembed"),
]
