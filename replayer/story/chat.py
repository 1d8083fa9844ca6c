"""All of a run's chat. A shared island's messages count once."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec import Struct

from replayer.formats.recording.model import ChatMessage
from replayer.library.models import Hour, Run
from replayer.library.packed_json import unpack
from replayer.library.updates import unmasked_hours
from replayer.server.links import replay_url
from replayer.story.islands import Island
from replayer.story.schemas import ChatFilter, RunMessage
from replayer.story.selection import Selection, Values, select


class _ChatOfLog(Struct):
    chat: list[ChatMessage]


class MessageRow(NamedTuple):
    island: Island
    speaker: Hour | None
    message: ChatMessage


def select_chat(run: Run, islands: list[Island], wanted: ChatFilter) -> Selection[MessageRow]:
    return select(_rows(run, islands), ("speaker", "agent", "hour"), wanted)


def message_item(row: MessageRow) -> RunMessage:
    hour, message = row.speaker or row.island.first, row.message
    run, agent = hour.agent.run.name, hour.agent.name
    return RunMessage(
        agent=agent if row.speaker else None,
        hour=hour.number,
        t=message.ms / 1000,
        name=message.name,
        text=message.text,
        url=replay_url(run, agent, hour.number, message.ms, {"panel": "chat"}),
    )


def _rows(run: Run, islands: list[Island]) -> Iterator[tuple[Values, MessageRow]]:
    recordings = run.recordings.exclude(hours__in=unmasked_hours())
    logs = dict(recordings.values_list("pk", "packed_log"))
    for island in islands:
        if packed := logs.get(island.first.recording_id or 0):
            agents, number = island.agents, (str(island.first.number),)
            speakers = {hour.player_name: hour for hour in reversed(island.hours) if hour.player}
            for message in unpack(packed, _ChatOfLog).chat:
                hour = speakers.get(message.name)
                # Agents on separate islands often have the same name in the world.
                speaker = hour.agent.name if hour else message.name
                yield ((speaker,), agents, number), MessageRow(island, hour, message)
