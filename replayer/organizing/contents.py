"""What a run holds, as its owner sees it when moving or deleting hours."""

from itertools import groupby

from django.conf import settings
from django.db.models import Count, Q
from typing_extensions import TypedDict

from replayer.library.access import Visitor
from replayer.library.models import Hour
from replayer.library.schemas import RunItem
from replayer.replay.items import hours_of, run_item
from replayer.uploads.views import ManagedRun, managed_runs


class HourRow(TypedDict):
    number: int
    url: str
    duration: float
    began: int
    """In epoch milliseconds."""
    parts: list[str]
    clips: int


class AgentRows(TypedDict):
    name: str
    label: str
    url: str
    hours: list[HourRow]


class RunContents(TypedDict):
    """What a run holds, and the runs that its hours may go to."""

    run: RunItem
    agents: list[AgentRows]
    runs: list[ManagedRun]
    shared: bool


def contents_of(visitor: Visitor, name: str) -> RunContents:
    run = visitor.managed_run(name)
    hours = hours_of(run).annotate(has_files=Q(snapshot__isnull=False))
    clips = dict(Hour.objects.filter(agent__run=run).values_list("pk").annotate(Count("clips")))
    agents: list[AgentRows] = [
        {
            "name": agent.name,
            "label": agent.label,
            "url": agent.get_absolute_url(),
            "hours": [_row(hour, hour.has_files, clips.get(hour.pk, 0)) for hour in own],
        }
        for agent, own in groupby(hours, lambda hour: hour.agent)
    ]
    runs, shared = managed_runs(visitor), bool(settings.REPLAYER_URL)
    return {"run": run_item(run), "agents": agents, "runs": runs, "shared": shared}


def _row(hour: Hour, has_files: bool, clips: int) -> HourRow:
    parts = {
        "recording": hour.recording_id,
        "transcript": hour.transcript_id,
        "workspace": has_files,
    }
    return {
        "number": hour.number,
        "url": hour.get_absolute_url(),
        "duration": hour.duration / 1000,
        "began": hour.origin,
        "parts": [part for part, present in parts.items() if present],
        "clips": clips,
    }
