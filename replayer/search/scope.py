"""The hours that a search covers."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from django.db.models import QuerySet

from replayer.library.models import Hour, Run
from replayer.library.updates import UNMASKED, update_if_few

_MOST_RUNS_AT_ONCE = 500
_WHERE = ("agent__run__name", "number", "agent__name", "agent__title")


class HourKey(NamedTuple):
    run: str
    hour: int
    agent: str
    title: str  # The agent's, which may be blank.


class AgentHour(NamedTuple):
    """An hour in scope. Each chat message and event goes to one of those who shared its island."""

    pk: int
    where: HourKey
    player: str
    same_island: list["AgentHour"]  # Those agents in order, this one included.

    def takes(self, player: str) -> bool:
        """What a player said or did goes to that player, or else to the first on the island."""
        own = (other for other in self.same_island if other.player == player)
        return next(own, self.same_island[0]) is self


class Scope:
    def __init__(self, runs: QuerySet[Run], hours: QuerySet[Hour]) -> None:
        self._runs, self._in_any_run = runs, hours
        self._asked = hours.filter(agent__run__in=runs)

    def stretches(self) -> Iterator["Scope"]:
        """Its runs in order, ever more at once, so that a first page need not wait for them all."""
        runs, size = [pk for _, pk in sorted(self._runs.values_list("name", "pk"))], 1
        hours = self._in_any_run.exclude(UNMASKED) if self.hours_left_out else self._in_any_run
        while runs:
            yield Scope(self._runs.filter(pk__in=runs[:size]), hours)
            runs, size = runs[size:], min(size * 4, _MOST_RUNS_AT_ONCE)

    @cached_property
    def hours_left_out(self) -> int:
        """How many hours wait to be masked again. A few are masked at once instead."""
        waiting = self._asked.filter(UNMASKED)
        if not waiting.exists():
            return 0
        update_if_few(waiting)
        return waiting.count()

    @property
    def hours(self) -> QuerySet[Hour]:
        return self._asked.exclude(UNMASKED) if self.hours_left_out else self._asked

    @cached_property
    def agent_hours(self) -> list[AgentHour]:
        """In order of run, hour and agent."""
        rows = self.hours.values_list(*_WHERE, "pk", "recording", "player_name")
        found, islands = [], defaultdict[int, list[AgentHour]](list)
        # Sorted here, since databases differ in how they order names.
        for run, hour, agent, title, pk, recording, player in sorted(rows):
            where = HourKey(run, hour, agent, title)
            found.append(AgentHour(pk, where, player, islands[recording]))
            islands[recording].append(found[-1])
        return found
