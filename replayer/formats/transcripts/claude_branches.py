"""Finds rewound turns. Claude Code logs no rewind: a prompt just names an earlier parent."""

from collections.abc import Sequence
from itertools import pairwise

from replayer.formats.transcripts.model import Entry
from replayer.formats.transcripts.rows import Row


class Branches:
    """A tree of turns, each a prompt and all that follows from it.

    Rows within a turn branch too, as parallel calls do, and that is no rewind.
    """

    def __init__(self) -> None:
        self._parents = [0]  # Of each turn. Turn 0 is whatever comes before the first prompt.
        self._turn_of_row: dict[str, int] = {}
        self._starts = [0]  # The place of each turn's first entry.
        self._previous: Row = {}

    def begin_turn(self, prompt: Row, first_entry: int) -> None:
        parent, previous = prompt.get("parentUuid", ""), self._previous
        same_session = prompt.get("sessionId") == previous.get("sessionId")
        starts_over = parent is None and same_session and previous.get("parentUuid")
        latest = len(self._parents) - 1
        self._parents.append(0 if starts_over else self._turn_of_row.get(str(parent), latest))
        self._starts.append(first_entry)

    def add(self, uuid: str, row: Row) -> None:
        self._turn_of_row[uuid], self._previous = len(self._parents) - 1, row

    def mark_rewound(self, entries: Sequence[Entry]) -> None:
        live = {turn := len(self._parents) - 1}
        while turn:
            live.add(turn := self._parents[turn])
        for turn, (start, end) in enumerate(pairwise(self._starts)):
            for entry in () if turn in live else entries[start:end]:
                entry.rewound = True
