from replayer.analysis.clock import Clock
from replayer.analysis.stats import API_KEYS, api_stats, hour_stats
from replayer.formats.transcripts.model import Entry, Response, ToolCall, Transcript, Usage
from tests.formats.transcripts.rows import (
    claude_call,
    claude_reply,
    claude_result,
    claude_user,
    read,
    text,
)

SUBAGENT = [
    claude_user("Count the blocks", isSidechain=True),
    claude_call("Bash", {}, "sub", message_id="sub", output=500, isSidechain=True),
    claude_result("12", "sub", isSidechain=True),
]


def test_an_hour_is_counted_without_its_subagents():
    transcript = read(
        claude_result("of a call in an earlier file", "lost"),
        claude_call("Agent", {}, output=70),
        *SUBAGENT,
        claude_result("12"),
        claude_user("Stop hook feedback:\nGo on"),
        claude_reply(text("Resting."), "m2", output=3),
        claude_user("So far", isCompactSummary=True),
    )
    assert api_stats(hour_stats(transcript, 7, 2)) == {
        "assistant_messages": 2,
        "tool_calls": 1,
        "tool_results": 2,
        "keep_going": 1,
        "idle_replies": 1,
        "input_tokens": 8,
        "output_tokens": 73,
        "cache_read_tokens": 1800,
        "cache_write_tokens": 60,
        "idle_cache_read_tokens": 900,
        "compactions": 1,
        "actions": 7,
        "chat_messages": 2,
    }


def test_a_subagents_own_file_counts_as_itself():
    transcript = read(*SUBAGENT)
    stats = hour_stats(transcript, 0, 0)
    assert (stats["tool_calls"], stats["output_tokens"]) == (1, 500)
    assert transcript.entries[0].label == "Subagent prompt"


def test_an_hour_without_a_transcript_still_counts_its_world():
    assert {key: n for key, n in hour_stats(None, 7, 0).items() if n} == {"actions": 7}


def test_subagents_add_to_tools_and_tokens_but_not_to_responses():
    calls = [Entry("tool", 0, "", call=ToolCall(name, {})) for name in ("Bash", "Bash", "Read", "")]
    calls[0].subagent = "scout"
    calls[1].call.subagents = ["scout", "lost"]
    responses = [
        Response("big", Usage(1, 2, 3, 0)),
        Response("big", Usage(10, 0, 0, 0)),
        Response("small", Usage(0, 5, 0, 0), subagent=True),
        Response("unused"),
    ]
    stats = hour_stats(Transcript("claude", 0, calls, responses), idle_spans=[(0, 20), (50, 60)])
    assert {key: stats[key] for key in stats.keys() - API_KEYS} == {
        "idle_ms": 30,
        "active_minutes": 1,
        "longest_idle_streak": 0,
        "responses": 3,
        "tools": {"Bash": 2, "Read": 1},
        "tokens": {"big": {"input": 11, "output": 2, "cache_read": 3}, "small": {"output": 5}},
        "subagent_tools": {"Bash": 1},
        "subagent_tokens": {"small": {"output": 5}},
        "missing_subagents": 1,
    }


def test_cache_writes_that_last_an_hour_are_a_kind_of_their_own():
    responses = [Response("big", Usage(cache_write=10, cache_write_1h=7))]
    tokens = hour_stats(Transcript("claude", 0, [], responses))["tokens"]
    assert tokens == {"big": {"cache_write": 3, "cache_write_1h": 7}}


def test_active_minutes_are_those_with_an_own_call_before_the_reset_warning():
    def call(second, subagent=""):
        return Entry("tool", second * 1000, "", call=ToolCall("Bash", {}), subagent=subagent)

    warning = Entry("harness", 400_000, "", "Reset warning")
    entries = [call(50), call(70), call(89), call(90), call(200, "scout"), warning, call(410)]
    clock = Clock.steady(30_000)
    assert hour_stats(Transcript("claude", 0, entries, []), clock=clock)["active_minutes"] == 2


def test_only_the_agents_own_work_ends_an_idle_streak():
    kinds = {"i": Response(idle=True), "w": Response(), "s": Response(subagent=True)}
    responses = [kinds[letter] for letter in "iiwwwwiisiwi"]
    assert hour_stats(Transcript("claude", 0, [], responses))["longest_idle_streak"] == 3
