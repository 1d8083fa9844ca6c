"""A run's hours, grouped so that agents who shared a recording are together."""

from collections import defaultdict
from dataclasses import dataclass

from replayer.library.models import Hour, Run
from replayer.library.updates import OUTDATED, update_if_few
from replayer.replay.items import hours_of


@dataclass(frozen=True, eq=False)
class Island:
    hours: list[Hour]  # One for each agent who was there.

    @property
    def first(self) -> Hour:
        return self.hours[0]

    @property
    def agents(self) -> tuple[str, ...]:
        return tuple(hour.agent.name for hour in self.hours)

    @property
    def labels(self) -> str:
        return ", ".join(hour.agent.label for hour in self.hours)


def islands_of(run: Run) -> list[Island]:
    """In order of hour and agent. An hour that waits for an update is left out."""
    update_if_few(hours_of(run))
    together = defaultdict(list)
    hours = hours_of(run).exclude(OUTDATED).defer("stats", "file_changes")
    for hour in hours.order_by("number", "agent__name"):
        together[hour.recording_id or -hour.pk].append(hour)
    return [Island(own) for own in together.values()]


def agent_labels(islands: list[Island]) -> dict[str, str]:
    return {hour.agent.name: hour.agent.label for island in islands for hour in island.hours}
