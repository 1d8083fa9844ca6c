"""Loads indexes and caches them. An id always means the same content, so none goes stale."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from threading import Lock
from typing import NamedTuple

import zstandard
from cachetools import RRCache

from replayer.search.blocks import STORED_FIELDS, OpenedBlock, PackedBlock
from replayer.search.models import Block, Index

_CACHE_BYTES = 384 * 2**20


class Part(NamedTuple):
    """One index with its blocks, which are loaded together to save queries."""

    signature: bytes
    tools: list[str]
    speakers: list[str]
    paths: list[str]
    unnamed: dict[str, str]
    blocks: list[PackedBlock]
    kinds: dict[str, int]  # The blocks of each kind, as the bits of a number.

    @property
    def size(self) -> int:
        return len(self.signature) + sum(block.size for block in self.blocks)


# Evicts at random: a search goes through its scope in order, so the oldest is the next it needs.
_cache: RRCache[int, Part] = RRCache(_CACHE_BYTES, getsizeof=lambda part: part.size)
_lock = Lock()


def parts(ids: Sequence[int]) -> dict[int, Part]:
    """Loads indexes by id. Leaves out any that an import has just replaced."""
    with _lock:
        found = {pk: _cache[pk] for pk in ids if pk in _cache}
    if missing := set(ids) - found.keys():
        loaded = dict(_load(missing))
        with _lock:
            _cache.update({pk: part for pk, part in loaded.items() if part.size <= _CACHE_BYTES})
        found |= loaded
    return found


def _load(ids: set[int]) -> Iterator[tuple[int, Part]]:
    # The blocks first: an index that is still there afterwards had all of them.
    blocks = defaultdict(list)
    rows = Block.objects.filter(index__in=ids).order_by("id")
    for index, *columns in rows.values_list("index", "id", *STORED_FIELDS):
        block = PackedBlock(*columns)
        # Messages are a small part of the text, and unpacking them took most of a pattern's time.
        if block.kind == "message":
            block = block._replace(unpacked=OpenedBlock(block).original)
        blocks[index].append(block)
    fields = "pk", "signature", "tools", "speakers", "paths", "unnamed"
    indexes = Index.objects.filter(pk__in=ids).values_list(*fields)
    for pk, signature, tools, speakers, paths, unnamed in indexes:
        kinds = defaultdict[str, int](int)
        for number, block in enumerate(blocks[pk]):
            kinds[block.kind] |= 1 << number
        signature = zstandard.decompress(signature)
        yield pk, Part(signature, tools, speakers, paths, unnamed, blocks[pk], kinds)
