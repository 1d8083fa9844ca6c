"""The author's pages: the list of their posts, and the editor."""

from csp.constants import NONCE, SELF
from csp.decorators import csp_update
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from replayer.accounts.visitors import visitor_of
from replayer.posts import access
from replayer.posts.models import Post


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def post_list(request: HttpRequest) -> HttpResponse:
    """Its one form starts a post."""
    visitor = visitor_of(request)
    if not visitor.may_upload:
        return redirect_to_login(request.get_full_path())
    if request.method == "POST":
        return redirect("post_editor", Post.objects.create(owner=visitor.user).pk)
    posts = access.own_posts(visitor).values(
        "pk", "title", "revision", "saved_at", "publication__revision"
    )
    return render(request, "posts/editor/list.html", {"posts": posts})


@require_safe
@never_cache
@csp_update({"style-src": [SELF, NONCE]})  # type: ignore[arg-type]
def post_editor(request: HttpRequest, post: str) -> HttpResponse:
    visitor = visitor_of(request)
    if not visitor.may_upload:
        return redirect_to_login(request.get_full_path())
    return render(request, "posts/editor/editor.html", {"post": access.own_post(visitor, post)})


urlpatterns = [
    path("posts", post_list, name="posts"),
    path("posts/<post>/edit", post_editor, name="post_editor"),
]
