"""Who may write and read posts, and whose rights a post's blocks have."""

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet

from replayer.library.access import Operator, Visitor
from replayer.library.errors import NotFoundError
from replayer.posts.models import Post, Publication
from replayer.sharing.access import made_by


def check_may_write(visitor: Visitor) -> None:
    if not visitor.may_upload:
        raise PermissionDenied("Sign in to write a post.")


def own_posts(visitor: Visitor) -> QuerySet[Post]:
    """Not even an administrator sees another user's draft."""
    return Post.objects.filter(made_by(visitor)).order_by("-saved_at")


def own_post(visitor: Visitor, pk: str) -> Post:
    if post := own_posts(visitor).filter(pk=pk).first():
        return post
    raise NotFoundError("You have no such post.")


def publication_of(pk: str) -> Publication | None:
    found = Publication.objects.select_related("post__owner").filter(pk=pk)
    return found.exclude(post__owner__is_active=False).first()


def author_of(post: Post) -> Visitor:
    """Has no keys to unlisted runs, so every run that it sees is one that it may clip."""
    return Visitor(post.owner) if post.owner else Operator()
