import re
from datetime import datetime

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.encoding import iri_to_uri
from ninja import Field, Query, Router, Schema, Status
from typing_extensions import TypedDict

from replayer.accounts.visitors import visitor_of
from replayer.library.errors import NotFoundError
from replayer.posts import PostError, access, publishing, writing
from replayer.posts.links import our_link
from replayer.posts.models import Post, Publication, Version
from replayer.posts.pictures import add_picture
from replayer.posts.rendering import draft_document, pictures_of, render
from replayer.posts.shares import Share, share_of
from replayer.posts.sources.clip_maker import draft_label, published_label
from replayer.server.fields import Line
from replayer.server.paging import Listing, Paging
from replayer.sharing.access import is_open, listed_clips
from replayer.sharing.api.schemas import OwnClipItem, own_clip_item
from replayer.sharing.links import absolute
from replayer.sharing.posters import needs_poster

router = Router(tags=["posts"])


class NewPost(Schema):
    title: Line = ""
    markdown: str = ""


class PostEdit(Schema):
    revision: int = Field(description="The revision that this text was edited from.")
    title: Line | None = None
    markdown: str | None = None
    keep: bool = Field(False, description="Keeps the text that this replaces as a version.")


class AddedLink(Schema):
    url: str = Field(max_length=20_000)
    caption: Line = ""


class NewPicture(Schema):
    picture: str = Field(description="A PNG, JPEG, WebP or GIF, as base64 or a data URL.")


class PublishOrder(Schema):
    revision: int | None = Field(None, description="Refuses with 409 if the draft is at another.")


class PostSummary(TypedDict):
    id: str
    url: str
    title: str
    revision: int
    saved_at: datetime
    published_at: datetime | None
    published_revision: int | None


class PostItem(PostSummary):
    markdown: str


class VersionSummary(TypedDict):
    revision: int
    title: str
    saved_at: datetime
    length: int


class VersionItem(VersionSummary):
    markdown: str


class PictureItem(TypedDict):
    url: str
    width: int
    height: int


class PostPreview(TypedDict):
    html: str


class Shares(TypedDict):
    revision: int
    blocks: list[Share]
    pictures: list[str]


class ChangedBlock(TypedDict):
    block: str
    title: str


@router.post("", response={201: PostItem})
def make_post(request: HttpRequest, new: NewPost) -> Status[PostItem]:
    """Makes a post, which is private until it is published."""
    visitor = visitor_of(request)
    access.check_may_write(visitor)
    writing.check_markdown(new.markdown)
    post = Post.objects.create(owner=visitor.user, title=new.title, markdown=new.markdown)
    return Status(201, post_item(request, post))


@router.get("", response=Listing[PostSummary])
def list_posts(request: HttpRequest, paging: Query[Paging]) -> Listing[PostSummary]:
    """Your own posts, the last saved first."""
    posts = access.own_posts(visitor_of(request)).select_related("publication")
    posts = posts.defer("markdown", "publication__markdown", "publication__packed_sources")
    return paging.of(request, [_summary(request, post) for post in posts])


@router.get("{post}", response=PostItem)
def get_post(request: HttpRequest, post: str) -> PostItem:
    return post_item(request, _own(request, post))


@router.patch("{post}", response=PostItem)
def save_post(request: HttpRequest, post: str, edit: PostEdit) -> PostItem:
    """Saves the draft. Answers 409, and changes nothing, if it is no longer at `revision`."""
    found = _own(request, post)
    title = found.title if edit.title is None else edit.title
    markdown = found.markdown if edit.markdown is None else edit.markdown
    return post_item(request, writing.save(found, edit.revision, title, markdown, edit.keep))


@router.delete("{post}", response={204: None})
def delete_post(request: HttpRequest, post: str) -> Status[None]:
    writing.delete(_own(request, post))
    return Status(204, None)


@router.post("{post}/links", response=PostItem)
def add_link(request: HttpRequest, post: str, added: AddedLink) -> PostItem:
    """Adds one of our links at the end, on a line of its own."""
    found = _own(request, post)
    if not (link := our_link(added.url)):
        raise PostError("That is not a link to this library.")
    url = absolute(request, iri_to_uri(link.address))
    caption = re.sub(r"[\\\[\]*_`<&]", r"\\\g<0>", added.caption)
    return post_item(request, writing.append(found, f"[{caption}]({url})" if caption else url))


@router.get("{post}/versions", response=Listing[VersionSummary])
def list_versions(
    request: HttpRequest, post: str, paging: Query[Paging]
) -> Listing[VersionSummary]:
    """Newest first. To restore one, save its text with `keep`."""
    versions = _own(request, post).versions.order_by("-revision")
    return paging.of(request, [_version(version) for version in versions])


@router.get("{post}/versions/{int:revision}", response=VersionItem)
def get_version(request: HttpRequest, post: str, revision: int) -> VersionItem:
    if version := _own(request, post).versions.filter(revision=revision).first():
        return VersionItem(**_version(version), markdown=version.markdown)
    raise NotFoundError("There is no such version.")


@router.post("{post}/pictures", response={201: PictureItem})
def paste_picture(request: HttpRequest, post: str, new: NewPicture) -> Status[PictureItem]:
    """Stores a picture. Readers get it once the published text shows it."""
    picture = add_picture(_own(request, post), new.picture)
    url = picture.get_absolute_url()
    return Status(201, PictureItem(url=url, width=picture.width, height=picture.height))


@router.post("{post}/preview", response=PostPreview)
def preview_post(request: HttpRequest, post: str, draft: NewPost) -> PostPreview:
    """This text as the post's article, without saving it."""
    found = _own(request, post)
    writing.check_markdown(draft.markdown)
    document = render(draft.markdown, access.author_of(found), draft.title, found)
    document.mark_lines()
    context = {"document": document, "body": document.html()}
    return PostPreview(html=render_to_string("posts/_article.html", context))


@router.get("{post}/shares", response=Shares)
def list_shares(request: HttpRequest, post: str) -> Shares:
    """All that publishing the draft would give its readers, besides its text."""
    found = _own(request, post)
    document = draft_document(found)
    pictures = {picture.get_absolute_url() for picture in pictures_of(document, found).values()}
    shares = [share_of(block) for block in document.blocks]
    return Shares(revision=found.revision, blocks=shares, pictures=sorted(pictures))


@router.put("{post}/publication", response=PostItem)
def publish_post(request: HttpRequest, post: str, order: PublishOrder) -> PostItem:
    """Publishes the draft to anyone with its link, in place of any earlier publication."""
    publishing.publish(_own(request, post), order.revision)
    return get_post(request, post)


@router.delete("{post}/publication", response=PostItem)
def unpublish_post(request: HttpRequest, post: str) -> PostItem:
    publishing.unpublish(_own(request, post))
    return get_post(request, post)


@router.get("{post}/changes", response=Listing[ChangedBlock])
def list_changes(request: HttpRequest, post: str) -> Listing[ChangedBlock]:
    """The published blocks whose data has changed since."""
    publication = access.publication_of(_own(request, post).pk)
    blocks = publishing.changed_blocks(publication) if publication else []
    items = [ChangedBlock(block=b.id, title=b.caption or b.content.title) for b in blocks]
    return Listing(items=items, next=None)


@router.get("{post}/undrawn", response=Listing[OwnClipItem])
def list_undrawn(request: HttpRequest, post: str) -> Listing[OwnClipItem]:
    """The post's clips that have no poster yet. A server without a browser cannot draw them."""
    found = _own(request, post)
    made = listed_clips().filter(made_for__in=[draft_label(found), published_label(found)])
    clips = [clip for clip in made.filter(poster=b"") if is_open(clip) and needs_poster(clip)]
    return Listing(items=[own_clip_item(request, clip) for clip in clips], next=None)


def post_item(request: HttpRequest, post: Post) -> PostItem:
    return PostItem(**_summary(request, post), markdown=post.markdown)


def _own(request: HttpRequest, post: str) -> Post:
    return access.own_post(visitor_of(request), post)


def _summary(request: HttpRequest, post: Post) -> PostSummary:
    publication: Publication | None = getattr(post, "publication", None)
    return PostSummary(
        id=post.pk,
        url=absolute(request, post.get_absolute_url()),
        title=post.title,
        revision=post.revision,
        saved_at=post.saved_at,
        published_at=publication.published_at if publication else None,
        published_revision=publication.revision if publication else None,
    )


def _version(version: Version) -> VersionSummary:
    return VersionSummary(
        revision=version.revision,
        title=version.title,
        saved_at=version.saved_at,
        length=len(version.markdown),
    )
