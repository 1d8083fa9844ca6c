"""Tells the two delta schemes apart. Both call themselves version 3."""

from replayer.formats.recording.model import Scheme
from replayer.formats.recording.rows import Delta, EntityChange, Triple


def scheme_shown_by(delta: Delta, neighbour: Delta | None) -> Scheme | None:
    """The scheme that alone could have written this delta and an adjacent one, if either.

    `neighbour` is None where a checkpoint lies between them.
    """
    if any(change.replace is not None for change in delta.players or ()):
        return "B"
    if neighbour and neighbour.entities:
        others = {change.id: change for change in neighbour.entities}
        if any(c.id in others and _says_again(c, others[c.id]) for c in delta.entities):
            return "A"
    return None


def _says_again(change: EntityChange, other: EntityChange) -> bool:
    """A writer that compares with the row before never repeats itself."""
    if change.add:
        return change.add == other.add and _finite(change.add.position, *change.add.rotation or ())
    return (
        (change.rm and other.rm)
        or (change.p is not None and change.p == other.p and _finite(change.p))
        or (change.r is not None and change.r == other.r and _finite(*change.r))
    )


def _finite(*triples: Triple) -> bool:
    return all(None not in triple for triple in triples)
