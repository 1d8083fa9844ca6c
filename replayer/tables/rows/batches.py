from collections.abc import Mapping, Sequence
from typing import Any

from replayer.library.models import Hour
from replayer.server.links import hour_url
from replayer.tables.table import Batch


def place_of(hour: Hour, *, is_agents: bool = True) -> Batch:
    """The fields that an hour's rows share. Rows that are nobody's still link to this hour."""
    run, agent = hour.agent.run.name, hour.agent.name
    return {
        "run": run,
        "agent": agent if is_agents else None,
        "hour": hour.number,
        "island": hour.recording_id,
        "page": hour_url(run, agent, hour.number),
    }


def as_lists(rows: Sequence[Mapping[str, Any]]) -> Batch:
    return {name: [row[name] for row in rows] for name in rows[0]} if rows else {}


def one_row(place: Batch, **fields: Any) -> Batch:
    return place | {name: [value] for name, value in fields.items()}
