"""What is counted once for each hour, so that pages about many hours read no entries."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby, takewhile
from typing import Any

from replayer.analysis.activity import Span
from replayer.analysis.clock import Clock
from replayer.formats.transcripts.model import Entry, Response, Transcript
from replayer.formats.transcripts.subagents import missing_subagents

TOKEN_KINDS = "input", "output", "cache_read", "cache_write", "cache_write_1h"
"""The kinds do not overlap: here `cache_write` leaves out what is kept for an hour."""

Tokens = dict[str, dict[str, int]]
"""Token counts by model, then by kind. Zeros are left out."""

HourStats = dict[str, Any]
"""What `hour_stats` returns, and `Hour.stats` stores."""

API_KEYS = (
    *("assistant_messages", "tool_calls", "tool_results", "keep_going", "idle_replies"),
    *("input_tokens", "output_tokens", "cache_read_tokens", "cache_write_tokens"),
    *("idle_cache_read_tokens", "compactions", "actions", "chat_messages"),
)


def api_stats(stats: Mapping[str, Any]) -> dict[str, int]:
    """The counts that the API gives as an hour's `stats`."""
    return {key: stats[key] for key in API_KEYS}


def hour_stats(
    transcript: Transcript | None,
    actions: int = 0,
    chat_messages: int = 0,
    idle_spans: Iterable[Span] = (),
    clock: Clock | None = None,
) -> HourStats:
    """Only `tools` and `tokens` include subagents. The `subagent_` keys give their part."""
    all_entries = transcript.entries if transcript else []
    all_responses = transcript.responses if transcript else []
    responses = [response for response in all_responses if not response.subagent]
    entries = [entry for entry in all_entries if _is_own(entry, all_responses)]
    kinds = Counter(entry.kind for entry in entries)
    idle = [response for response in responses if response.idle]
    clock = clock or Clock.steady(transcript.started_at if transcript else 0)
    return {
        "assistant_messages": sum(response.messages for response in responses),
        "tool_calls": _tools(entries).total(),
        "tool_results": sum(entry.call.result is not None for entry in entries if entry.call),
        "keep_going": kinds["keep_going"],
        "idle_replies": len(idle),
        "input_tokens": sum(response.usage.input for response in responses),
        "output_tokens": sum(response.usage.output for response in responses),
        "cache_read_tokens": sum(response.usage.cache_read for response in responses),
        "cache_write_tokens": sum(response.usage.cache_write for response in responses),
        "idle_cache_read_tokens": sum(response.usage.cache_read for response in idle),
        "compactions": kinds["compaction"],
        "actions": actions,
        "chat_messages": chat_messages,
        "idle_ms": sum(end - start for start, end in idle_spans),
        "active_minutes": _active_minutes(entries, clock),
        "longest_idle_streak": _longest_idle_streak(responses),
        "responses": len(responses),
        "tools": _tools(all_entries),
        "tokens": tokens_of(all_responses),
        "subagent_tools": _tools(all_entries) - _tools(entries),
        "subagent_tokens": tokens_of(response for response in all_responses if response.subagent),
        "missing_subagents": len(missing_subagents(all_entries)),
    }


def _is_own(entry: Entry, responses: Sequence[Response]) -> bool:
    return not (
        entry.subagent or (entry.response is not None and responses[entry.response].subagent)
    )


def _active_minutes(entries: Iterable[Entry], clock: Clock) -> int:
    before = takewhile(lambda e: (e.kind, e.label) != ("harness", "Reset warning"), entries)
    return len({clock.moment(e.at) // 60_000 for e in before if e.call and e.call.name})


def _longest_idle_streak(responses: Iterable[Response]) -> int:
    streaks = groupby(responses, lambda response: response.idle)
    return max((len(list(streak)) for idle, streak in streaks if idle), default=0)


def _tools(entries: Iterable[Entry]) -> Counter[str]:
    return Counter(entry.call.name for entry in entries if entry.call and entry.call.name)


def tokens_of(responses: Iterable[Response]) -> Tokens:
    tokens: Tokens = {}
    for response in responses:
        usage = response.usage
        brief = usage.cache_write - usage.cache_write_1h
        counts = usage.input, usage.output, usage.cache_read, brief, usage.cache_write_1h
        for kind, count in zip(TOKEN_KINDS, counts, strict=True):
            if count:
                of_model = tokens.setdefault(response.model, {})
                of_model[kind] = of_model.get(kind, 0) + count
    return tokens
