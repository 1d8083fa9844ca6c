"""Reads what each link leads to, with the author's rights."""

import hashlib
from collections.abc import Callable, Iterable
from functools import partial
from typing import cast

from django.core.cache import cache
from django.core.exceptions import PermissionDenied
from django.db.models import Count, Max

from replayer.library.access import Visitor
from replayer.library.errors import NotFoundError, UpdatingError
from replayer.library.hour_range import HourRangeError
from replayer.library.models import Hour
from replayer.notes.access import visible_notes
from replayer.posts.blocks import Source, Unavailable
from replayer.posts.document import Block
from replayer.posts.links import Link, link_id
from replayer.posts.sources import charts, files, grids, replays
from replayer.posts.sources.clip_maker import ClipMaker
from replayer.posts.sources.reading import LinkError
from replayer.runs.saved_measures import MeasureError
from replayer.search.errors import SearchError
from replayer.tables.errors import BusyError, QueryError

_READERS: dict[str, Callable[[Link, ClipMaker], Source]] = {
    "clip": replays.saved_clip,
    "replay": replays.part_of_hour,
    "gallery": grids.gallery,
    "notes": grids.tagged_notes,
    "files": files.last_workspace,
    "file_history": files.history,
    "run": charts.heat_map,
    "search": charts.search,
    "sql": charts.query,
    "run_query": charts.query,
}
_SLOW_PAGES = "search", "sql", "run_query"
_REMEMBERED_S = 60
_REFUSALS = LinkError, PermissionDenied, HourRangeError, SearchError, MeasureError, QueryError


def read_sources(blocks: Iterable[Block], maker: ClipMaker) -> dict[str, Source]:
    """By `link_id`. A link that gives no block gives the reason."""
    links = {link_id(block.link): block.link for block in blocks}
    return {name: _read(link, maker) for name, link in links.items()}


def _read(link: Link, maker: ClipMaker) -> Source:
    read = partial(_READERS[link.page], link, maker)
    try:
        # A preview follows the typing, and must not run each query again at each word.
        is_remembered = maker.is_draft and link.page in _SLOW_PAGES
        key = f"block/{link_id(link)}/{_library_state(maker.author)}" if is_remembered else ""
        source = cast(Source, cache.get_or_set(key, read, _REMEMBERED_S)) if key else read()
    except NotFoundError as error:
        return Source(Unavailable(title=f"{error} It may be deleted, or not yours to share."))
    except (UpdatingError, BusyError) as error:
        if not maker.is_draft:  # It will pass, so it must not be frozen.
            raise
        return Source(Unavailable(title=str(error)))
    except _REFUSALS as error:
        return Source(Unavailable(title=str(error)))
    # A gallery's link would also give its readers whatever is added to it later.
    source.link = "" if link.page == "gallery" else link.address
    return source


def _library_state(author: Visitor) -> str:
    """Changes whenever the hours or the notes that the author sees do."""
    hours = Hour.objects.filter(agent__run__in=author.runs()).order_by("pk")
    notes = visible_notes(author).aggregate(Count("pk"), Max("changed_at"))
    seen = list(hours.values_list("pk", "agent", "number", "revision"))
    state = author.user and author.user.pk, seen, notes
    return hashlib.sha256(repr(state).encode()).hexdigest()
