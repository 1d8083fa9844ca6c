from replayer.analysis.stats import hour_stats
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
    assert hour_stats(transcript, 7, 2) == {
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
