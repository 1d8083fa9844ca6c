"""Words events as the replay does, where another hour revealed the name of a part of the island."""

import re
from functools import lru_cache

from replayer.analysis.explanation.landmarks import Names
from replayer.library.queries.explanation import run_names
from replayer.search.blocks import OpenedBlock, PackedBlock, pack_block
from replayer.search.index_cache import Part
from replayer.search.passages import Passage


class EventNames:
    """Reads each run's names once, and only if an event needs them."""

    def __init__(self) -> None:
        self._by_run: dict[str, Names] = {}

    def renamed_blocks(self, run: str, part: Part) -> list[PackedBlock]:
        """An index's blocks with the run's names in them. Empty if it needs no new name."""
        if not part.unnamed:
            return []
        if run not in self._by_run:
            self._by_run[run] = run_names(run)
        known = self._by_run[run]
        names = tuple(
            (made_up, known[key]) for key, made_up in part.unnamed.items() if key in known
        )
        return [_renamed(block, names) for block in part.blocks] if names else []


@lru_cache(maxsize=4096)
def _renamed(block: PackedBlock, names: tuple[tuple[str, str], ...]) -> PackedBlock:
    real, opened = dict(names), OpenedBlock(block)
    longest_first = sorted(real, key=len, reverse=True)
    made_up = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, longest_first))})(?!\w)")
    passages = [
        Passage("event", made_up.sub(lambda match: real[match[0]], opened.text(number)), place)
        for number, place in enumerate(opened.places)
    ]
    return pack_block(passages)._replace(id=block.id)
