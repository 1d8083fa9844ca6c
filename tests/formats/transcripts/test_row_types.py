"""Nothing that holds a message, a call, an edit or tokens is lost, counted twice or mislabelled."""

import pytest

from fixtures.writers.claude import ClaudeWriter
from fixtures.writers.codex import CodexWriter
from fixtures.writers.kimi import KimiWriter
from fixtures.writers.transcript import Tokens
from replayer.analysis.cost import cost
from replayer.analysis.stats import hour_stats
from replayer.formats.transcripts.model import FileEdit, Usage
from tests.formats.transcripts.rows import (
    START,
    claude,
    claude_call,
    claude_reply,
    claude_result,
    claude_user,
    iso,
    jsonl,
    read,
    read_bytes,
    text,
)
from tests.sessions import WRITERS, RecentCodexWriter, busy_session

WORDS = {"text": "Some words"}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "session.jsonl"


def read_path(path):
    return read_bytes(path.read_bytes())


def calls(transcript):
    return [entry.call for entry in transcript.entries if entry.call]


def codex(kind, **payload):
    return {"timestamp": iso(0), "type": kind, "payload": payload}


def kimi(kind, **fields):
    return {"type": kind, "time": START, **fields}


@pytest.mark.parametrize("writer", WRITERS)
def test_known_rows_give_no_warning(tmp_path, writer):
    assert read_path(busy_session(tmp_path, writer)[0].path).warnings == []


@pytest.mark.parametrize(
    ("writer", "row", "name"),
    [
        (ClaudeWriter, claude("novel", **WORDS), "novel"),
        (ClaudeWriter, claude("system", subtype="novel", **WORDS), "system/novel"),
        (
            ClaudeWriter,
            claude("attachment", attachment={"type": "novel", **WORDS}),
            "attachment/novel",
        ),
        (ClaudeWriter, claude_reply({"type": "novel", **WORDS}), "assistant/novel"),
        (CodexWriter, codex("novel", usage={"output_tokens": 5}), "novel"),
        (CodexWriter, codex("response_item", type="novel", call_id="c"), "response_item/novel"),
        (CodexWriter, codex("event_msg", type="novel", **WORDS), "event_msg/novel"),
        (
            CodexWriter,
            codex("event_msg", type="item_completed", item={"type": "Novel", **WORDS}),
            "item_completed/Novel",
        ),
        (KimiWriter, kimi("novel", **WORDS), "novel"),
        (
            KimiWriter,
            kimi("context.append_loop_event", event={"type": "novel", **WORDS}),
            "context.append_loop_event/novel",
        ),
    ],
)
def test_an_unknown_row_is_named_if_it_has_content(path, writer, row, name):
    with writer(path) as session:
        session.begin(0)
    known = path.read_bytes() + jsonl({"type": "setting", "id": "a1", "enabled": True})
    line = known.count(b"\n") + 1
    assert read_bytes(known + jsonl(row)).warnings == [
        f"Left out content of the unknown type “{name}” on line {line}"
    ]


@pytest.mark.parametrize("writer", WRITERS)
def test_a_rewound_turn_is_marked_and_still_counted(path, writer):
    with writer(path) as session:
        session.user(0, "Build a hut.")
        session.say(1, "Built.")
        session.user(2, "Paint it red.")
        session.shell(3, "paint red")
        session.rewind(4)
        session.user(5, "Paint it blue.")
        session.say(6, "Painted.")
    transcript = read_path(path)
    assert [each.text for each in transcript.entries if each.rewound] == [
        "Paint it red.",
        "paint red",
    ]
    assert sum(bool(response.usage.output) for response in transcript.responses) == 3


@pytest.mark.parametrize("turns", ["1", 1.0])
def test_a_rewind_whose_count_was_rewritten_is_read(turns):
    prompt = {"role": "user", "content": [WORDS]}
    for rows in (
        [
            codex("response_item", type="message", **prompt),
            codex("event_msg", type="thread_rolled_back", num_turns=turns),
        ],
        [kimi("context.append_message", message=prompt), kimi("context.undo", count=turns)],
    ):
        assert [entry.rewound for entry in read(*rows).entries] == [True]


def test_parallel_calls_branch_but_are_not_rewound():
    prompt = claude_user("Look twice.", parentUuid=None)
    first = claude_call("Bash", {}, "c1", parentUuid=prompt["uuid"])
    second = claude_call("Bash", {}, "c2", parentUuid=first["uuid"])
    results = [
        claude_result("a", "c1", parentUuid=first["uuid"]),
        claude_result("b", "c2", parentUuid=second["uuid"]),
    ]
    thanks = claude_user("Thanks.", parentUuid=results[0]["uuid"])
    entries = read(prompt, first, second, *results, thanks).entries
    assert [entry.rewound for entry in entries] == [False] * 4


def test_repeated_history_repeats_no_prompt_error_or_local_command(path):
    with ClaudeWriter(path) as session:
        session.user(0, "Build a hut.")
        session.queued(1, "And a door.")
        session.retry(2)
        session.local_command(3, "/model")
        session.say(4, "Built.")
        session.repeat_history()
    assert [(each.kind, each.rewound) for each in read_path(path).entries] == [
        (kind, False) for kind in ("user", "user", "error", "harness", "assistant")
    ]


def test_a_server_side_tool_is_a_call_and_its_tokens_are_not_the_agents_own(path):
    with ClaudeWriter(path) as session:
        session.advisor(0, "Widen the base.", "big", Tokens(0, 700, 30))
    transcript = read_path(path)
    assert [(call.name, call.result) for call in calls(transcript)] == [
        ("advisor", "Widen the base.")
    ]
    assert [(each.model, each.usage) for each in transcript.responses if each.subagent] == [
        ("big", Usage(700, 30))
    ]


@pytest.mark.parametrize(("lasts_an_hour", "price"), [(False, 5), (True, 8)])
def test_one_hour_cache_writes_are_priced_apart(path, lasts_an_hour, price):
    with ClaudeWriter(path) as session:
        session.cache_lasts_an_hour = lasts_an_hour
        session.say(0, "Resting.")
    transcript = read_path(path)
    written = transcript.responses[0].usage.cache_write
    prices = {session.model: {"cache_write": 5, "cache_write_1h": 8}}
    assert cost(hour_stats(transcript)["tokens"], prices) == written * price / 1e6 > 0


@pytest.mark.parametrize(("between", "original"), [("Read", "x\nz"), ("Bash", None)])
def test_an_original_that_was_not_logged_is_the_file_as_just_read(between, original):
    file = {"filePath": "/workspace/a", "content": "x\nz", "totalLines": 2}
    transcript = read(
        *[claude_call("Read", {}), claude_result("", toolUseResult={"file": file})],
        *[claude_call(between, {}), claude_result("")],
        claude_call("Edit", {"file_path": "/workspace/a", "old_string": "x", "new_string": "y"}),
        claude_result("ok", toolUseResult={"originalFile": None}),
    )
    assert calls(transcript)[-1].edits[0].original == original


def test_a_subagent_that_is_logged_among_its_parents_rows_is_nested():
    transcript = read(
        claude_call("Task", {"prompt": "Survey the beach."}),
        claude_user("Survey the beach.", 1, isSidechain=True, parentUuid=None),
        claude_reply(text("Sand."), "m2", 2, isSidechain=True),
        claude_result("Sand.", at=3),
    )
    start, *nested = transcript.entries
    assert [[entry.subagent] for entry in nested] == [start.call.subagents] * 2
    assert [response.subagent for response in transcript.responses] == [False, True]


def test_codex_searches_and_messages_between_agents_are_entries(path):
    with CodexWriter(path) as session:
        session.web_search(0, "tide tables")
        session.tool_search(1, "paint", "brush")
        session.agent_message(2, "/root/scout", "Mostly sand.")
    *_, web, tools, message = read_path(path).entries
    assert (web.label, web.text) == ("web_search", "tide tables")
    assert (tools.label, tools.text, tools.call.result) == ("tool_search", "paint", "brush")
    assert (message.kind, message.label, message.text) == (
        "harness",
        "Message from /root/scout",
        "Mostly sand.",
    )


def test_an_edit_inside_a_script_belongs_to_that_call(path):
    with RecentCodexWriter(path) as session:
        session.write(0, "a.txt", "climb\n")
    assert [(call.name, call.edits) for call in calls(read_path(path))] == [
        ("exec", [FileEdit("a.txt", "write", "climb\n", creates=True)])
    ]


def test_recent_codex_counts_cache_writes_and_compactions_once(tmp_path):
    usages = []
    for writer in CodexWriter, RecentCodexWriter:
        with writer(tmp_path / "session.jsonl") as session:
            session.shell(0, "ls")
            session.compaction(1, "So far.")
        usages.append([response.usage for response in read_path(session.path).responses])
    (before,), (call, compaction) = usages
    assert call == Usage(0, before.output, before.cache_read, before.input)
    assert min(compaction.input, compaction.output, call.cache_write) > 0


def test_an_early_codex_log_without_envelopes_is_read():
    header = {"id": "s", "timestamp": iso(0), "instructions": None}
    reply = {"type": "message", "role": "assistant", "content": [{"text": "Hello."}]}
    transcript = read(header, {"record_type": "state"}, reply)
    assert [(each.kind, each.text) for each in transcript.entries] == [("assistant", "Hello.")]


@pytest.mark.parametrize(
    ("words", "is_echoed", "kind"),
    [
        ("<recommended_plugins>a</recommended_plugins>\n<b>c</b>", False, "harness"),
        ("<novel_context>a</novel_context>", False, "harness"),
        ("<my_notes>a</my_notes>", True, "user"),
        ("What is <environment_context>?", False, "user"),
    ],
)
def test_context_that_codex_injects_is_not_a_persons(words, is_echoed, kind):
    message = codex("response_item", type="message", role="user", content=[{"text": words}])
    echo = [codex("event_msg", type="user_message", message=words)] * is_echoed
    assert [entry.kind for entry in read(message, *echo).entries] == [kind]


def test_context_around_what_a_person_typed_is_split_off():
    reminder = "<system-reminder>It is noon.</system-reminder>"
    entries = read(claude_user([text(reminder), text("Build a hut."), text(reminder)])).entries
    assert [(each.kind, each.text.strip()) for each in entries] == [
        ("harness", reminder),
        ("user", "Build a hut."),
        ("harness", reminder),
    ]


def test_rows_of_hooks_that_share_an_id_are_each_read():
    rows = [
        claude(
            "attachment", uuid="same", attachment={"type": "hook_system_message", "content": words}
        )
        for words in ("First.", "Second.", "First.")
    ]
    assert [each.text for each in read(claude_user("Go."), *rows).entries] == [
        "Go.",
        "First.",
        "Second.",
    ]


def test_rewinding_the_first_prompt_takes_back_everything(path):
    with ClaudeWriter(path) as session:
        session.user(0, "Paint it red.")
        session.say(1, "Painted.")
        session.rewind(2)
        session.user(3, "Paint it blue.")
    assert [entry.rewound for entry in read_path(path).entries] == [True, True, False]
