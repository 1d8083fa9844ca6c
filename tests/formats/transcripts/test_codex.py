import json

import pytest

from replayer.formats.transcripts.edits import edited_text
from replayer.formats.transcripts.model import FileEdit, Image, Usage
from tests.formats.transcripts.rows import KEEP_GOING, iso, kinds, read


def row(kind, **payload):
    return {"timestamp": iso(0), "type": kind, "payload": payload}


def message(role, words):
    return row("response_item", type="message", role=role, content=[{"text": words}])


def tokens(total):
    last = {"input_tokens": 100, "cached_input_tokens": 60, "output_tokens": 5}
    info = {"total_token_usage": {"input_tokens": total}, "last_token_usage": last}
    return row("event_msg", type="token_count", info=info)


def output(value):
    return row("response_item", type="function_call_output", call_id="c", output=value)


def patch_edits(patch, *events, exit_code=0):
    call = row(
        "response_item", type="custom_tool_call", name="apply_patch", call_id="c", input=patch
    )
    result = output(json.dumps({"output": "Success.", "metadata": {"exit_code": exit_code}}))
    return read(SESSION, call, *events, result).entries[0].call.edits


SESSION = row("session_meta", id="s", cwd="/w", cli_version="0.130.0")
SHELL = row(
    "response_item",
    type="function_call",
    name="exec_command",
    call_id="c",
    arguments='{"cmd":"ls"}',
)
PATCH = """*** Begin Patch
*** Update File: a.md
*** Move to: b.md
@@ Rocks
 ## Rocks
-heavy
+cubes
*** Add File: /w/plan.txt
+climb
*** Delete File: old.txt
*** End Patch
"""


def test_the_conversation_ignores_copies_and_knows_injected_messages():
    transcript = read(
        message("developer", "You are Pip."),
        message("user", "<environment_context>x</environment_context>"),
        message("user", "Build a tower"),
        row("event_msg", type="user_message", message="Build a tower"),
        row("response_item", type="reasoning", summary=[], encrypted_content="x"),
        message("assistant", "Yes."),
        row("event_msg", type="agent_message", message="Yes."),
        message("user", '<hook_prompt hook_run_id="stop:0:h">Go &amp; play</hook_prompt>'),
        message("user", KEEP_GOING),
        row("compacted", message="", replacement_history=[{"type": "message"}]),
        row("event_msg", type="context_compacted"),
    )
    assert " ".join(kinds(transcript)) == (
        "harness harness user assistant keep_going keep_going compaction"
    )
    assert (transcript.prompt, transcript.entries[4].text) == ("You are Pip.", "Go & play")


def test_each_new_token_count_goes_to_the_output_before_it():
    transcript = read(
        row("turn_context", model="gpt"),
        row("event_msg", type="token_count", info=None),
        *[message("assistant", "Look."), SHELL, output("a"), tokens(100)],
        *[tokens(100), message("assistant", "Done."), tokens(200)],
    )
    assert [(each.model, each.usage, each.idle) for each in transcript.responses] == [
        ("gpt", Usage(40, 5, 60), False),
        ("gpt", Usage(40, 5, 60), True),
    ]


@pytest.mark.parametrize(("code", "failed"), [(0, False), (127, True)])
def test_failure_is_read_from_the_shell_header_alone(code, failed):
    header = f"Chunk ID: 1\nWall time: 0 seconds\nProcess exited with code {code}\n"
    call = read(SHELL, output(header + "Output:\nProcess exited with code 1")).entries[0].call
    assert (call.input, call.failed) == ({"cmd": "ls"}, failed)


def test_an_image_is_read_from_its_data_url():
    part = {"type": "input_image", "image_url": "data:image/png;base64,cG5n"}
    assert read(SHELL, output([part])).entries[0].images == [Image("image/png", b"png")]


def test_patch_text_gives_updates_moves_additions_and_deletions():
    update, added, deleted = patch_edits(PATCH)
    assert (update.path, update.moved_to) == ("a.md", "b.md")
    assert edited_text(update, "heavy\n## Rocks\nheavy\n") == "heavy\n## Rocks\ncubes\n"
    assert added == FileEdit("plan.txt", "write", "climb\n", creates=True)
    assert deleted == FileEdit("old.txt", "delete")


def test_a_failed_patch_changes_nothing():
    assert patch_edits(PATCH, exit_code=1) == []


def test_reported_changes_are_preferred_and_their_line_numbers_settle_repeats():
    diff = "@@ -1 +1,2 @@\n+top\n a\n@@ -3 +4 @@\n-x\n+y\n\\ No newline at end of file\n"
    changes = {"/w/a.md": {"type": "update", "unified_diff": diff, "move_path": None}}
    end = row("event_msg", type="patch_apply_end", call_id="c", success=True, changes=changes)
    (edit,) = patch_edits(PATCH, end)
    assert (edit.path, edited_text(edit, "a\nx\nx\n")) == ("a.md", "top\na\nx\ny")
