"""Fills a document's blocks: a draft's from the library, a published post's from its snapshot."""

from collections.abc import Mapping
from dataclasses import replace
from urllib.parse import parse_qsl, urlencode

from django.db.models import Q, QuerySet
from django.urls import reverse
from msgspec import structs

from replayer.library.access import Visitor
from replayer.library.models import Hour, Run
from replayer.library.updates import UNMASKED, update_if_few
from replayer.posts.access import author_of
from replayer.posts.blocks import GONE, Grid, Source, Unavailable, clip_ids
from replayer.posts.document import Block, Document, ShownPicture, parse
from replayer.posts.links import link_id, our_link
from replayer.posts.models import Picture, Post, Publication
from replayer.posts.sources import read_sources
from replayer.posts.sources.clip_maker import ClipMaker
from replayer.sharing.access import is_open, listed_clips
from replayer.sharing.clip_slots import clip_slot
from replayer.sharing.models import Clip

NOT_SHARED = "What this block showed is no longer shared."
WAITING = "This block is being updated. Try again shortly."


def render(markdown: str, author: Visitor, title: str = "", post: Post | None = None) -> Document:
    """The Markdown with the library as it is now, as far as the author may share it.

    Without a post nothing is stored, and the blocks' clips are unsaved.
    """
    document, maker = parse(markdown, title), ClipMaker.for_draft(author, post)
    sources = read_sources(document.blocks, maker)
    if post:
        maker.store()
        show_pictures(document, post)
    fill(document, sources, maker.clips, author)
    return document


def draft_document(post: Post) -> Document:
    return render(post.markdown, author_of(post), post.title, post)


def published_document(publication: Publication, reader: Visitor | None) -> Document:
    """`reader` only decides which blocks link to their source. With None, none does."""
    post = publication.post
    document = parse(publication.markdown, publication.title)
    sources = still_shared(publication, reader)
    ids = [pk for source in sources.values() for pk in clip_ids(source.content)]
    fill(document, sources, listed_clips().in_bulk(ids), reader)
    show_pictures(document, post)
    for block in document.blocks:
        block.embed_url = reverse("post_block", args=[post.pk, block.id])
    return document


def still_shared(publication: Publication, reader: Visitor | None) -> dict[str, Source]:
    """The snapshot, less whatever is deleted, closed to its author, or waiting to be masked."""
    read = Hour.objects.filter(
        Q(pk__in=publication.hours.values("pk")) | Q(agent__run__in=publication.runs.values("pk"))
    )
    update_if_few(read.filter(UNMASKED))
    # The snapshot is read after this, since masking an hour rewrites it.
    waiting = dict(read.filter(UNMASKED).values_list("pk", "agent__run"))
    publication.refresh_from_db(fields=["packed_sources"])
    run_of = dict(publication.hours.values_list("pk", "agent__run"))
    runs = runs_of(publication.hours.all(), publication.runs.all())
    existing = set(runs.values_list("pk", flat=True))
    allowed, readable = (
        set(each.runs().filter(pk__in=existing).values_list("pk", flat=True)) if each else set()
        for each in (author_of(publication.post), reader)
    )

    def checked(source: Source) -> Source:
        needed = {*source.runs, *map(run_of.get, source.hours)}
        if not needed <= existing:
            return Source(Unavailable(title=GONE))
        if not needed <= allowed:
            return Source(Unavailable(title=NOT_SHARED))
        if waiting.keys() & source.hours or {*waiting.values()} & {*source.runs}:
            return Source(Unavailable(title=WAITING))
        return source if needed <= readable else structs.replace(source, link="")

    return {name: checked(source) for name, source in publication.sources.items()}


def runs_of(hours: QuerySet[Hour], runs: QuerySet[Run]) -> QuerySet[Run]:
    """These runs, and those of these hours."""
    return Run.objects.filter(Q(pk__in=runs.values("pk")) | Q(pk__in=hours.values("agent__run")))


def fill(
    document: Document,
    sources: Mapping[str, Source],
    clips: Mapping[str, Clip],
    reader: Visitor | None,
) -> None:
    for block in document.blocks:
        source = sources.get(link_id(block.link)) or Source(Unavailable(title=GONE))
        block.content, block.source_url = source.content, source.link
        _add_slots(block, clips, reader)


def pictures_of(document: Document, post: Post) -> dict[str, Picture]:
    """The post's own pictures that the document shows, by their address in the Markdown."""
    stored = {picture.get_absolute_url(): picture for picture in post.pictures.defer("data")}
    links = {address: our_link(address) for address in document.picture_addresses}
    return {
        address: stored[link.address]
        for address, link in links.items()
        if link and link.address in stored
    }


def show_pictures(document: Document, post: Post) -> None:
    for address, picture in pictures_of(document, post).items():
        url = picture.get_absolute_url()
        document.pictures[address] = ShownPicture(url, picture.width, picture.height)


def _add_slots(block: Block, clips: Mapping[str, Clip], reader: Visitor | None) -> None:
    content, wanted = block.content, clip_ids(block.content)
    block.clips = [clips[pk] for pk in wanted if pk in clips and is_open(clips[pk])]
    if wanted and not block.clips:
        why = NOT_SHARED if clips.keys() & wanted else GONE
        block.content, block.source_url = Unavailable(title=why), ""
    elif isinstance(content, Grid):
        captions = {tile.clip: tile.caption for tile in content.tiles}
        block.slots = [clip_slot(clip, reader, captions[clip.pk]) for clip in block.clips]
        closed = len(wanted) - len(block.clips)
        block.content = structs.replace(content, left_out=content.left_out + closed)
    elif block.clips:
        slot = clip_slot(block.clips[0], reader)
        view = dict(parse_qsl(slot.view) + parse_qsl(getattr(content, "view", ""), True))
        block.slots = [replace(slot, view=urlencode(view))]
