"""Codex's tool calls: their results, the files they changed and the subagents they started."""

import re
from typing import Any

from msgspec import Struct

from replayer.formats.transcripts.content import Content, read_content
from replayer.formats.transcripts.conversation import Conversation
from replayer.formats.transcripts.model import ToolCall
from replayer.formats.transcripts.patches import Change, edits_from_changes, edits_from_patch
from replayer.formats.transcripts.rows import Row, convert, parse_json

CALLS = (
    "function_call",
    "custom_tool_call",
    "local_shell_call",
    "tool_search_call",
    "web_search_call",
    "image_generation_call",
)
RESULTS = "function_call_output", "custom_tool_call_output", "tool_search_output"

_SCRIPT_TOOLS = "exec", "wait", "js_repl"
_FAILURE = re.compile(
    r"(?:(?:Chunk ID|Wall time): .*\n){0,2}(?:Process exited with code|Exit code:) -?[1-9]"
    r"|apply_patch verification failed|patch rejected|\w+ failed(?::| for )|aborted by user"
    r"|Script failed"
)


class _Item(Struct):
    type: str
    call_id: str | None = None
    name: str = ""
    status: str | None = None
    arguments: Any = None
    input: Any = None
    action: Any = None
    output: Any = None
    tools: list[Row] = []
    revised_prompt: str | None = None
    result: str = ""


class _Patch(Struct):
    """A `patch_apply_end` event, or the `FileChange` item that newer versions log instead."""

    call_id: str = ""
    id: str = ""
    success: bool = False
    status: str | None = None
    changes: dict[str, Change] = {}


class Tools:
    def __init__(self, conversation: Conversation) -> None:
        self._conversation = conversation
        self._script: ToolCall | None = None  # The latest call that runs other tools.
        self._script_id = ""
        self._patches: dict[str, bool] = {}  # Whether each succeeded, by the id of its call.

    def read_call(self, row: Row, response: int) -> None:
        conversation, item = self._conversation, convert(row, _Item)
        call_id, name = item.call_id or "", item.name or item.type.removesuffix("_call")
        match item.type:
            case "function_call" | "tool_search_call":
                arguments = parse_json(item.arguments)
            case "custom_tool_call":
                arguments = item.input
            case "image_generation_call":
                arguments = {"prompt": item.revised_prompt}
            case _:
                arguments = item.action
        call = conversation.add_call(call_id, name, arguments, response).call
        self._patches.pop(call_id, None)
        if name in _SCRIPT_TOOLS:
            self._script, self._script_id = call, call_id
        if item.type in ("web_search_call", "image_generation_call"):
            # The server has run it already. A search's results are not logged.
            image = {"type": "image", "source": {"media_type": "image/png", "data": item.result}}
            content = read_content([image] if item.result else "")
            conversation.add_result(call_id, content, item.status == "failed")

    def read_result(self, row: Row) -> None:
        item = convert(row, _Item)
        call_id = item.call_id or ""
        found = "\n".join(str(tool.get("name")) for tool in item.tools)
        content = Content(found) if found else read_content(item.output)
        failed = bool(_FAILURE.match(content.text)) or self._patches.get(call_id) is False
        is_json = content.text.startswith(('{"output"', '{"agent_id"'))
        match parse_json(content.text) if is_json else None:
            case {"output": str(output), "metadata": {"exit_code": int(code)}}:
                content, failed = Content(output), code != 0 or self._patches.get(call_id) is False
            case {"agent_id": str(thread)}:
                self._conversation.start_subagent(call_id, thread)
        call = self._conversation.add_result(call_id, content, failed).call
        assert call
        if call.name == "apply_patch" and not (failed or call.edits) and "Success" in content.text:
            call.edits = edits_from_patch(convert(call.input, str))

    def read_patch(self, row: Row) -> None:
        """A script's patches have ids of their own, and stand even if it then fails."""
        patch = convert(row, _Patch)
        call_id, succeeded = patch.call_id or patch.id, patch.success or patch.status == "completed"
        is_repeat, self._patches[call_id] = call_id in self._patches, succeeded
        if is_repeat or not (succeeded and patch.changes):
            return
        edits = edits_from_changes(patch.changes)
        if call := self._conversation.latest_call(call_id):
            call.edits = edits
        elif self._script and self._script.result is None:
            self._script.edits += edits
        else:  # The script went on after its call had returned.
            self._conversation.add_call(call_id, "apply_patch", ", ".join(patch.changes), None)
            call = self._conversation.add_result(call_id, Content(""), False).call
            assert call
            call.edits = edits

    def start_subagent(self, call_id: str, thread: str) -> None:
        is_direct = self._conversation.latest_call(call_id) is not None
        self._conversation.start_subagent(call_id if is_direct else self._script_id, thread)
