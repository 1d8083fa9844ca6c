"""What an import found and left out, for a person to read."""

from collections import defaultdict
from collections.abc import Mapping

from msgspec import Struct

from replayer.importing.planning import Plan

_EXAMPLES = 5


class LeftOut(Struct):
    reason: str
    count: int
    examples: list[str]


class Summary(Struct):
    found: dict[str, int] = {}
    left_out: list[LeftOut] = []
    notes: list[str] = []


def summarise(plan: Plan) -> Summary:
    hours = plan.hours
    found = {
        "agents": {(hour.run, hour.agent) for hour in hours},
        "hours": hours,
        "recordings": {hour.recording for hour in hours} - {None},
        "transcripts": {part.path for hour in hours for part in hour.transcripts},
        "workspaces": {hour.workspace for hour in hours} - {None},
    }
    counts = {what: len(items) for what, items in found.items()}
    return Summary(counts, by_reason(plan.left_out), plan.notes)


def by_reason(left_out: Mapping[str, str]) -> list[LeftOut]:
    paths = defaultdict(list)
    for path, reason in sorted(left_out.items()):
        paths[reason].append(path)
    return [LeftOut(reason, len(own), own[:_EXAMPLES]) for reason, own in sorted(paths.items())]
