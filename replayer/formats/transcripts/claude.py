"""Claude Code: a row for each block of a message, with the message's usage repeated on each."""

from typing import Any

from msgspec import Struct

from replayer.formats.transcripts.content import Content, TokenCount, read_content
from replayer.formats.transcripts.conversation import IDLE_CHARACTERS, Conversation
from replayer.formats.transcripts.harness import KEEP_GOING
from replayer.formats.transcripts.model import (
    Entry,
    FileEdit,
    Program,
    Replacement,
    Response,
    ToolCall,
    Usage,
)
from replayer.formats.transcripts.rows import Row, convert, epoch_ms

_STOP_HOOK = "Stop hook feedback"
_NO_MODEL = "<synthetic>"


class _Usage(Struct):
    input_tokens: TokenCount | None = None
    output_tokens: TokenCount | None = None
    cache_read_input_tokens: TokenCount | None = None
    cache_creation_input_tokens: TokenCount | None = None


class _Block(Struct):
    type: str = ""
    text: str = ""
    thinking: str = ""
    id: str = ""
    name: str = ""
    input: Any = None
    tool_use_id: str = ""
    content: Any = None
    is_error: bool | None = None


class _Message(Struct):
    content: str | list[dict[str, Any]] = ""
    id: str | None = None
    model: str | None = None
    usage: _Usage | None = None


class _Turn(Struct, rename="camel"):
    """A `user` or `assistant` row."""

    message: _Message
    uuid: str = ""
    cwd: str = ""
    version: str = ""
    session_id: str = ""
    is_sidechain: bool = False
    is_meta: bool = False
    is_compact_summary: bool = False
    is_api_error_message: bool = False
    tool_use_result: Any = None


class _Replacement(Struct):
    old_string: str = ""
    new_string: str = ""
    replace_all: bool = False


class _FileArguments(_Replacement):
    file_path: str = ""
    content: str = ""
    edits: list[_Replacement] = []


class _FileDetails(Struct, rename="camel"):
    type: str = ""
    original_file: str | None = None


class ClaudeReader:
    program: Program = "claude"

    def __init__(self, conversation: Conversation) -> None:
        self._conversation = conversation
        self._is_subagent_file: bool | None = None
        self._seen: set[str] = set()
        self._response_of: dict[str, int] = {}
        self._characters: dict[int, int] = {}
        self._early_results: dict[str, tuple[Entry, Any]] = {}
        self._compaction: Entry | None = None  # A boundary that is waiting for its summary.

    @staticmethod
    def recognises(row: Row) -> bool:
        return row.get("type") in ("user", "assistant") and "message" in row and "uuid" in row

    def read(self, row: Row) -> None:
        self._conversation.advance(epoch_ms(row.get("timestamp")))
        match row:
            case {"type": "user" | "assistant" as role}:
                self._read_turn(role, convert(row, _Turn))
            case {"isSidechain": True} if self._is_subagent_file is False:
                pass
            case {"type": "system", "subtype": "compact_boundary"}:
                if self._is_new(convert(row.get("uuid", ""), str)):
                    self._compaction = self._conversation.add("compaction", "")
            case {"type": "system", "subtype": "api_error"}:
                self._conversation.add("error", _retry_notice(row), "API error")
            case {"type": "system", "subtype": "local_command", "content": str(text)}:
                self._conversation.hear(Content(text), "Local command")
            case {"attachment": {"type": "queued_command", "prompt": prompt} as queued}:
                typed = queued.get("commandMode", "prompt") == "prompt" and not queued.get("isMeta")
                self._conversation.hear(read_content(prompt), "" if typed else "Notification")

    def _is_new(self, uuid: str) -> bool:
        """Resuming a session writes earlier rows again."""
        repeated = bool(uuid) and uuid in self._seen
        self._seen.add(uuid)
        return not repeated

    def _read_turn(self, role: str, turn: _Turn) -> None:
        if not self._is_new(turn.uuid):
            return
        if self._is_subagent_file is None:
            self._is_subagent_file = turn.is_sidechain
            self._conversation.version = turn.version
            self._conversation.session_id = turn.session_id
            self._conversation.folder = turn.cwd  # Later rows follow the agent's `cd`.
        content = turn.message.content
        blocks = [{"type": "text", "text": content}] if isinstance(content, str) else content
        if role == "user":
            self._read_user(turn, blocks)
        else:
            self._read_assistant(turn, [convert(block, _Block) for block in blocks])

    def _is_inline_subagent(self, turn: _Turn) -> bool:
        return turn.is_sidechain and not self._is_subagent_file

    def _read_user(self, turn: _Turn, blocks: list[Row]) -> None:
        said = []
        for block in blocks:
            if block.get("type") == "tool_result":
                self._read_result(convert(block, _Block), turn.tool_use_result)
            else:
                said.append(block)
        if said:
            self._read_prompt(turn, said)

    def _read_result(self, block: _Block, details: Any) -> None:
        content = read_content(block.content)
        entry = self._conversation.answer(block.tool_use_id, content, bool(block.is_error))
        if entry.label:
            _recover_edit(entry, details)
        else:
            self._early_results[block.tool_use_id] = entry, details

    def _read_call(self, block: _Block, response: int) -> None:
        if block.id not in self._early_results:
            self._conversation.call(block.id, block.name, block.input, response)
            return
        # A quick tool's result can be logged before the message that called it.
        entry, details = self._early_results.pop(block.id)
        assert entry.call
        entry.call.name, entry.call.input = block.name, block.input
        entry.label, entry.response = block.name, response
        _recover_edit(entry, details)

    def _read_prompt(self, turn: _Turn, blocks: list[Row]) -> None:
        conversation = self._conversation
        content = read_content(blocks)
        if self._is_inline_subagent(turn):
            conversation.hear(content, "Subagent prompt")
        elif turn.is_compact_summary:
            (self._compaction or conversation.add("compaction", "")).text = content.text
            self._compaction = None
        elif any(str(block.get("text")).startswith(_STOP_HOOK) for block in blocks):
            conversation.add("keep_going", content.text.removeprefix(f"{_STOP_HOOK}:").strip())
        elif turn.is_meta or content.text.strip() == KEEP_GOING:
            conversation.hear(content, "Context")
        else:
            conversation.hear(content, "Subagent prompt" if turn.is_sidechain else "")

    def _read_assistant(self, turn: _Turn, blocks: list[_Block]) -> None:
        conversation = self._conversation
        index = self._response_for(turn)
        for block in blocks:
            if block.type == "text" and turn.is_api_error_message:
                conversation.add("error", block.text, "API error", index)
            elif block.type == "text":
                conversation.say("assistant", block.text, index)
            elif block.type == "thinking":
                conversation.say("thinking", block.thinking, index)
            elif block.type == "tool_use":
                self._read_call(block, index)
            # The published rule: any block but text, even an empty thought, is not idle.
            self._characters[index] += len(block.text.strip())
            if block.type != "text" or self._characters[index] > IDLE_CHARACTERS:
                conversation.responses[index].idle = False

    def _response_for(self, turn: _Turn) -> int:
        """Finds or starts the row's response, and keeps the fullest copy of its usage."""
        message = turn.message
        key = message.id or turn.uuid
        if key not in self._response_of:
            model = "" if message.model == _NO_MODEL else message.model or ""
            response = Response(model, idle=True, subagent=self._is_inline_subagent(turn))
            self._response_of[key] = self._conversation.respond(response)
            self._characters[self._response_of[key]] = 0
        index = self._response_of[key]
        response = self._conversation.responses[index]
        if (usage := message.usage) and (usage.output_tokens or 0) >= response.usage.output:
            response.usage = Usage(
                usage.input_tokens or 0,
                usage.output_tokens or 0,
                usage.cache_read_input_tokens or 0,
                usage.cache_creation_input_tokens or 0,
            )
        return index


def _recover_edit(entry: Entry, details: Any) -> None:
    call = entry.call
    if call and call.name in ("Write", "Edit", "MultiEdit") and not call.failed:
        logged = details if isinstance(details, dict) else {}
        call.edits = [_edit(call, convert(logged, _FileDetails))]


def _edit(call: ToolCall, details: _FileDetails) -> FileEdit:
    arguments = convert(call.input, _FileArguments)
    path = arguments.file_path
    original = details.original_file
    if call.name == "Write":
        creates = details.type == "create"
        return FileEdit(path, "write", arguments.content, original=original, creates=creates)
    if not arguments.edits and not arguments.old_string:
        return FileEdit(path, "write", arguments.new_string, creates=True)
    replacements = tuple(
        Replacement(each.old_string, each.new_string, each.replace_all)
        for each in arguments.edits or [arguments]
    )
    # An empty original cannot have held the replaced text: it was left out of the log.
    return FileEdit(path, "replace", replacements=replacements, original=original or None)


def _retry_notice(row: Row) -> str:
    match row.get("error"):
        case {"status": int(status)}:
            notice = f"The request failed with status {status}."
        case _:
            notice = "The request failed."
    match row:
        case {"retryAttempt": int(attempt), "maxRetries": int(limit)}:
            return f"{notice} Retry {attempt} of {limit}."
    return notice
