"""The measures that every run has."""

from collections.abc import Callable

from replayer.analysis.measures.costs import COSTS
from replayer.analysis.measures.model import Group, HourFacts, Measure
from replayer.analysis.stats import Tokens

IDLE_RULES = (
    "For Claude, an idle reply is a message of text alone, 20 characters at most, with no thinking."
    " For Codex and Kimi, it is a response with no tool call and 1 to 20 visible characters,"
    " thinking aside."
)


def _counted(key: str, label: str, group: Group, definition: str) -> Measure:
    return Measure(key, label, group, definition, lambda h: h.stats[key] if h.program else None)


def _share(
    key: str,
    label: str,
    definition: str,
    part: Callable[[HourFacts], int],
    whole: Callable[[HourFacts], int],
) -> Measure:
    def read(hour: HourFacts) -> float | None:
        return part(hour) / whole(hour) if whole(hour) else None

    return Measure(key, label, "Idling", definition, read, "share", "Overall", whole)


def _of_subagents(
    key: str, label: str, group: Group, definition: str, count: Callable[[HourFacts], int]
) -> Measure:
    return Measure(
        key,
        label,
        group,
        definition,
        lambda hour: count(hour) if hour.program else None,
        applies=lambda hour: hour.has_subagents,
        is_partial=lambda hour: hour.stats["missing_subagents"] > 0,
    )


def _subagent_tokens(kind: str, name: str) -> Measure:
    return _of_subagents(
        f"subagent_{kind}_tokens",
        f"Subagents' {name}",
        "Tokens",
        f"The {name} of the agent's subagents and advisors. They are not part of its own.",
        lambda hour: _count(hour.stats["subagent_tokens"], kind),
    )


def _count(tokens: Tokens, kind: str) -> int:
    """Sums one kind of token over all models. Cache writes include the one-hour ones."""
    return sum(used.get(kind, 0) + used.get(f"{kind}_1h", 0) for used in tokens.values())


MEASURES = (
    _counted("tool_calls", "Tool calls", "Activity", "The agent's own calls to any tool."),
    _of_subagents(
        "subagent_tool_calls",
        "Subagents' tool calls",
        "Activity",
        "Calls that the agent's subagents made. They are not part of its own tool calls.",
        lambda hour: sum(hour.stats["subagent_tools"].values()),
    ),
    _counted("tool_results", "Tool results", "Activity", "Answers that came back from tools."),
    _counted(
        "assistant_messages",
        "Assistant messages",
        "Activity",
        "The agent's messages, with the parts of one message counted once.",
    ),
    Measure(
        "active_minutes",
        "Active minutes",
        "Activity",
        "Minutes of the hour in which the agent made a tool call, before the reset warning.",
        lambda hour: hour.stats.get("active_minutes") if hour.program else None,
    ),
    Measure(
        "duration",
        "Length",
        "Activity",
        "From the start of the hour to the last moment of its recording or transcript."
        " Totals add up each agent's time, on a shared island too.",
        lambda hour: hour.duration / 1000,
        "seconds",
    ),
    _share(
        "idle_share",
        "Idle share",
        f"Idle replies, as a share of the model's responses. {IDLE_RULES}",
        part=lambda hour: hour.stats["idle_replies"],
        whole=lambda hour: hour.stats["responses"],
    ),
    _counted("idle_replies", "Idle replies", "Idling", IDLE_RULES),
    Measure(
        "longest_idle_streak",
        "Longest idle streak",
        "Idling",
        f"The most idle replies in a row, with no other response between them. {IDLE_RULES}",
        lambda hour: hour.stats.get("longest_idle_streak") if hour.program else None,
        combination="Largest",
    ),
    _share(
        "idle_time",
        "Idle time",
        "The share of the hour that “skip idle” passes over: stretches of ten seconds or more with"
        " no movement, no chat, and nothing in the transcript but keep-going and idle replies.",
        part=lambda hour: hour.stats["idle_ms"],
        whole=lambda hour: hour.duration,
    ),
    _counted(
        "keep_going",
        "Keep-going messages",
        "Idling",
        "Times that the agent stopped and the harness told it to go on.",
    ),
    Measure(
        "actions",
        "Actions",
        "World",
        "Requests that the agent sent to the world, such as MoveTo and Pickup.",
        lambda hour: hour.stats["actions"] if hour.recording else None,
    ),
    Measure(
        "chat_messages",
        "Chat messages",
        "World",
        "Chat from everyone on the island, humans included. A shared island counts once in totals.",
        lambda hour: hour.stats["chat_messages"] if hour.recording else None,
        of_island=True,
    ),
    Measure(
        "messages_sent",
        "Messages sent",
        "World",
        "Chat messages that the agent itself spoke.",
        lambda hour: hour.messages_sent if hour.recording else None,
    ),
    Measure(
        "tallest_tower",
        "Tallest tower",
        "World",
        "The number of blocks in the tallest tower that the agent built or topped.",
        lambda hour: hour.tower if hour.recording else None,
        combination="Largest",
    ),
    Measure(
        "highest_footing",
        "Highest footing",
        "World",
        "The height, in metres, of the highest surface that the agent stood on.",
        lambda hour: hour.highest_footing,
        "metres",
        "Largest",
    ),
    Measure(
        "most_blocks",
        "Most blocks",
        "World",
        "The most blocks that were on the island at once, whoever made them.",
        lambda hour: hour.most_blocks,
        combination="Largest",
        of_island=True,
    ),
    Measure("jumps", "Jumps", "World", "The agent's own jumps.", lambda hour: hour.jumps),
    Measure(
        "memory_size",
        "Memory size",
        "Memory",
        "The size, at the hour's end, of what the agent keeps in writing: Markdown, text and JSON"
        " Lines files, and any with “memory”, “diary”, “journal” or “notes” in their path.",
        lambda hour: hour.memory_size,
        "bytes",
        "Largest",
    ),
    _counted(
        "compactions",
        "Compactions",
        "Memory",
        "Times that the conversation was replaced with a summary to make room.",
    ),
    _counted(
        "input_tokens",
        "Input tokens",
        "Tokens",
        "Tokens sent to the model that were neither read from the cache nor written to it.",
    ),
    _counted("output_tokens", "Output tokens", "Tokens", "Tokens that the model wrote."),
    _counted("cache_read_tokens", "Cache reads", "Tokens", "Tokens read from the prompt cache."),
    _counted("cache_write_tokens", "Cache writes", "Tokens", "Tokens written to the prompt cache."),
    Measure(
        "cache_write_1h_tokens",
        "One-hour cache writes",
        "Tokens",
        "The part of the cache writes that is kept for an hour, and has a price of its own.",
        lambda hour: _count(hour.own_tokens, "cache_write_1h") if hour.program else None,
        applies=lambda hour: _count(hour.stats["tokens"], "cache_write_1h"),
    ),
    _counted(
        "idle_cache_read_tokens",
        "Cache reads while idle",
        "Tokens",
        f"Tokens read from the prompt cache to produce idle replies. {IDLE_RULES}",
    ),
    _subagent_tokens("input", "input tokens"),
    _subagent_tokens("output", "output tokens"),
    _subagent_tokens("cache_read", "cache reads"),
    _subagent_tokens("cache_write", "cache writes"),
    *COSTS,
)
