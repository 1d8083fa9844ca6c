"""Saves a draft, and keeps its earlier versions."""

from datetime import timedelta
from os.path import commonprefix

from django.db import transaction
from django.utils import timezone

from replayer.posts import ConflictError, PostError
from replayer.posts.models import Post, Version
from replayer.posts.sources.clip_maker import draft_label, published_label
from replayer.sharing.models import Clip

MAX_POST_LENGTH = 200_000
MOST_VERSIONS = 200

_VERSION_EVERY = timedelta(minutes=5)
_LARGE_DELETION = 200  # Characters.


def locked(post: Post, revision: int | None = None) -> Post:
    """The post, for a transaction to change. Refused if it is no longer at that revision."""
    found = Post.objects.select_for_update().get(pk=post.pk)
    if revision not in (None, found.revision):
        raise ConflictError
    return found


def check_markdown(markdown: str) -> None:
    if len(markdown) > MAX_POST_LENGTH:
        raise PostError(f"A post may have {MAX_POST_LENGTH:,} characters at most.")
    if "\0" in markdown or markdown.encode(errors="ignore").decode() != markdown:
        raise PostError("The post has a character that is not text.")


@transaction.atomic
def save(post: Post, revision: int, title: str, markdown: str, keep: bool = False) -> Post:
    """The old text is kept every few minutes, before a large deletion, or if asked."""
    check_markdown(markdown)
    post = locked(post, revision)
    if (title, markdown) == (post.title, post.markdown):
        return post
    is_due = not post.versions.filter(saved_at__gt=timezone.now() - _VERSION_EVERY).exists()
    if keep or is_due or _deleted(post.markdown, markdown) >= _LARGE_DELETION:
        keep_version(post)
    post.title, post.markdown, post.revision = title, markdown, post.revision + 1
    post.save()
    return post


@transaction.atomic
def append(post: Post, line: str) -> Post:
    post = locked(post)
    markdown = f"{post.markdown.rstrip()}\n\n{line}\n".lstrip("\n")
    return save(post, post.revision, post.title, markdown)


def keep_version(post: Post) -> None:
    if not post.markdown:
        return
    kept = {"title": post.title, "markdown": post.markdown, "saved_at": post.saved_at}
    Version.objects.get_or_create(post=post, revision=post.revision, defaults=kept)
    oldest = post.versions.order_by("-revision").values_list("pk", flat=True)[MOST_VERSIONS:]
    post.versions.filter(pk__in=list(oldest)).delete()


@transaction.atomic
def delete(post: Post) -> None:
    Clip.objects.filter(made_for__in=[draft_label(post), published_label(post)]).delete()
    post.delete()


def _deleted(old: str, new: str) -> int:
    """How much of the old text lies between the start and the end that both share."""
    head = len(commonprefix([old, new]))  # noqa: RUF071
    tail = len(commonprefix([old[head:][::-1], new[head:][::-1]]))  # noqa: RUF071
    return len(old) - head - tail
