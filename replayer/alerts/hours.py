"""Stores each hour's conduct, and reads a run's hours in one query."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import F
from django.db.models.fields.json import KeyTransform
from django.utils import timezone
from django.utils.http import urlencode

from replayer.alerts.models import HourConduct
from replayer.alerts.schemas import Alert, AlertKind
from replayer.analysis.conduct import Conduct, conduct_of
from replayer.analysis.explanation.schemas import Milestone
from replayer.analysis.stats import Tokens
from replayer.formats.recording.model import Action
from replayer.formats.transcripts.model import Transcript
from replayer.library.models import Hour, Run
from replayer.library.packed_json import pack, unpack
from replayer.library.updates import UNMASKED


@dataclass(frozen=True)
class RunHour:
    pk: int
    agent: str
    title: str
    number: int
    url: str
    is_live: bool
    conduct: Conduct
    tokens: Tokens
    milestones: list[Milestone]

    def alert(
        self, kind: AlertKind, subject: object, text: str, ms: int, **link: str | int | None
    ) -> Alert:
        """`subject` tells it from the hour's other alerts of its kind."""
        given = {name: value for name, value in link.items() if value is not None}
        return Alert(
            id=f"{kind}/{self.agent}/{self.number}/{subject}",
            kind=kind,
            text=f"{self.title} {text}",
            agent=self.agent,
            hour=self.number,
            t=ms / 1000,
            url=f"{self.url}?{urlencode({'t': str(ms / 1000), **given})}",
        )


def store_conduct(hour: Hour, transcript: Transcript | None, actions: Iterable[Action]) -> None:
    conduct = Conduct()
    if transcript:
        moments = (action.ms for action in actions)
        conduct = conduct_of(transcript.entries, moments, hour.clock, hour.duration)
    HourConduct(hour_id=hour.pk, packed=pack(conduct)).save()


def run_hours(run: Run) -> list[RunHour]:
    """In order of number. An hour that waits to be masked again is left out."""
    urls = {agent.pk: agent.get_absolute_url() for agent in run.agents.all()}
    hours = Hour.objects.filter(agent__run=run).exclude(UNMASKED).order_by("number", "agent__name")
    rows = hours.values(
        *("pk", "agent", "agent__name", "agent__title", "number", "live_until"),
        packed=F("conduct__packed"),
        milestones=F("explanation__milestones"),
        tokens=KeyTransform("tokens", "stats"),
    )
    now = timezone.now()
    return [
        RunHour(
            pk=row["pk"],
            agent=row["agent__name"],
            title=row["agent__title"] or row["agent__name"],
            number=row["number"],
            url=f"{urls[row['agent']]}/{row['number']}",
            is_live=row["live_until"] is not None and row["live_until"] > now,
            conduct=Conduct() if row["packed"] is None else unpack(row["packed"], Conduct),
            tokens=row["tokens"] or {},
            milestones=row["milestones"] or [],
        )
        for row in rows
        if row["agent"] in urls  # A watcher may have added an agent between the two queries.
    ]
