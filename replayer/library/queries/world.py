from bisect import bisect_right
from collections.abc import Iterable
from typing import Any, cast

from replayer.formats.recording.model import ABSENT, Log
from replayer.library.errors import NotFoundError
from replayer.library.models import Chunk, Hour, Recording
from replayer.library.schemas import ActionItem, ChatItem, EntityState, Track, WorldState
from replayer.tracks import codec
from replayer.tracks.tracks import Tracks, join


def chunk(hour: Hour, number: int) -> bytes | None:
    chunks = Chunk.objects.filter(recording_id=hour.recording_id or 0, number=number)
    data = chunks.values_list("data", flat=True).first()
    return None if data is None else bytes(data)


def tracks(recording: Recording) -> Tracks:
    chunks = recording.chunks.order_by("number").values_list("data", flat=True)
    return join([codec.decode(bytes(data)) for data in chunks])


def track(chunks: Iterable[Tracks], entity: int) -> Track:
    parts = [part.of(entity) for part in chunks]
    if not any(parts):
        raise NotFoundError("There is no such entity.")
    own = join(parts)
    exists = (own.look != ABSENT).tolist()
    position, quaternion = (
        [
            cast(Any, value) if present else None
            for value, present in zip(column, exists, strict=True)
        ]
        for column in own.poses()
    )
    return Track(id=entity, t=(own.ms / 1000).tolist(), position=position, quaternion=quaternion)


def around(hour: Hour, ms: int) -> Tracks | None:
    """The chunk that holds this moment. None without a recording."""
    starts = hour.recording.chunk_starts if hour.recording else []
    data = chunk(hour, max(bisect_right(starts, ms) - 1, 0))
    return None if data is None else codec.decode(data)


def at(hour: Hour, ms: int) -> Tracks | None:
    """Every entity as of the last row at or before `ms`. None without a recording."""
    part = around(hour, ms)
    return None if part is None else part.at(ms)


def state(hour: Hour, ms: int) -> WorldState:
    if (now := at(hour, ms)) is None:
        return WorldState(t=ms / 1000, entities=[])
    entities = zip(now.entity.tolist(), *now.poses(), strict=True)
    return WorldState(
        t=ms / 1000, entities=[EntityState(id=i, position=p, quaternion=q) for i, p, q in entities]
    )


def chat(hour: Hour) -> list[ChatItem]:
    return chat_in(hour.recording.log) if hour.recording else []


def chat_in(log: Log) -> list[ChatItem]:
    return [ChatItem(t=m.ms / 1000, player=m.player, name=m.name, text=m.text) for m in log.chat]


def actions_in(log: Log) -> list[ActionItem]:
    return [
        {"t": a.ms / 1000, "player": a.player, "type": a.type, "data": a.data} for a in log.actions
    ]
