"""Loads indexes and blocks as searches need them, and caches them.

An id always means the same content, so none goes stale. Any that an import has just replaced
is left out.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from threading import Lock
from typing import Any, NamedTuple, TypeVar

from cachetools import RRCache

from replayer.library.batches import batches
from replayer.search.blocks import STORED_FIELDS, OpenedBlock, PackedBlock
from replayer.search.models import Block, Index
from replayer.search.passages import HitKind
from replayer.search.vocabulary import OpenedVocabulary

_CACHE_BYTES = 256 * 2**20
_OVERHEAD_BYTES = 2000

T = TypeVar("T")


class Part(NamedTuple):
    """One index, without the text of its blocks."""

    tools: list[str]
    unnamed: dict[str, str]
    blocks: list[tuple[int, HitKind]]  # The id and kind of each.
    vocabulary: OpenedVocabulary | None  # None until an older release's index has been redone.

    @property
    def size(self) -> int:
        return self.vocabulary.size if self.vocabulary else 0


# Evicts at random: a search goes through its scope in order, so the oldest is the next it needs.
_cache: RRCache[object, Any] = RRCache(
    _CACHE_BYTES, getsizeof=lambda each: min(each.size + _OVERHEAD_BYTES, _CACHE_BYTES)
)
_lock = Lock()


def parts(ids: Collection[int]) -> dict[int, Part]:
    return _cached(_load_parts, ids)


def blocks(ids: Collection[int]) -> dict[int, PackedBlock]:
    return _cached(_load_blocks, ids)


def _cached(
    load: Callable[[list[int]], Iterator[tuple[int, T]]], ids: Collection[int]
) -> dict[int, T]:
    with _lock:
        found = {pk: _cache[load, pk] for pk in ids if (load, pk) in _cache}
    for missing in batches(set(ids) - found.keys()):
        loaded = dict(load(missing))
        with _lock:
            _cache.update({(load, pk): each for pk, each in loaded.items()})
        found |= loaded
    return found


def _load_parts(ids: list[int]) -> Iterator[tuple[int, Part]]:
    # The blocks first: an index that is still there afterwards had all of them.
    own = defaultdict[int, list[Any]](list)
    for index, pk, kind in Block.objects.filter(index__in=ids).values_list("index", "pk", "kind"):
        own[index].append((pk, kind))
    rows = Index.objects.filter(pk__in=ids)
    for pk, tools, unnamed, packed in rows.values_list(
        "pk", "tools", "unnamed", "vocabulary__packed"
    ):
        vocabulary = OpenedVocabulary(packed) if packed else None
        yield pk, Part(tools, unnamed, sorted(own[pk]), vocabulary)


def _load_blocks(ids: list[int]) -> Iterator[tuple[int, PackedBlock]]:
    rows = Block.objects.filter(pk__in=ids).values_list("id", *STORED_FIELDS)
    for block in (PackedBlock(*columns) for columns in rows):
        # Messages are a small part of the text, and unpacking them took most of a pattern's time.
        unpacked = OpenedBlock(block).original if block.kind == "message" else b""
        yield block.id, block._replace(unpacked=unpacked)
