"""What the browser needs of an hour besides its chunks and transcript pages."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from django.utils import timezone

from replayer.analysis.activity import Movement
from replayer.formats.recording.model import Log
from replayer.library import schemas
from replayer.library.models import Agent, Hour, Run
from replayer.library.queries import workspace, world
from replayer.replay.growth import live_state
from replayer.replay.items import api_root, run_item


def manifest(hour: Hour) -> schemas.Manifest:
    found = schemas.Manifest(
        run=run_item(hour.agent.run),
        agent=_link(hour.agent),
        hour=hour.number,
        url=hour.get_absolute_url(),
        api=api_root(hour),
        socket=f"/ws{hour.get_absolute_url()}",
        revision=hour.lasting_revision,
        duration=hour.duration / 1000,
        world=_world_summary(hour),
        transcript=_transcript_summary(hour),
        snapshot=hour.snapshot is not None,
        notes=list(_notes(hour)),
        agents=list(_agents(hour.agent.run)),
        company=_other_agents(hour),
    )
    if hour.live_until is not None:
        found["live"] = live_state(hour)
    followed = hour.agent.hours.filter(live_until__gt=timezone.now()).order_by("number")
    if (number := followed.values_list("number", flat=True).last()) is not None:
        found["live_hour"] = number
    return found


def overview(hour: Hour) -> schemas.Overview:
    movement = hour.recording.movement if hour.recording else Movement()
    log = hour.recording.log if hour.recording else None
    return schemas.Overview(
        movement={"players": _seconds(movement.players), "objects": _seconds(movement.objects)},
        idle=_seconds(hour.idle),
        actions=world.actions_in(log) if log else [],
        chat=world.chat_in(log) if log else [],
        files=workspace.versions(hour),
        players=_players(log) if log else {},
    )


def _world_summary(hour: Hour) -> schemas.WorldSummary | None:
    if hour.recording is None:
        return None
    return schemas.WorldSummary(
        name=hour.recording.world_name,
        chunks=[start / 1000 for start in hour.recording.chunk_starts],
        player=hour.player or None,
    )


def _transcript_summary(hour: Hour) -> schemas.TranscriptSummary | None:
    if (stored := hour.transcript) is None:
        return None
    return schemas.TranscriptSummary(
        program=stored.program,
        version=stored.version,
        models=stored.model_names,
        entries=stored.length,
        pages=[hour.clock.moment(start) / 1000 for start in stored.page_starts],
    )


def _notes(hour: Hour) -> Iterator[str]:
    if hour.alignment == "assumed":
        yield (
            "The transcript's clock does not overlap the recording's, so both are shown from "
            "their starts. They may not belong together."
        )
    if hour.alignment == "ticks":
        yield (
            "The transcript's clock did not keep step with the recording's. Its times are "
            "corrected by the agent's actions, the ticks that it saw and the chat."
        )
    if hour.transcript:
        yield from hour.transcript.warnings


def _agents(run: Run) -> Iterator[schemas.AgentHours]:
    hours = Hour.objects.filter(agent__run=run).order_by("agent__name", "number")
    rows = hours.values_list("agent__name", "agent__title", "number")
    for (name, title), own in groupby(rows, key=lambda row: row[:2]):
        link = _link(Agent(run=run, name=name, title=title))
        yield {**link, "hours": [number for _, _, number in own]}


def _link(agent: Agent) -> schemas.AgentLink:
    return schemas.AgentLink(name=agent.name, title=agent.label, url=agent.get_absolute_url())


def _other_agents(hour: Hour) -> list[schemas.OtherAgent]:
    """The agents on the hour's recording, its own included. Empty if it was alone."""
    if hour.recording is None:
        return []
    hours = hour.recording.hours.select_related("agent__run").order_by("agent__name", "number")
    if len(hours) == 1:
        return []
    names = _players(hour.recording.log)
    return [
        schemas.OtherAgent(
            name=other.agent.name,
            hour=other.number,
            url=other.get_absolute_url(),
            player=names.get(other.player),
        )
        for other in hours
    ]


def _players(log: Log) -> dict[str, str]:
    return {player.id: player.name for player in log.players}


def _seconds(spans: Iterable[tuple[int, int]]) -> list[schemas.Span]:
    return [(start / 1000, end / 1000) for start, end in spans]
