"""Reads what each link leads to, with the author's rights."""

from collections.abc import Callable, Iterable
from functools import partial

from django.core.exceptions import PermissionDenied

from replayer.library.errors import NotFoundError, UpdatingError
from replayer.library.hour_range import HourRangeError
from replayer.posts.blocks import Source, Unavailable
from replayer.posts.document import Block
from replayer.posts.links import Link, link_id
from replayer.posts.sources import charts, files, grids, replays
from replayer.posts.sources.clip_maker import ClipMaker
from replayer.posts.sources.reading import LinkError
from replayer.runs.remembered import Remembered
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
    remembered = Remembered(maker.author, _REMEMBERED_S)
    return {name: _read(link, maker, remembered) for name, link in links.items()}


def _read(link: Link, maker: ClipMaker, remembered: Remembered) -> Source:
    read = partial(_READERS[link.page], link, maker)
    try:
        # A preview follows the typing, and must not run each query again at each word.
        is_remembered = maker.is_draft and link.page in _SLOW_PAGES
        source = remembered.answer(link_id(link), link.run, read) if is_remembered else read()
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
