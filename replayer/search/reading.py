"""Reads the index, and keeps what was read lately. A row's id never stands for other content."""

import re
from collections import OrderedDict, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from threading import Lock
from typing import Generic, NamedTuple, Protocol, TypeVar

import zstandard

from replayer.library.packing import unpack
from replayer.search.models import Block, Index
from replayer.search.passages import Kind, Place

_CACHE_BYTES = 192 * 2**20


class Head(NamedTuple):
    id: int
    kind: Kind
    start: int


class Outline(NamedTuple):
    """Enough of an index to choose among its blocks."""

    signature: bytes
    tools: list[str]
    blocks: list[Head]

    @property
    def size(self) -> int:
        return len(self.signature)


@dataclass(frozen=True, slots=True)
class Folded:
    compressed: bytes
    packed_places: bytes

    @property
    def size(self) -> int:
        return len(self.compressed) + len(self.packed_places)

    def count(self, pattern: re.Pattern[bytes]) -> int:
        return len(pattern.findall(zstandard.decompress(self.compressed)))

    def matching(self, pattern: re.Pattern[bytes]) -> Iterator[tuple[int, Place]]:
        """The number and place of each passage that matches."""
        text = zstandard.decompress(self.compressed)
        places: list[Place] = []
        number = counted = 0
        for match in pattern.finditer(text):
            places = places or unpack(self.packed_places, list[Place])
            number += text.count(0, counted, match.start())
            counted = match.start()
            yield number, places[number]


class _Sized(Protocol):
    @property
    def size(self) -> int: ...


T = TypeVar("T", bound=_Sized)


class _Cache(Generic[T]):
    def __init__(self, load: Callable[[set[int]], Iterable[tuple[int, T]]]) -> None:
        self._load, self._room = load, _CACHE_BYTES
        self._rows: OrderedDict[int, T] = OrderedDict()
        self._lock = Lock()

    def get(self, ids: Sequence[int]) -> dict[int, T]:
        """Leaves out any row that an import has just replaced."""
        with self._lock:
            found = {pk: self._rows[pk] for pk in ids if pk in self._rows}
            for pk in found:
                self._rows.move_to_end(pk)
        if missing := set(ids) - found.keys():
            loaded = dict(self._load(missing))
            self._keep(loaded)
            found |= loaded
        return found

    def _keep(self, loaded: dict[int, T]) -> None:
        with self._lock:
            for pk, row in loaded.items():
                if self._rows.setdefault(pk, row) is row:
                    self._room -= row.size
            while self._room < 0:
                self._room += self._rows.popitem(last=False)[1].size


def _load_outlines(ids: set[int]) -> Iterator[tuple[int, Outline]]:
    heads = defaultdict(list)
    blocks = Block.objects.filter(index__in=ids).order_by("id")
    for index, *head in blocks.values_list("index", "id", "kind", "start"):
        heads[index].append(Head._make(head))
    for pk, packed, tools in Index.objects.filter(pk__in=ids).values_list(
        "pk", "signature", "tools"
    ):
        yield pk, Outline(zstandard.decompress(packed), tools, heads[pk])


def _load_folded(ids: set[int]) -> Iterator[tuple[int, Folded]]:
    rows = Block.objects.filter(pk__in=ids).values_list("pk", "folded", "packed_places")
    return ((pk, Folded(bytes(text), bytes(places))) for pk, text, places in rows)


outlines = _Cache(_load_outlines).get
folded = _Cache(_load_folded).get


def originals(ids: Iterable[int]) -> dict[int, list[bytes]]:
    """Each block's passages as they were written."""
    rows = Block.objects.filter(pk__in=set(ids)).values_list("pk", "original")
    return {pk: zstandard.decompress(packed).split(b"\0") for pk, packed in rows}
