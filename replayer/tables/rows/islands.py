"""Rows of `chat`, `actions`, `events` and `poses`. Each comes once for each recording."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import msgspec
import numpy as np

from replayer.analysis.explanation.descriptions import support_name
from replayer.analysis.explanation.landmarks import apply_run_names
from replayer.formats.recording.model import ABSENT
from replayer.library.models import Explanation, Hour, Recording
from replayer.library.packed_json import unpack
from replayer.library.queries import world
from replayer.library.queries.explanation import hour_events, run_names
from replayer.tables.rows.batches import one_row, place_of
from replayer.tables.table import Batch


class _Cause(msgspec.Struct, gc=False):
    entry: int | None


class _Causes(msgspec.Struct):
    """All that differs between the accounts that an island's hours give. The rest is skipped."""

    events: list[_Cause] = []
    actions: list[_Cause] = []


@dataclass(frozen=True)
class _Island:
    recording: Recording
    hours: Sequence[Hour]

    def hour_of(self, player: str | None) -> Hour | None:
        return next((hour for hour in self.hours if player and hour.player_name == player), None)

    def place(self, hour: Hour | None) -> Batch:
        return place_of(hour or self.hours[0], is_agents=hour is not None)

    def causes(self) -> list[_Causes]:
        stored = Explanation.objects.filter(hour__in=self.hours)
        packed = dict(stored.values_list("hour", "packed_events"))
        return [unpack(packed[h.pk], _Causes) if h.pk in packed else _Causes() for h in self.hours]

    def credit(self, player: str | None, causes: Sequence[_Cause]) -> tuple[Batch, int | None]:
        """Who did it, and the call behind it. Each hour gives its own account of the cause."""
        accounts = list(zip(self.hours, causes, strict=True))
        callers = (hour for hour, cause in accounts if cause.entry is not None)
        doer = self.hour_of(player) or next(callers, None)
        return self.place(doer), next((own.entry for hour, own in accounts if hour is doer), None)


def _islands(hours: Sequence[Hour]) -> Iterator[_Island]:
    sharing = defaultdict(list)
    for hour in hours:
        sharing[hour.recording_id].append(hour)
    for recording in Recording.objects.filter(pk__in=sharing).order_by("pk"):
        yield _Island(recording, sorted(sharing[recording.pk], key=lambda hour: hour.agent.name))


def chat(hours: Sequence[Hour]) -> Iterator[Batch]:
    for island in _islands(hours):
        for message in island.recording.log.chat:
            place = island.place(island.hour_of(message.name))
            yield one_row(place, t=message.ms / 1000, speaker=message.name, text=message.text)


def actions(hours: Sequence[Hour]) -> Iterator[Batch]:
    for island in _islands(hours):
        log = island.recording.log
        players = {player.id: player.name for player in log.players}
        causes = (each.actions for each in island.causes())
        for explained, *accounts in zip(
            hour_events(island.hours[0])["actions"], *causes, strict=False
        ):
            sent = log.actions[explained["id"]]
            place, entry = island.credit(players.get(sent.player), accounts)
            yield one_row(
                place,
                t=sent.ms / 1000,
                player=players.get(sent.player),
                type=sent.type,
                data=msgspec.json.encode(sent.data).decode(),
                failed="failed" in explained,
                reason=explained.get("failed") or None,
                entry=entry,
            )


def events(hours: Sequence[Hour]) -> Iterator[Batch]:
    known = run_names(hours[0].agent.run.name)
    for island in _islands(hours):
        players = {player.id: player.name for player in island.recording.log.players}
        explained, causes = hour_events(island.hours[0]), (each.events for each in island.causes())
        apply_run_names(explained, known)
        names = {entity["id"]: entity["name"] for entity in explained["entities"]}
        for event, *accounts in zip(explained["events"], *causes, strict=False):
            player = players.get(event["player"] or "")
            place, entry = island.credit(player, accounts)
            yield one_row(
                place,
                **{name: event.get(name) for name in _AS_STORED},
                player=player,
                entity=next(iter(event["entities"]), None),
                entry=entry,
                landed_on=support_name(event, names) if "on" in event else None,
                struck=len(event.get("struck", ())) if event["kind"] == "throw" else None,
            )


_AS_STORED = "t", "end", "kind", "text", "entities", "apex", "distance", "height", "blocks"


def poses(hours: Sequence[Hour]) -> Iterator[Batch]:
    for island in _islands(hours):
        tracks = world.tracks(island.recording)
        moves = tracks.moves()
        values = np.hstack(moves.pose_arrays()).round(5)
        values[moves.look == ABSENT] = np.nan  # Written as null.
        first_looks = tracks.look[tracks.offsets[:-1]]
        looks = dict(zip(tracks.ids.tolist(), first_looks.tolist(), strict=True))
        for id, start, stop in zip(moves.ids, moves.offsets, moves.offsets[1:], strict=False):
            body_of = tracks.looks[looks[id]].player
            player = body_of.name if body_of else None
            hour = island.hours[0] if len(island.hours) == 1 else island.hour_of(player)
            columns = (column.tolist() for column in values[start:stop].T)
            yield island.place(hour) | {
                "t": (moves.ms[start:stop] / 1000).tolist(),
                "entity": moves.entity[start:stop].tolist(),
                "player": [player] * (stop - start),
                **dict(zip(("x", "y", "z", "qx", "qy", "qz", "qw"), columns, strict=True)),
            }
