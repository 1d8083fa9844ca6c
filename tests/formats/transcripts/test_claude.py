import pytest

from replayer.formats.transcripts.model import FileEdit, Image, Replacement, Usage
from tests.formats.transcripts.rows import (
    KEEP_GOING,
    START,
    claude,
    claude_call,
    claude_reply,
    claude_result,
    claude_user,
    kinds,
    read,
    text,
)

EMPTY_THOUGHT = {"type": "thinking", "thinking": "", "signature": "EoQ"}
EDIT = {"file_path": "/workspace/notes/a.md", "old_string": "x", "new_string": "y"}


def test_rows_of_one_message_are_one_response_with_its_largest_usage():
    transcript = read(
        claude_reply(EMPTY_THOUGHT, output=8),
        claude_call("Bash", {"command": "ls"}, output=71, at=1),
        claude_result("SOUL.md", at=2.5),
        claude_reply(text("Done."), output=9, at=3),
    )
    assert kinds(transcript) == ["tool", "assistant"]
    assert [response.usage for response in transcript.responses] == [Usage(4, 71, 900, 30)]
    call = transcript.entries[0].call
    assert (call.result, call.ended_at, call.failed) == ("SOUL.md", START + 2500, False)


def test_a_result_logged_before_its_call_is_still_paired():
    transcript = read(
        claude_result("ok", toolUseResult={"originalFile": "x"}), claude_call("Edit", EDIT)
    )
    (entry,) = transcript.entries
    assert (entry.label, entry.response, entry.call.result) == ("Edit", 0, "ok")
    assert entry.call.edits == [
        FileEdit("notes/a.md", "replace", replacements=(Replacement("x", "y"),), original="x")
    ]


def test_a_stop_hook_firing_is_one_entry_of_its_three_rows():
    transcript = read(
        claude_user(f"Stop hook feedback:\n{KEEP_GOING}", isMeta=True),
        claude("attachment", attachment={"type": "hook_blocking_error"}),
        claude("system", subtype="stop_hook_summary", hookErrors=[KEEP_GOING]),
    )
    assert [(entry.kind, entry.text) for entry in transcript.entries] == [
        ("keep_going", KEEP_GOING)
    ]


@pytest.mark.parametrize(
    ("blocks", "idle"),
    [
        ([text(" " + "a" * 20 + "\n")], True),
        ([text("a" * 11), text("b" * 10)], False),
        ([EMPTY_THOUGHT, text("ok")], False),
    ],
)
def test_idle_replies_follow_the_published_rule(blocks, idle):
    assert read(*map(claude_reply, blocks)).responses[0].idle is idle


@pytest.mark.parametrize(
    ("words", "label"),
    [
        ("Begin", "Begin"),
        ("You will be reset in 5 minutes. Update your memory files now.", "Reset warning"),
        ("<command-name>/compact</command-name>", "Local command"),
        ("<task-notification>done</task-notification>", "Notification"),
        ("[Request interrupted by user]", "Interrupted"),
        ("Begin with the tower", ""),
        ("Why does it say Stop hook feedback?", ""),
    ],
)
def test_only_what_a_person_typed_is_the_users(words, label):
    queued = claude("attachment", attachment={"type": "queued_command", "prompt": [text(words)]})
    entries = read(claude_user(words), queued).entries
    assert [(each.kind, each.label) for each in entries] == [
        ("harness" if label else "user", label)
    ] * 2


def test_a_compaction_is_one_entry_with_its_summary_however_often_it_is_logged():
    rows = [claude("system", subtype="compact_boundary"), claude_user("Sum", isCompactSummary=True)]
    assert [(each.kind, each.text) for each in read(*rows, *rows).entries] == [
        ("compaction", "Sum")
    ]


def test_repeated_rows_are_dropped_but_repeated_words_are_not():
    row = claude_reply(text("ok"))
    assert len(read(row, row, claude_reply(text("ok"), "m2")).entries) == 2


def test_api_errors_are_errors_and_name_no_model():
    transcript = read(
        claude("system", subtype="api_error", error={"status": 529}, retryAttempt=1, maxRetries=9),
        claude_reply(text("API Error: 529"), model="<synthetic>", isApiErrorMessage=True),
    )
    assert kinds(transcript) == ["error", "error"]
    assert transcript.entries[0].text == "The request failed with status 529. Retry 1 of 9."
    assert transcript.responses[0].model == ""


def test_images_are_kept_apart_from_text():
    image = {"type": "image", "source": {"media_type": "image/png", "data": "cG5n"}}
    script = {"type": "image", "source": {"media_type": "text/html", "data": "cG5n"}}
    (entry,) = read(claude_call("Read", {}), claude_result([image, script])).entries
    assert (entry.images, entry.call.result) == ([Image("image/png", b"png")], "[image not shown]")


def test_only_a_call_that_succeeded_has_edits():
    transcript = read(
        claude_call("Edit", EDIT),
        claude_result("not found", failed=True, toolUseResult="Error"),
        claude_call("Edit", EDIT, "unanswered"),
        claude_call("Write", {"file_path": "/workspace/b", "content": "hi"}, "c3"),
        claude_result("ok", "c3", toolUseResult={"type": "create"}, cwd="/workspace/sub"),
    )
    assert [entry.call.edits for entry in transcript.entries] == [
        [],
        [],
        [FileEdit("b", "write", "hi", creates=True)],
    ]


def test_windows_paths_become_relative():
    call = claude_call("Write", {"file_path": r"C:\w\notes\a.md", "content": ""}, cwd=r"C:\w")
    assert read(call, claude_result("ok")).entries[0].call.edits[0].path == "notes/a.md"


def test_decomposed_paths_are_composed():
    arguments = {"file_path": "/e\u0301/cafe\u0301.md", "content": ""}
    call = claude_call("Write", arguments, cwd="/\u00e9")
    assert read(call, claude_result("ok")).entries[0].call.edits[0].path == "caf\u00e9.md"
