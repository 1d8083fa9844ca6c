"""Claude Code logs no rewind. The next prompt just names an earlier row as its parent."""

from collections.abc import Sequence

from replayer.formats.transcripts.model import Entry
from replayer.formats.transcripts.rows import Row


class Branches:
    """A tree of turns, each a prompt and all that follows from it.

    Rows within a turn branch too, as parallel calls do, and that is no rewind.
    """

    def __init__(self) -> None:
        self._parents = [0]  # Of each turn. Turn 0 is whatever comes before the first prompt.
        self._turn_of_row: dict[str, int] = {}
        self._turn_of_entry: list[int] = []
        self._turn = 0
        self._chained_session: object = None  # Set while rows name their parents.

    def add(self, row: Row, is_prompt: bool, entries: int) -> None:
        """`entries` is how many there are once the row has been read."""
        parent, session = row.get("parentUuid", ""), row.get("sessionId", "")
        if is_prompt:
            starts_over = parent is None and session == self._chained_session
            self._parents.append(
                0 if starts_over else self._turn_of_row.get(str(parent), self._turn)
            )
            self._turn = len(self._parents) - 1
        self._turn_of_row[str(row.get("uuid", id(row)))] = self._turn
        self._turn_of_entry += [self._turn] * (entries - len(self._turn_of_entry))
        self._chained_session = session if parent else None

    def mark_rewound(self, entries: Sequence[Entry]) -> None:
        live = {turn := self._turn}
        while turn:
            live.add(turn := self._parents[turn])
        for entry, turn in zip(entries, self._turn_of_entry, strict=False):
            entry.rewound = turn not in live
