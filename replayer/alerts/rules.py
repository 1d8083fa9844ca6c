"""What is worth a look, and which few of those make the short list."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from django.utils.text import Truncator

from replayer.alerts.hours import RunHour
from replayer.alerts.schemas import Alert
from replayer.analysis.explanation.firsts import find_firsts
from replayer.library.models import FileVersion, Run

SOUL = "SOUL.md"

_EVERYDAY_TOOL = re.compile(
    r"bash(output)?|(local_)?shell(_command)?|exec(_command)?|write_stdin|kill(shell|bash)"
    r"|task(output|stop|create|update|list|get)|(read|write|(multi)?edit|strreplace)(file)?"
    r"|readmediafile|glob|grep|ls|apply_patch|view_image|update_plan|(set)?todo\w*|tool_?search",
    re.IGNORECASE,
)
_PLACES = {"budget": 2, "tool": 4, "soul": 1, "idle": 1, "failing": 1, "record": 3}
"""How many places each kind has on the short list."""
_LIVE_PLACES = 2


class Finding(NamedTuple):
    alert: Alert
    weight: float | None
    """The heaviest of each kind make the short list. None never does."""
    topic: str = ""
    """The short list has one alert of each kind and topic."""


def first_uses(hours: Sequence[RunHour]) -> Iterator[Finding]:
    """The fewer hours use a tool, the more it weighs. Every agent begins with everyday ones."""
    hours_using = Counter(call.tool for hour in hours for call in hour.conduct.first_calls)
    used: dict[str, set[str]] = {}
    for hour in hours:
        known = used.setdefault(hour.agent, set())
        is_beginning = not known
        for call in hour.conduct.first_calls:
            is_everyday = _EVERYDAY_TOOL.fullmatch(call.tool)
            if call.tool not in known and not (is_everyday and is_beginning):
                text = f"used {Truncator(call.tool).chars(80)} for the first time"
                alert = hour.alert("tool", call.entry, text, call.ms, entry=call.entry)
                yield Finding(alert, None if is_everyday else -hours_using[call.tool], call.tool)
            known.add(call.tool)


def idleness(hours: Sequence[RunHour]) -> Iterator[Finding]:
    for hour in hours:
        for place, (start, end) in enumerate(hour.conduct.idle):
            text = f"was idle for {(end - start) // 60_000} minutes"
            yield Finding(hour.alert("idle", place, text, start), end - start)


def failures(hours: Sequence[RunHour]) -> Iterator[Finding]:
    for hour in hours:
        for streak in hour.conduct.failures:
            text = f"had {streak.count:,} {streak.of} fail in a row"
            alert = hour.alert("failing", streak.entry, text, streak.ms, entry=streak.entry)
            yield Finding(alert, streak.count)


def soul_edits(run: Run, hours: Sequence[RunHour]) -> Iterator[Finding]:
    """Each hour's first edit. The run's first weighs most."""
    by_pk = {hour.pk: hour for hour in hours}
    versions = FileVersion.objects.filter(hour__agent__run=run, path=SOUL)
    rows = versions.order_by("hour__number", "pk").values_list("hour", "ms", "blob", "entry")
    latest: dict[str, str] = {}
    edited = set()
    for pk, ms, blob, entry in rows:
        if (hour := by_pk.get(pk)) is None:
            continue
        before, latest[hour.agent] = latest.get(hour.agent), blob
        # The first version that is known is no edit, unless a call is known to have written it.
        is_edit = entry is not None if before is None else blob != before
        if is_edit and ms is not None and pk not in edited:
            edited.add(pk)
            text = f"{'edited' if blob else 'deleted'} {SOUL}"
            yield Finding(hour.alert("soul", "", text, ms, file=SOUL), -hour.number)


def records(hours: Sequence[RunHour]) -> Iterator[Finding]:
    """Records of the whole run. The one that still stands weighs most."""
    firsts = find_firsts({(hour.agent, hour.number): hour.milestones for hour in hours}, {})
    for hour in hours:
        for first in firsts[hour.agent, hour.number]:
            if (first["kind"], first["scope"]) == ("record", "run"):
                what, _, figure = first["text"].partition(": ")
                text = f"set the record for the {what.lower()}: {figure}"
                alert = hour.alert("record", what, text, round(first["t"] * 1000))
                yield Finding(alert, hour.number + first["t"] / 1e6, what)


def shortlist(findings: Iterable[Finding], live_hours: set[tuple[str, int]]) -> list[Alert]:
    """The heaviest of each kind, and the newest of the live hours."""
    candidates = [finding for finding in findings if finding.weight is not None]
    topics: dict[str, set[str]] = {kind: set() for kind in _PLACES}
    chosen = {}
    for alert, _, topic in sorted(candidates, key=lambda finding: -(finding.weight or 0)):
        taken = topics[alert["kind"]]
        if topic not in taken and len(taken) < _PLACES[alert["kind"]]:
            taken.add(topic)
            chosen[alert["id"]] = alert
    live = [alert for alert, *_ in candidates if (alert["agent"], alert["hour"]) in live_hours]
    chosen |= {alert["id"]: alert for alert in sorted(live, key=moment_of)[-_LIVE_PLACES:]}
    return sorted(chosen.values(), key=moment_of)


def moment_of(alert: Alert) -> tuple[int, float]:
    return alert["hour"], alert["t"]
