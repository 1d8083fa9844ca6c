"""Tells the two delta schemes apart. Both call themselves version 3."""

from bisect import bisect_right
from collections.abc import Callable, Sequence

from replayer.formats.recording.model import Scheme
from replayer.formats.recording.rows import Delta, EntityChange, Row, Triple


class SchemeDetector:
    def __init__(self, checkpoint_ticks: Sequence[int], is_repeated: Callable[[int], bool]) -> None:
        """`is_repeated` says whether the delta with a rowid is followed by an unread copy."""
        self._checkpoint_ticks, self._is_repeated = checkpoint_ticks, is_repeated
        self._last: tuple[int, Delta | None] = 0, None

    def examine(self, rows: Sequence[Row], deltas: Sequence[Delta]) -> Scheme | None:
        """Takes the next deltas, and returns the scheme once one of them shows it."""
        for (tick, _, _, rowid), delta in zip(rows, deltas, strict=True):
            checkpoint = bisect_right(self._checkpoint_ticks, tick)
            before = self._last[1] if self._last[0] == checkpoint else None
            repeated = delta.entities and self._is_repeated(rowid)
            if scheme := _shown_by(delta, delta if repeated else before):
                return scheme
            self._last = checkpoint, delta
        return None


def _shown_by(delta: Delta, neighbour: Delta | None) -> Scheme | None:
    """The scheme that two adjacent deltas prove, if any. No checkpoint lies between them."""
    if any(change.replace is not None for change in delta.players or ()):
        return "B"
    if neighbour and neighbour.entities:
        others = {change.id: change for change in neighbour.entities}
        if any(c.id in others and _says_again(c, others[c.id]) for c in delta.entities):
            return "A"
    return None


def _says_again(change: EntityChange, other: EntityChange) -> bool:
    """Whether a change repeats the other. Scheme B never does that."""
    if change.add:
        return change.add == other.add and _finite(change.add.position, *change.add.rotation or ())
    return (
        (change.rm and other.rm)
        or (change.p is not None and change.p == other.p and _finite(change.p))
        or (change.r is not None and change.r == other.r and _finite(*change.r))
    )


def _finite(*triples: Triple) -> bool:
    return all(None not in triple for triple in triples)
