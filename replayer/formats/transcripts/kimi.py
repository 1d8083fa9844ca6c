"""Kimi Code: a step is one model response, logged as events between `step.begin` and `.end`."""

import re
from typing import Annotated, Any

from msgspec import Meta, Struct

from replayer.formats.transcripts.content import Content, TokenCount, read_content
from replayer.formats.transcripts.conversation import Conversation
from replayer.formats.transcripts.harness import BEGIN, KEEP_GOING
from replayer.formats.transcripts.model import (
    FileEdit,
    Program,
    Replacement,
    Response,
    ToolCall,
    Usage,
)
from replayer.formats.transcripts.rows import Row, convert

_EpochMs = Annotated[float, Meta(ge=10**11, lt=10**14)]  # Seconds would pass for 1970.

_ORIGIN_LABELS = {"user": "", "injection": "Reminder", "background_task": "Notification"}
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


class _Message(Struct):
    role: str = "user"
    content: Any = None
    origin: _Origin | None = None


class _Part(Struct):
    text: str = ""
    think: str = ""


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
    part: _Part | None = None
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


class KimiReader:
    program: Program = "kimi"

    def __init__(self, conversation: Conversation) -> None:
        self._conversation = conversation
        self._model = ""
        self._steps: dict[str, int] = {}
        self._unbilled: int | None = None  # The step that the next usage record is for.
        self._has_records = False
        self._folder_is_stated = False

    @staticmethod
    def recognises(row: Row) -> bool:
        kind = str(row.get("type"))
        return kind in ("turn.prompt", "config.update") or kind.startswith("context.")

    def read(self, row: Row) -> None:
        times = convert(row, _Times)
        at = times.time or times.created_at
        self._conversation.advance(None if at is None else int(at))
        match row:
            case {"type": "context.append_loop_event", "event": event}:
                self._read_event(convert(event, _Event))
            case {"type": "context.append_message", "message": message}:
                self._read_message(convert(message, _Message))
            case {"type": "usage.record"}:
                self._read_usage(convert(row, _Record))
            case {"type": "context.apply_compaction"}:
                self._conversation.add("compaction", read_content(row.get("summary")).text)
            case {"type": "config.update" | "profile.bind"}:
                self._read_config(row)
            case {"type": "turn.ended", "error": {"message": str(cause)} | str(cause)}:
                self._conversation.add("error", cause, "API error")

    def _read_config(self, row: Row) -> None:
        self._model = convert(row.get("modelAlias") or self._model, str)
        prompt = convert(row.get("systemPrompt") or "", str)
        self._conversation.prompt = self._conversation.prompt or prompt
        if folder := _STATED_FOLDER.search(prompt):
            self._state_folder(folder[1])

    def _state_folder(self, folder: str) -> None:
        if not self._folder_is_stated:
            self._conversation.folder, self._folder_is_stated = folder, True

    def _learn_folder(self, call: _Event) -> None:
        """No row names the working folder, but a command shows where it runs by default.

        Failing that, the island's agents work in a folder named `workspace`.
        """
        match call.args, call.display:
            case dict(arguments), {"cwd": str(folder)} if "cwd" not in arguments:
                self._state_folder(folder)
            case {"path": str(path)}, _ if not self._conversation.folder:
                if workspace := _WORKSPACE.match(path):
                    self._conversation.folder = workspace[0]

    def _read_message(self, message: _Message) -> None:
        conversation = self._conversation
        content = read_content(message.content)
        text = content.text.strip()
        origin = message.origin or _Origin()
        if message.role != "user":
            conversation.hear(content, "Context")
        elif text == KEEP_GOING or origin.name == "stop_hook":
            conversation.add("keep_going", text)
        elif text.endswith(f"\n\n{BEGIN}") and not self._steps:
            conversation.prompt = text.removesuffix(BEGIN).strip()
            conversation.add("harness", conversation.prompt, "Persona prompt")
            conversation.hear(Content(BEGIN))
        elif origin.name == "subagent":
            conversation.hear(content, "Subagent prompt")
        else:
            conversation.hear(content, _ORIGIN_LABELS.get(origin.kind, "Context"))

    def _read_event(self, event: _Event) -> None:
        conversation = self._conversation
        match event.type:
            case "step.begin":
                self._begin_step(event.uuid)
            case "content.part" if event.part:
                conversation.say("thinking", event.part.think, self._step(event.step_uuid))
                conversation.say("assistant", event.part.text, self._step(event.step_uuid))
            case "tool.call":
                step = self._step(event.step_uuid)
                conversation.call(event.tool_call_id, event.name, event.args, step)
                self._learn_folder(event)
            case "tool.result" if event.result:
                content, failed = read_content(event.result.output), bool(event.result.is_error)
                call = conversation.answer(event.tool_call_id, content, failed).call
                if call and call.name in ("Write", "Edit") and not failed:
                    call.edits = [_edit(call)]
            case "step.end" if event.usage and not self._has_records:
                # A copy of the step's usage record, which replaces it if there is one.
                conversation.responses[self._step(event.uuid)].usage = event.usage.counted()

    def _begin_step(self, uuid: str) -> int:
        self._steps[uuid] = self._unbilled = self._conversation.respond(Response(self._model))
        return self._steps[uuid]

    def _step(self, uuid: str) -> int:
        return self._steps[uuid] if uuid in self._steps else self._begin_step(uuid)

    def _read_usage(self, record: _Record) -> None:
        self._has_records = True
        if record.usage_scope == "session" or self._unbilled is None:
            index = self._conversation.respond(Response(messages=0))  # Such as a compaction.
        else:
            index, self._unbilled = self._unbilled, None
        response = self._conversation.responses[index]
        response.usage, response.model = record.usage.counted(), record.model or self._model


def _edit(call: ToolCall) -> FileEdit:
    arguments = convert(call.input, _FileArguments)
    if call.name == "Edit":
        replacement = Replacement(arguments.old_string, arguments.new_string, arguments.replace_all)
        return FileEdit(arguments.path, "replace", replacements=(replacement,))
    appends = arguments.mode == "append"
    return FileEdit(arguments.path, "append" if appends else "write", arguments.content)
