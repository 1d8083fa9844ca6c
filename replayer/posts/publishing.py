"""Freezes a post for its readers, and finds what has changed since."""

from collections.abc import Iterable

import msgspec
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from replayer.importing.delete import lock_runs
from replayer.library.models import Hour, Run
from replayer.posts import writing
from replayer.posts.access import author_of
from replayer.posts.blocks import Grid, Source, Unavailable
from replayer.posts.document import Block, parse
from replayer.posts.masking import mask_source
from replayer.posts.models import Post, Publication
from replayer.posts.rendering import fill, published_document, runs_of
from replayer.posts.sources import read_sources
from replayer.posts.sources.clip_maker import ClipMaker, draft_label, published_label
from replayer.sharing.clip_data.content_choice import content_of
from replayer.sharing.models import Clip

_NOT_SHOWN = "This block could not be shown when the post was published."


def publish(post: Post, revision: int | None = None) -> Publication:
    """Given a revision, refuses any other, so that authors publish the text that they checked."""
    maker = ClipMaker.for_publishing(author_of(post), post)
    sources = read_sources(parse(post.markdown).blocks, maker)
    for source in sources.values():
        # The reason may quote a query, or tell of a run that readers are not to know of.
        if isinstance(source.content, Unavailable):
            source.content = Unavailable(title=_NOT_SHOWN)
    hours, runs = _cited(sources)

    with transaction.atomic():
        # Text may have been chosen for masking since the sources were read.
        _mask(sources, lock_runs(runs_of(hours, runs)), hours)
        post = writing.locked(post, post.revision if revision is None else revision)
        _take_posters(maker, post)
        unpublish(post)
        maker.store()
        publication = Publication(
            post=post,
            revision=post.revision,
            title=post.title,
            markdown=post.markdown,
            published_at=timezone.now(),
        )
        publication.sources = sources
        publication.save(force_insert=True)
        publication.hours.set(hours.values_list("pk", flat=True))
        publication.runs.set(runs.values_list("pk", flat=True))
        writing.keep_version(post)
    return publication


@transaction.atomic
def unpublish(post: Post) -> None:
    Publication.objects.filter(pk=post.pk).delete()
    Clip.objects.filter(made_for=published_label(post)).delete()


def changed_blocks(publication: Publication) -> list[Block]:
    """The published blocks that readers have lost, or that would differ if published now."""
    post, now = publication.post, parse(publication.markdown)
    maker = ClipMaker.for_publishing(author_of(post), post)
    sources = read_sources(now.blocks, maker)
    hours, runs = _cited(sources)
    _mask(sources, runs_of(hours, runs), hours)
    fill(now, sources, maker.clips, None)
    then = published_document(publication, None).blocks
    pairs = zip(then, now.blocks, strict=True)
    return [old for old, new in pairs if _shown(old) != _shown(new) or _is_lost(old)]


def _is_lost(block: Block) -> bool:
    return isinstance(block.content, Unavailable) and block.content.title != _NOT_SHOWN


def _shown(block: Block) -> bytes:
    """What a block shows, without the ids of its clips, which each publication renews."""
    content = block.content
    if isinstance(content, Unavailable):
        return b""
    fields = msgspec.structs.asdict(content)
    fields.pop("clip", None)
    if isinstance(content, Grid):
        fields["tiles"] = [tile.caption for tile in content.tiles]
    clips = [(clip.hour_id, clip.span, clip.content) for clip in block.clips]
    return msgspec.json.encode([fields, clips])


def _cited(sources: dict[str, Source]) -> tuple[QuerySet[Hour], QuerySet[Run]]:
    hours = Hour.objects.filter(pk__in={pk for each in sources.values() for pk in each.hours})
    return hours, Run.objects.filter(pk__in={pk for each in sources.values() for pk in each.runs})


def _mask(sources: dict[str, Source], runs: Iterable[Run], hours: QuerySet[Hour]) -> None:
    run_of = dict(hours.values_list("pk", "agent__run"))
    for run in runs:
        masker = run.masker()
        for source in sources.values():
            if run.pk in (*source.runs, *map(run_of.get, source.hours)):
                mask_source(source, masker)


def _take_posters(maker: ClipMaker, post: Post) -> None:
    """Reuses the posters that were drawn for the draft, or for the last publication."""
    drawn = Clip.objects.filter(made_for__in=[draft_label(post), published_label(post)])
    same = "hour_id", "start", "end", "camera", "pose", "marks"
    posters = {
        tuple(key): data for *key, data in drawn.exclude(poster=b"").values_list(*same, "poster")
    }
    for clip in maker.clips.values():
        if clip.made_for and content_of(clip).recorded_until is not None:
            clip.poster = posters.get(tuple(getattr(clip, name) for name in same), b"")
