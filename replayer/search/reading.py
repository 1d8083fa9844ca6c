"""Reads the index, and keeps what was read lately. A row's id never stands for other content."""

from collections import OrderedDict, defaultdict
from collections.abc import Iterator, Sequence
from threading import Lock
from typing import NamedTuple

import zstandard

from replayer.search.blocks import Packed
from replayer.search.models import Block, Index

_CACHE_BYTES = 384 * 2**20


class Part(NamedTuple):
    """One index with its blocks. Fetching them apart would take longer than all of a search."""

    signature: bytes
    tools: list[str]
    blocks: list[Packed]

    @property
    def size(self) -> int:
        return len(self.signature) + sum(block.size for block in self.blocks)


class _Cache:
    def __init__(self) -> None:
        self._room = _CACHE_BYTES
        self._parts: OrderedDict[int, Part] = OrderedDict()
        self._lock = Lock()

    def get(self, ids: Sequence[int]) -> dict[int, Part]:
        """Leaves out any index that an import has just replaced."""
        with self._lock:
            found = {pk: self._parts[pk] for pk in ids if pk in self._parts}
            for pk in found:
                self._parts.move_to_end(pk)
        if missing := set(ids) - found.keys():
            loaded = dict(_load(missing))
            self._keep(loaded)
            found |= loaded
        return found

    def _keep(self, loaded: dict[int, Part]) -> None:
        with self._lock:
            for pk, part in loaded.items():
                if self._parts.setdefault(pk, part) is part:
                    self._room -= part.size
            while self._room < 0:
                self._room += self._parts.popitem(last=False)[1].size


def _load(ids: set[int]) -> Iterator[tuple[int, Part]]:
    # The blocks first: an index that is still there afterwards had all of them.
    blocks = defaultdict(list)
    rows = Block.objects.filter(index__in=ids).order_by("id")
    for index, *columns in rows.values_list("index", *Packed._fields):
        blocks[index].append(Packed._make(columns))
    indexes = Index.objects.filter(pk__in=ids).values_list("pk", "signature", "tools")
    for pk, signature, tools in indexes:
        yield pk, Part(zstandard.decompress(signature), tools, blocks[pk])


parts = _Cache().get
