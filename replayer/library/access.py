"""The one rule for who may see a run. Every page, route and socket finds its data here."""

from dataclasses import dataclass

from django.db.models import QuerySet
from django.http import Http404

from replayer.library.models import Hour, Run


@dataclass(frozen=True)
class Visitor:
    """A personal server has one visitor, who sees everything."""

    def runs(self) -> QuerySet[Run]:
        return Run.objects.all()

    def run(self, name: str) -> Run:
        if "\0" not in name and (run := self.runs().filter(name=name).first()):
            return run
        raise Http404("There is no such run.")

    def hour(self, run: str, agent: str, number: int) -> Hour:
        hours = (
            Hour.objects.filter(agent__run__in=self.runs())
            .filter(agent__run__name=run, agent__name=agent, number=number)
            .select_related("agent__run", "recording", "transcript")
            .defer(*_BULKY)
        )
        if "\0" not in run + agent and (hour := hours.first()):
            return hour
        raise Http404("There is no such hour.")


_BULKY = (
    "recording__packed_log",
    "recording__packed_movement",
    "transcript__packed_responses",
    "transcript__fingerprints",
    "transcript__prompt",
)
