"""An hour's counts, from the entries and responses alone."""

from collections import Counter
from collections.abc import Sequence

from replayer.formats.transcripts.model import Entry, Response, Transcript


def is_own(entry: Entry, responses: Sequence[Response]) -> bool:
    """Whether it is the agent's, and not a subagent's."""
    return not (
        entry.subagent or (entry.response is not None and responses[entry.response].subagent)
    )


def hour_stats(transcript: Transcript | None, actions: int, chat_messages: int) -> dict[str, int]:
    """Subagents are not counted as the agent."""
    all_responses = transcript.responses if transcript else []
    responses = [response for response in all_responses if not response.subagent]
    entries = [e for e in (transcript.entries if transcript else []) if is_own(e, all_responses)]
    kinds = Counter(entry.kind for entry in entries)
    calls = [entry.call for entry in entries if entry.call]
    idle = [response for response in responses if response.idle]
    return {
        "assistant_messages": sum(response.messages for response in responses),
        "tool_calls": sum(bool(call.name) for call in calls),
        "tool_results": sum(call.result is not None for call in calls),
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
    }
