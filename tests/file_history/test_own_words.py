import pytest

from replayer.file_history.own_words import own_words
from replayer.file_history.versions import file_versions
from replayer.formats.transcripts.model import Entry, ToolCall
from replayer.library.models import Hour

OLD = '{"timestamp": "2026-04-23T10:00:00Z", "summary": "Woke up"}\n'
NEW = '{"timestamp": "2026-04-23T11:00:00Z", "summary": "Bowled", "detail": "Ten pins."}\n'
EPISODIC = "EPISODIC_MEMORY.jsonl"


def words_of(path, before, after, entries=(), number=2):
    start = None if before is None else {path: before.encode()}
    versions = file_versions(start, [], {path: after.encode()}, 9000)
    return own_words(Hour(number=number, duration=9000), versions, entries)


def said(words):
    return [(quote["text"], quote["detail"]) for quote in words["quotes"]]


@pytest.mark.parametrize(
    ("path", "added", "expected"),
    [
        (EPISODIC, NEW, [("Bowled", "Ten pins.")]),
        (
            EPISODIC,
            '{"summary": "A "strike", I say", "detail": "Cut o',
            [('A "strike", I say', "Cut o")],
        ),
        (EPISODIC, '{"summary": "\\u5854 \\ud800 \\u0000 tower"}', [("塔 ? tower", "")]),
        (EPISODIC, "Forgot the braces\n[\n", [("Forgot the braces", "")]),
        ("log.jsonl", NEW, [("Bowled", "Ten pins.")]),
        (
            "日記.jsonl",
            '{"時刻": "2026-04-23T11:00:00Z", "要約": "塔を建てた"}',
            [("塔を建てた", "")],
        ),
        (
            "DIARY.md",
            "## Hour 2\n\nI **bowled**\nall day.\n\nThen slept.",
            [("I bowled all day.", ""), ("Then slept.", "")],
        ),
        (
            "Tagebuch.md",
            "- Turm gebaut\r\n- Gekegelt\r\n---\r\n",
            [("Turm gebaut", ""), ("Gekegelt", "")],
        ),
        (
            "memory/2026-04-23.md",
            "## ボウリングの日\n- 十本。\n- 全部。",
            [("ボウリングの日", "十本。 全部。")],
        ),
    ],
)
def test_a_diary_is_quoted_for_what_it_gained(path, added, expected):
    assert said(words_of(path, OLD, OLD + added)) == expected


@pytest.mark.parametrize("path", ["SEMANTIC_MEMORY.md", "diary.py", "poses.jsonl"])
def test_other_files_are_not_diaries(path):
    assert words_of(path, "", "The sea is not solid.\n") is None


def test_a_quote_leads_to_the_call_that_wrote_it_or_else_to_its_line():
    call = ToolCall("Bash", {"command": f"cat >> {EPISODIC} <<'EOF'\n{NEW}EOF"}, ended_at=4000)
    entries = [Entry("assistant", 0, "Hello"), Entry("tool", 3000, "cat", call=call)]
    for start in OLD, None:
        [quote] = words_of(EPISODIC, start, OLD + NEW, entries)["quotes"]
        assert (quote["text"], quote["entry"], quote["t"]) == ("Bowled", 1, 4)
    [quote] = words_of(EPISODIC, OLD, OLD + NEW)["quotes"]
    assert (quote["entry"], quote["path"], quote["line"], quote["t"]) == (None, EPISODIC, 2, 9)


def test_without_the_hour_before_only_a_first_hour_owns_the_whole_diary():
    assert words_of(EPISODIC, None, OLD + NEW, number=7) is None
    assert len(words_of(EPISODIC, None, OLD + NEW, number=1)["quotes"]) == 2


def test_of_many_entries_the_longest_are_kept_in_order_and_the_rest_counted():
    words = words_of("diary.md", "", "".join(f"- {'a' * n}\n" for n in (5, 1, 900, 2, 3, 4)))
    assert ([len(text) for text, _ in said(words)], words["more"]) == ([5, 401, 3, 4], 2)


def test_without_new_entries_the_agents_own_longest_messages_stand_in():
    entries = [
        Entry("assistant", 1000, "I will build a tower."),
        Entry("assistant", 2000, "A subagent's much longer report.", subagent="scout"),
        Entry("user", 3000, "A person's much longer question."),
        Entry("assistant", 4000, "Resting."),
        *[Entry("assistant", 5000, "It stands twelve blocks high.")] * 2,
    ]
    words = words_of(EPISODIC, OLD, OLD, entries)
    assert (words["source"], [quote["entry"] for quote in words["quotes"]]) == ("messages", [0, 4])
