import pytest

from replayer.formats.errors import FormatError
from replayer.formats.transcripts.model import FileEdit, Replacement
from tests.formats.transcripts.rows import KEEP_GOING, START, kinds, read, text


def row(kind, **fields):
    return {"type": kind, "time": START, **fields}


def event(kind, **fields):
    return row("context.append_loop_event", event={"type": kind, "stepUuid": "s", **fields})


def message(words, origin="user"):
    content = {"role": "user", "content": [text(words)], "origin": {"kind": origin}}
    return row("context.append_message", message=content)


def record(output, scope="turn"):
    return row("usage.record", model="k2", usage={"output": output}, usageScope=scope)


def tool(name, arguments, output="ok", **fields):
    return [
        event("tool.call", toolCallId="0", name=name, args=arguments, **fields),
        event("tool.result", toolCallId="0", result={"output": output}),
    ]


BEGIN = event("step.begin", uuid="s")
END = event("step.end", uuid="s", usage={"output": 30})


def test_the_persona_and_other_harness_messages_are_not_the_users():
    persona = f"You are Pip. {KEEP_GOING}"
    transcript = read(
        row("turn.prompt", input=[text(f"{persona}\n\nBegin")]),
        message(f"{persona}\n\nBegin"),
        message(KEEP_GOING),
        message("Task done", "background_task"),
        message("Hello"),
        row("context.apply_compaction", summary="So far"),
    )
    assert " ".join(kinds(transcript)) == "harness harness keep_going harness user compaction"
    assert transcript.prompt == persona


@pytest.mark.parametrize(
    ("rows", "outputs"),
    [
        ([BEGIN, END, record(30)], [30]),
        ([BEGIN, record(30), END], [30]),
        ([BEGIN, END], [30]),
        ([BEGIN, BEGIN, END, record(30), record(7, "session")], [0, 30, 7]),
    ],
)
def test_usage_is_counted_once_wherever_its_record_stands(rows, outputs):
    assert [response.usage.output for response in read(*rows).responses] == outputs


@pytest.mark.parametrize(("words", "idle"), [("Resting.", True), (" ", False), ("a" * 21, False)])
def test_a_short_reply_is_idle_despite_thinking(words, idle):
    thought = event("content.part", part={"type": "think", "think": "Nothing is left to do here."})
    assert read(BEGIN, thought, event("content.part", part=text(words))).responses[0].idle is idle


def test_a_reused_call_id_pairs_with_the_latest_unanswered_call():
    abandoned = tool("Bash", {})[0]
    transcript = read(BEGIN, abandoned, *tool("Bash", {}, "one"), *tool("Bash", {}, "two"))
    assert [entry.call.result for entry in transcript.entries] == [None, "one", "two"]


def test_counts_that_were_rewritten_as_text_or_decimals_are_read():
    assert [each.usage.output for each in read(BEGIN, record("3"), record(4.0)).responses] == [3, 4]


def test_times_in_seconds_are_refused_not_misread():
    with pytest.raises(FormatError, match=r"no row has a readable time.*line 1.*time"):
        read({**BEGIN, "time": START // 1000})


def test_appends_and_edits_are_recovered():
    transcript = read(
        *tool("Write", {"path": "./log", "content": "a", "mode": "append"}),
        *tool("Edit", {"path": "log", "old_string": "a", "new_string": "b", "replace_all": True}),
    )
    assert [entry.call.edits[0] for entry in transcript.entries] == [
        FileEdit("log", "append", "a"),
        FileEdit("log", "replace", replacements=(Replacement("a", "b", True),)),
    ]


@pytest.mark.parametrize(
    ("folder", "clues"),
    [
        ("/p", [row("config.update", systemPrompt="The current working directory is `/p`.")]),
        ("/p", tool("Bash", {"command": "ls"}, display={"cwd": "/p"})),
        ("/runs/pip/workspace", tool("Bash", {"cwd": "/tmp"}, display={"cwd": "/tmp"})),
    ],
)
def test_the_working_folder_is_worked_out(folder, clues):
    transcript = read(*tool("Write", {"path": f"{folder}/notes/a.md", "content": ""}), *clues)
    assert transcript.entries[0].call.edits[0].path == "notes/a.md"
