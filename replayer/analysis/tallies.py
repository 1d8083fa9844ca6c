"""What is counted once for each hour, so that pages about many hours read no entries or files."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import TypedDict

from replayer.analysis.activity import Span
from replayer.analysis.stats import is_own
from replayer.formats.transcripts.model import Entry, Response, Transcript
from replayer.formats.transcripts.subagents import missing_subagents

TOKEN_KINDS = "input", "output", "cache_read", "cache_write", "cache_write_1h"
"""They do not overlap: here `cache_write` leaves out what is kept for an hour."""

Tokens = dict[str, dict[str, int]]
"""By model, then by kind of token. Nothing is listed at zero."""


class Tally(TypedDict):
    idle_ms: int
    responses: int  # The agent's own. Tools and tokens take in its subagents too.
    tools: dict[str, int]
    tokens: Tokens
    subagent_tools: dict[str, int]  # The part of `tools` that is not the agent's own.
    subagent_tokens: Tokens  # Likewise.
    missing_subagents: int  # Those that were started, but whose logs were not imported.


def tally(transcript: Transcript | None, idle: Sequence[Span]) -> Tally:
    entries, responses = (transcript.entries, transcript.responses) if transcript else ([], [])
    return Tally(
        idle_ms=sum(end - start for start, end in idle),
        responses=sum(not response.subagent for response in responses),
        tools=_tools(entries),
        tokens=_tokens(responses),
        subagent_tools=_tools(entry for entry in entries if not is_own(entry, responses)),
        subagent_tokens=_tokens(response for response in responses if response.subagent),
        missing_subagents=len(missing_subagents(entries)),
    )


def _tools(entries: Iterable[Entry]) -> dict[str, int]:
    return Counter(entry.call.name for entry in entries if entry.call and entry.call.name)


def _tokens(responses: Iterable[Response]) -> Tokens:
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
