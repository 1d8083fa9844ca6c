"""Kimi Code: a step is one model response, logged as events between `step.begin` and `.end`."""

import re
from typing import Annotated, Any

from msgspec import Meta, Struct

from replayer.formats.transcripts.content import Content, TokenCount, read_content
from replayer.formats.transcripts.conversation import Conversation
from replayer.formats.transcripts.harness import BEGIN, KEEP_GOING, STOP_HOOK, SUBAGENT_PROMPT
from replayer.formats.transcripts.ignored_rows import KIMI_ROWS
from replayer.formats.transcripts.model import (
    FileEdit,
    Replacement,
    Response,
    ToolCall,
    Usage,
)
from replayer.formats.transcripts.reader import Reader
from replayer.formats.transcripts.rows import Row, convert, parse_json

_EpochMs = Annotated[float, Meta(ge=10**11, lt=10**14)]  # Seconds would pass for 1970.

_ORIGIN_LABELS = {
    "user": "",
    "injection": "Reminder",
    "background_task": "Notification",
    "task": "Notification",
    "hook_result": "Hook",
    "shell_command": "Local command",
}
_SUBAGENT_ID = re.compile(r'(?:^agent_id: |<subagent [^>]*?agent_id=")([\w-]+)', re.MULTILINE)
_STATED_FOLDER = re.compile(r"current working directory is `([^`\n]+)`")
_WORKSPACE = re.compile(r"/(?:[^/]+/)*?workspace(?=/)")


class _Times(Struct):
    time: _EpochMs | None = None
    created_at: _EpochMs | None = None


class _Usage(Struct, rename="camel"):
    input_other: TokenCount = 0
    output: TokenCount = 0
    input_cache_read: TokenCount = 0
    input_cache_creation: TokenCount = 0

    def counted(self) -> Usage:
        return Usage(
            self.input_other, self.output, self.input_cache_read, self.input_cache_creation
        )


class _Record(Struct, rename="camel"):
    usage: _Usage
    model: str = ""
    usage_scope: str = "turn"


class _Origin(Struct):
    kind: str = "user"
    name: str = ""
    trigger: str = ""


class _Part(Struct):
    text: str = ""
    think: str = ""


class _Call(Struct):
    id: str = ""
    name: str = ""
    arguments: Any = None
    function: "_Call | None" = None  # The first protocol has the name and arguments in here.


class _Message(Struct, rename="camel"):
    role: str = "user"
    content: Any = None
    origin: _Origin | None = None
    tool_calls: list[_Call] = []
    tool_call_id: str = ""
    is_error: bool | None = None
    usage: _Usage | None = None


class _Result(Struct, rename="camel"):
    output: Any = None
    is_error: bool | None = None


class _Event(Struct, rename="camel"):
    type: str = ""
    uuid: str = ""
    step_uuid: str = ""
    tool_call_id: str = ""
    name: str = ""
    args: Any = None
    display: Any = None
    part: Row | None = None
    result: _Result | None = None
    usage: _Usage | None = None


class _FileArguments(Struct):
    path: str
    content: str = ""
    mode: str | None = None
    old_string: str = ""
    new_string: str = ""
    replace_all: bool = False


def is_from_old_cli(row: Row) -> bool:
    """The Python `kimi-cli` opens its log as Kimi Code does, but its rows are another format."""
    match row:
        case {"timestamp": float() | int(), "message": {"type": str(), "payload": _}}:
            return True
    return False


class KimiReader(Reader):
    program, title = "kimi", "Kimi Code"

    def __init__(self, conversation: Conversation) -> None:
        super().__init__(conversation)
        self._model = ""
        self._steps: dict[str, int] = {}
        self._awaiting_usage: int | None = None  # The step that the next usage record is for.
        self._has_records = False
        self._folder_is_stated = False

    @staticmethod
    def recognises(row: Row) -> bool:
        kind = str(row.get("type"))
        return kind in ("turn.prompt", "config.update") or kind.startswith("context.")

    def read(self, row: Row) -> None:
        times = convert(row, _Times)
        at = times.time or times.created_at
        conversation = self._conversation
        conversation.advance(None if at is None else int(at))
        match row:
            case {"type": "context.append_loop_event", "event": event}:
                self._read_event(convert(event, _Event), event)
            case {"type": "context.append_message", "message": message}:
                self._read_message(convert(message, _Message))
            case {"type": "usage.record"}:
                self._read_usage(convert(row, _Record))
            case {"type": "context.apply_compaction"}:
                summary = row.get("summary") or row.get("contextSummary")
                parts = summary.get("content") if isinstance(summary, dict) else summary
                conversation.add("compaction", read_content(parts).text)
            case {"type": "context.undo", "count": turns}:
                conversation.rewind(convert(turns, int))
            case {"type": "context.clear"}:
                conversation.add("harness", "The conversation so far was cleared.", "Notice")
            case {"type": "config.update" | "profile.bind"}:
                self._read_config(row)
            case {"type": "subagent.spawned", "subagentId": str(name)}:
                conversation.start_subagent(str(row.get("parentToolCallId")), name)
            case {"type": "forked"}:
                # The log names no session, and opens as its parent's does.
                conversation.copied, conversation.session_id = (
                    conversation.point,
                    f"fork-{int(at or 0)}",
                )
            case {"type": "turn.ended", "error": {"message": str(cause)} | str(cause)} | {
                "type": "turn.step.retrying",
                "errorMessage": str(cause),
            }:
                conversation.add("error", cause, "API error")
            case _ if str(row.get("type")) not in KIMI_ROWS:
                conversation.unknown.add(row, row.get("type"))

    def _read_config(self, row: Row) -> None:
        self._model = convert(row.get("modelAlias") or self._model, str)
        prompt = convert(row.get("systemPrompt") or "", str)
        self._conversation.prompt = self._conversation.prompt or prompt
        match row:
            case {"cwd": str(folder)} | {"environmentDisclosure": {"cwd": str(folder)}}:
                self._state_folder(folder)
            case _ if stated := _STATED_FOLDER.search(prompt):
                self._state_folder(stated[1])

    def _state_folder(self, folder: str) -> None:
        if not self._folder_is_stated:
            self._conversation.folder, self._folder_is_stated = folder, True

    def _learn_folder(self, call: _Event) -> None:
        """Where no row names the working folder, a command shows where it runs by default.

        Failing that, the island's agents work in a folder named `workspace`.
        """
        match call.args, call.display:
            case dict(arguments), {"cwd": str(folder)} if "cwd" not in arguments:
                self._state_folder(folder)
            case {"path": str(path)}, _ if not self._conversation.folder:
                if workspace := _WORKSPACE.match(path):
                    self._conversation.folder = workspace[0]

    def _read_message(self, message: _Message) -> None:
        if message.role == "assistant" and not message.origin:
            self._read_whole_reply(message)
        elif message.role == "tool":
            self._read_result(message.tool_call_id, _Result(message.content, message.is_error))
        else:
            self._read_prompt(message, message.origin or _Origin())

    def _read_whole_reply(self, message: _Message) -> None:
        self._awaiting_usage = index = self._conversation.add_response(Response(self._model))
        if message.usage and not self._has_records:
            self._conversation.responses[index].usage = message.usage.counted()
        parts = (
            message.content if isinstance(message.content, list) else [{"text": message.content}]
        )
        for part in parts:
            self._read_part(part, index)
        for call in message.tool_calls:
            named = call.function or call
            self._conversation.add_call(call.id, named.name, parse_json(named.arguments), index)

    def _read_prompt(self, message: _Message, origin: _Origin) -> None:
        conversation = self._conversation
        content = read_content(message.content)
        text = content.text.strip()
        if message.role == "user" and (origin.kind == "user" or origin.trigger == "user-slash"):
            conversation.begin_turn()
        if message.role != "user":
            conversation.add_user_message(content, "Context")
        elif origin.name == "stop_hook":
            conversation.add("keep_going", text, STOP_HOOK)
        elif text == KEEP_GOING:
            conversation.add("keep_going", text)
        elif text.endswith(f"\n\n{BEGIN}") and not self._steps:
            conversation.prompt = text.removesuffix(BEGIN).strip()
            conversation.add("harness", conversation.prompt, "Persona prompt")
            conversation.add_user_message(Content(BEGIN))
        elif origin.name == "subagent":
            conversation.add("harness", content.text, SUBAGENT_PROMPT)
        else:
            conversation.add_user_message(content, _ORIGIN_LABELS.get(origin.kind, "Context"))

    def _read_event(self, event: _Event, raw: Row) -> None:
        conversation = self._conversation
        match event.type:
            case "step.begin":
                self._begin_step(event.uuid)
            case "content.part" if event.part:
                self._read_part(event.part, self._step(event.step_uuid))
            case "tool.call":
                step = self._step(event.step_uuid)
                conversation.add_call(event.tool_call_id, event.name, event.args, step)
                self._learn_folder(event)
            case "tool.result" if event.result:
                self._read_result(event.tool_call_id, event.result)
            case "step.end" if event.usage and not self._has_records:
                # A copy of the step's usage record, which replaces it if there is one.
                conversation.responses[self._step(event.uuid)].usage = event.usage.counted()
            case kind if kind != "step.end":
                conversation.unknown.add(raw, "context.append_loop_event", kind)

    def _read_part(self, raw: Any, response: int) -> None:
        part = convert(raw, _Part)
        self._conversation.add_model_text("thinking", part.think, response)
        self._conversation.add_model_text("assistant", part.text, response)
        if "text" not in raw and "think" not in raw:
            self._conversation.add_model_text("assistant", read_content(raw).text, response)

    def _read_result(self, call_id: str, result: _Result) -> None:
        content, failed = read_content(result.output), bool(result.is_error)
        call = self._conversation.add_result(call_id, content, failed).call
        assert call
        if call.name in ("Write", "Edit") and not failed:
            call.edits = [_edit(call)]
        elif call.name in ("Agent", "AgentSwarm"):
            # The summary that follows is the subagent's own text.
            for name in _SUBAGENT_ID.findall(content.text.partition("\n[summary]")[0]):
                self._conversation.start_subagent(call_id, name)

    def _begin_step(self, uuid: str) -> int:
        self._steps[uuid] = self._awaiting_usage = self._conversation.add_response(
            Response(self._model)
        )
        return self._steps[uuid]

    def _step(self, uuid: str) -> int:
        return self._steps[uuid] if uuid in self._steps else self._begin_step(uuid)

    def _read_usage(self, record: _Record) -> None:
        self._has_records = True
        if record.usage_scope == "session" or self._awaiting_usage is None:
            index = self._conversation.add_response(Response(messages=0))  # Such as a compaction.
        else:
            index, self._awaiting_usage = self._awaiting_usage, None
        response = self._conversation.responses[index]
        response.usage, response.model = record.usage.counted(), record.model or self._model


def _edit(call: ToolCall) -> FileEdit:
    arguments = convert(call.input, _FileArguments)
    if call.name == "Edit":
        replacement = Replacement(arguments.old_string, arguments.new_string, arguments.replace_all)
        return FileEdit(arguments.path, "replace", replacements=(replacement,))
    appends = arguments.mode == "append"
    return FileEdit(arguments.path, "append" if appends else "write", arguments.content)
