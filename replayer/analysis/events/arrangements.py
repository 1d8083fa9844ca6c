"""What was built: groups of things that were put close together and stood for a while."""

import math
from collections.abc import Iterator, Sequence

from replayer.analysis.events.model import Arrangement, Box
from replayer.analysis.events.rest_grid import Grid, changes
from replayer.analysis.events.rests import Rest

_SHORTEST_MS = 3000
_FEWEST = 3
_SPACING = 3.2
_SAME = 0.75  # A group is dropped if a larger one holds this share of it.
_MOST = 12


def find_arrangements(placed: Sequence[Rest]) -> list[Arrangement]:
    """The largest few groups in time order, without the half-built states of each."""
    kept: list[set[Rest]] = []
    for group in sorted(_groups(placed), key=len, reverse=True):
        if len(kept) < _MOST and all(len(group & other) < _SAME * len(group) for other in kept):
            kept.append(group)
    found = (
        Arrangement(
            start=max(rest.start for rest in group),
            end=min(rest.end for rest in group),
            entities=sorted(rest.thing.id for rest in group),
            box=Box.union(rest.box for rest in group),
        )
        for group in kept
    )
    return sorted(found, key=lambda arrangement: arrangement.start)


def _groups(placed: Sequence[Rest]) -> Iterator[set[Rest]]:
    """Yields each group just before something is taken from it, when it is largest."""
    grid = Grid(2 * _SPACING)
    fresh: dict[Rest, None] = {}  # Not yet seen in a group.
    beside: dict[Rest, set[Rest]] = {}
    for ms, begins, rest in changes(rest for rest in placed if _has_stood(rest, rest.end)):
        if begins:
            near = grid.near(rest)
            beside[rest] = {o for o in near if math.dist(o.box.low, rest.box.low) <= _SPACING}
            for other in beside[rest]:
                beside[other].add(rest)
            fresh[rest] = None
            grid.add(rest)
            continue
        for seed in [seed for seed in fresh if _has_stood(seed, ms)]:
            if seed in fresh:
                group = _connected(seed, beside, ms)
                for member in group:
                    fresh.pop(member, None)
                if len(group) >= _FEWEST:
                    yield group
        grid.remove(rest)
        for other in beside.pop(rest):
            beside[other].remove(rest)


def _connected(seed: Rest, beside: dict[Rest, set[Rest]], ms: int) -> set[Rest]:
    group, edge = {seed}, [seed]
    while edge:
        new = {rest for rest in beside[edge.pop()] - group if _has_stood(rest, ms)}
        group |= new
        edge += new
    return group


def _has_stood(rest: Rest, ms: int) -> bool:
    return ms - rest.start >= _SHORTEST_MS
