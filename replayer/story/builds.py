"""Everything that was built in a run. A shared island's builds count once."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec import Struct

from replayer.analysis.explanation.schemas import Arrangement
from replayer.library.models import Explanation
from replayer.library.packed_json import unpack
from replayer.story.islands import Island
from replayer.story.schemas import BuildFilter, RunBuild
from replayer.story.selection import Selection, Values, select


class _BuildsOfHour(Struct):
    arrangements: list[Arrangement]


class BuildRow(NamedTuple):
    island: Island
    number: int  # Among its hour's builds.
    arrangement: Arrangement


def select_builds(islands: list[Island], wanted: BuildFilter) -> Selection[BuildRow]:
    found = select(_rows(islands), ("agent", "hour"), wanted)
    if wanted.order == "size":
        found.rows.sort(key=lambda row: -len(row.arrangement["entities"]))
    return found


def build_item(row: BuildRow) -> RunBuild:
    return RunBuild(
        agents=list(row.island.agents),
        hour=row.island.first.number,
        blocks=len(row.arrangement["entities"]),
        arrangement=row.arrangement,
        url=f"{row.island.first.get_absolute_url()}?t={row.arrangement['t']}",
    )


def _rows(islands: list[Island]) -> Iterator[tuple[Values, BuildRow]]:
    stored = Explanation.objects.filter(hour__in=[island.first for island in islands])
    packed = dict(stored.values_list("hour", "packed_events"))
    for island in islands:
        if own := packed.get(island.first.pk):
            values = island.agents, (str(island.first.number),)
            for number, found in enumerate(unpack(own, _BuildsOfHour).arrangements):
                yield values, BuildRow(island, number, found)
