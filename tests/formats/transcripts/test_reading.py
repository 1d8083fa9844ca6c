import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from replayer.formats.errors import FormatError
from replayer.formats.masking import Masker
from replayer.formats.transcripts import conversation
from tests.formats.transcripts.rows import (
    START,
    claude_call,
    claude_reply,
    claude_result,
    claude_user,
    jsonl,
    read,
    read_bytes,
    text,
)

OLD_KIMI = jsonl(
    {"type": "metadata", "protocol_version": "1.9"},
    {"timestamp": 1.5, "message": {"type": "TurnBegin", "payload": {}}},
)


def texts(transcript):
    return [entry.text for entry in transcript.entries]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf\r\n", "empty"),
        (b"<!DOCTYPE html><title>429</title>", "error page"),
        (b'{"error":"Too many requests"}', "error page"),
        (b"version https://git-lfs.github.com/spec/v1\noid sha256:00\n", "Git LFS"),
        (OLD_KIMI, "older kimi-cli"),
        (b'{"type":"summary"}\n', "no conversation"),
        (jsonl(claude_user("hi")).decode().encode("utf-16"), "not UTF-8"),
        (jsonl(claude_user("hi", timestamp=None)), "no row has a readable time"),
    ],
)
def test_a_file_that_is_no_transcript_is_refused_with_the_cause(data, cause):
    with pytest.raises(FormatError, match=cause):
        read_bytes(data)


def test_damaged_lines_are_skipped_and_named():
    data = jsonl(claude_user("one"), [1], claude_user(7), claude_user("two")) + b'{"type":"us'
    transcript = read_bytes(data)
    assert texts(transcript) == ["one", "two"]
    assert [warning.split(":")[0] for warning in transcript.warnings] == [
        f"Skipped line {line}" for line in (2, 3, 5)
    ]


def test_a_flood_of_bad_lines_is_counted_not_listed():
    warnings = read_bytes(jsonl(claude_user("hi")) + b"x\n" * 1000).warnings
    assert (len(warnings), warnings[-1]) == (21, "Skipped 980 more lines")


def test_a_bom_crlf_line_separators_and_joined_rows_lose_nothing():
    one, two, three = (
        json.dumps(claude_user(words), ensure_ascii=False) for words in ("a\u2028\x85b", "c", "d")
    )
    transcript = read_bytes(f"\ufeff{one}\r\n\r\n{two}{three}".encode())
    assert (texts(transcript), transcript.warnings) == (["a\u2028\x85b", "c", "d"], [])


def test_time_never_goes_back_and_untimed_rows_take_a_neighbours():
    transcript = read(
        claude_user("a", timestamp=None),
        claude_user("b", at=5),
        claude_user("c", at=2),
        claude_user("d", at=9),
    )
    assert transcript.started_at == START + 5000
    assert [entry.at - START for entry in transcript.entries] == [5000, 5000, 5000, 9000]


@pytest.mark.parametrize("days", [-20_000, -365, 1, 365])
def test_a_wrong_date_on_the_first_row_moves_no_other_entry(days):
    transcript = read(*(claude_user("a", at=at) for at in (days * 86_400, 2, 5, 9)))
    assert transcript.started_at == START + 2000
    assert [entry.at - START for entry in transcript.entries] == [2000, 2000, 5000, 9000]


def test_appending_rows_moves_no_entry():
    rows = [
        claude_user("Begin"),
        claude_call("Bash", {"command": "ls"}, at=1),
        claude_result("early", "c2", at=2),
        claude_reply(text("Looking."), at=3),
        claude_call("Read", {"file_path": "a"}, "c2", at=4),
        claude_result("a", at=5),
    ]
    whole = [(entry.kind, entry.at) for entry in read(*rows).entries]
    for length in range(1, len(rows)):
        part = [(entry.kind, entry.at) for entry in read(*rows[:length]).entries]
        assert part == whole[: len(part)]


def test_a_huge_result_is_cut_between_words_and_says_so(monkeypatch):
    monkeypatch.setattr(conversation, "MAX_RESULT_CHARACTERS", 10_000)
    output = " " * 9990 + "sk-" + "a" * 40
    result = read(claude_call("Bash", {}), claude_result(output)).entries[0].call.result
    assert result.strip() == "[Cut: this result has 10,033 characters, and the limit is 10,000.]"


json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=4,
)


def slots(value):
    for key in list(value if isinstance(value, dict) else range(len(value))):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from slots(value[key])


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.data(), json_values)
def test_any_value_in_any_field_costs_at_most_its_own_row(data, value):
    arguments = {"file_path": "a", "old_string": "b", "new_string": "c"}
    rows = [claude_call("Edit", arguments), claude_result([text("ok")], toolUseResult={"type": ""})]
    holder, key = data.draw(st.sampled_from(list(slots(rows))))
    holder[key] = value
    transcript = Masker([]).transcript(read(claude_user("first"), *rows, claude_user("last")))
    assert (texts(transcript)[0], texts(transcript)[-1]) == ("first", "last")
