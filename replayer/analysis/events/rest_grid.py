"""Helpers for going through an hour's rests in time order."""

import math
from collections import defaultdict
from collections.abc import Iterable
from itertools import product

from replayer.analysis.events.rests import Rest

Cell = tuple[int, ...]


class Grid:
    def __init__(self, side: float) -> None:
        self._side = side
        self._cells: dict[Cell, dict[Rest, None]] = defaultdict(dict)

    def add(self, rest: Rest) -> None:
        self._cells[self._cell(rest)][rest] = None

    def remove(self, rest: Rest) -> None:
        del self._cells[self._cell(rest)][rest]

    def near(self, rest: Rest) -> list[Rest]:
        """Every rest whose lowest corner is within half a cell of this one's, and maybe more."""
        sides = (range(first, first + 2) for first in self._cell(rest, -self._side / 2))
        return [other for cell in product(*sides) for other in self._cells.get(cell, ())]

    def _cell(self, rest: Rest, shift: float = 0) -> Cell:
        return tuple(math.floor((at + shift) / self._side) for at in rest.box.low)


def changes(rests: Iterable[Rest]) -> list[tuple[int, bool, Rest]]:
    """Each moment at which a rest begins (true) or ends, with the ends first."""
    moments = [(ms, ms == rest.start, rest) for rest in rests for ms in (rest.start, rest.end)]
    return sorted(moments, key=lambda change: (change[0], change[1], change[2].box.low[1]))
