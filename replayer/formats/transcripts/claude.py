"""Claude Code: a row for each block of a message, with the message's usage repeated on each."""

from contextlib import suppress
from typing import Any

from msgspec import Struct

from replayer.formats.errors import FormatError
from replayer.formats.transcripts.claude_branches import Branches
from replayer.formats.transcripts.claude_tools import Edits, server_result
from replayer.formats.transcripts.content import Content, TokenCount, read_content
from replayer.formats.transcripts.conversation import IDLE_CHARACTERS, Conversation
from replayer.formats.transcripts.harness import KEEP_GOING, STOP_HOOK, SUBAGENT_PROMPT
from replayer.formats.transcripts.ignored_rows import (
    CLAUDE_ATTACHMENTS,
    CLAUDE_NOTICES,
    CLAUDE_ROWS,
)
from replayer.formats.transcripts.model import Entry, Response, Transcript, Usage
from replayer.formats.transcripts.reader import Reader
from replayer.formats.transcripts.rows import Row, convert, epoch_ms
from replayer.formats.transcripts.subagents import nest

_NO_MODEL = "<synthetic>"


class _CacheWrites(Struct):
    ephemeral_1h_input_tokens: TokenCount | None = None


class _Tokens(Struct):
    input_tokens: TokenCount | None = None
    output_tokens: TokenCount | None = None
    cache_read_input_tokens: TokenCount | None = None
    cache_creation_input_tokens: TokenCount | None = None
    cache_creation: _CacheWrites | None = None

    def counted(self) -> Usage:
        written = self.cache_creation_input_tokens or 0
        for_an_hour = (self.cache_creation and self.cache_creation.ephemeral_1h_input_tokens) or 0
        return Usage(
            self.input_tokens or 0,
            self.output_tokens or 0,
            self.cache_read_input_tokens or 0,
            written,
            min(written, for_an_hour),
        )


class _Iteration(_Tokens):
    type: str = ""
    model: str | None = None


class _Usage(_Tokens):
    iterations: list[_Iteration] | None = None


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
    message: _Message
    uuid: str = ""
    cwd: str = ""
    version: str = ""
    session_id: str = ""
    agent_id: str | None = None
    origin: Any = None
    is_sidechain: bool = False
    is_meta: bool = False
    is_compact_summary: bool = False
    is_api_error_message: bool = False
    tool_use_result: Any = None


class ClaudeReader(Reader):
    program, title = "claude", "Claude Code"

    def __init__(self, conversation: Conversation, is_subagent: bool | None = None) -> None:
        """Pass `is_subagent` for one inside its parent's file. Otherwise the first turn tells."""
        super().__init__(conversation)
        self._is_subagent = is_subagent
        self._seen: set[str] = set()
        self._response_of: dict[str, int] = {}
        self._characters: dict[int, int] = {}
        self._early_results: dict[str, tuple[Entry, Any]] = {}
        self._compaction: Entry | None = None  # A boundary that is waiting for its summary.
        self._edits = Edits()
        self._branches = Branches()
        self._subagents: dict[str, ClaudeReader] = {}
        self._subagent_of_row: dict[str, str] = {}
        self._latest_subagent = "sidechain"

    @staticmethod
    def recognises(row: Row) -> bool:
        return row.get("type") in ("user", "assistant") and "message" in row and "uuid" in row

    def read(self, row: Row) -> None:
        conversation, at = self._conversation, epoch_ms(row.get("timestamp"))
        conversation.advance(at)
        if self._is_subagent is False and row.get("isSidechain") is True:
            self._subagent(self._inline_name(row)).read(row)
            return
        if (role := row.get("type")) in ("user", "assistant"):
            turn = convert(row, _Turn)
            if not self._is_new(uuid := turn.uuid):
                return
            start = conversation.lineage.rows[uuid, at or 0] = conversation.point
            if self._read_turn(role, turn):
                self._branches.begin_turn(row, start.entries)
        else:
            uuid = str(row.get("uuid") or "")
            # Hooks' rows may share an id, yet differ.
            detail = row.get("attachment") or row.get("subtype") or row.get("data")
            if not self._is_new(uuid and f"{uuid} {detail}"):
                return
            self._read_other(row)
        if uuid:
            self._branches.add(uuid, row)
        if "forkedFrom" in row:
            conversation.copied = conversation.point

    def finish(self, warnings: list[str]) -> Transcript:
        self._branches.mark_rewound(self._conversation.entries)
        subagents = {}
        for name, reader in self._subagents.items():
            reader._conversation.folder = self._conversation.folder
            with suppress(FormatError):  # None of its rows could be read, and a warning says so.
                subagents[name] = reader.finish([])
        return nest(super().finish(warnings), subagents)

    def _is_new(self, key: str) -> bool:
        """Resuming a session writes earlier rows again."""
        repeated = key in self._seen
        self._seen.add(key)
        return not (key and repeated)

    def _subagent(self, name: str) -> "ClaudeReader":
        if name not in self._subagents:
            self._subagents[name] = ClaudeReader(Conversation(self._conversation.unknown), True)
        self._subagents[name]._conversation.advance(self._conversation.point.at)
        return self._subagents[name]

    def _inline_name(self, row: Row) -> str:
        """The subagent that a row belongs to. Older logs name none, so the parent rows tell."""
        uuid, parent = str(row.get("uuid")), row.get("parentUuid", "")
        unnamed = uuid if parent is None else self._latest_subagent
        name = str(row.get("agentId") or self._subagent_of_row.get(str(parent), unnamed))
        self._subagent_of_row[uuid] = self._latest_subagent = name
        return name

    def _read_other(self, row: Row) -> None:
        conversation = self._conversation
        match str(row.get("type")), row:
            case "system", _:
                self._read_system(row)
            case _, {"attachment": dict(attachment)}:
                self._read_attachment(attachment)
            case "progress", {"data": {"message": {"message": dict()} as logged} as data}:
                call_id = str(row.get("parentToolUseID"))
                name = str(data.get("agentId") or call_id)
                conversation.start_subagent(call_id, name)
                self._subagent(name).read(logged)
            case kind, _ if kind not in CLAUDE_ROWS:
                conversation.unknown.add(row, kind)

    def _read_system(self, row: Row) -> None:
        conversation = self._conversation
        match str(row.get("subtype")), row.get("content"):
            case "compact_boundary", _:
                self._compaction = conversation.add("compaction", "")
            case "api_error", _:
                conversation.add("error", _retry_notice(row), "API error")
            case "local_command", str(text):
                conversation.add_user_message(Content(text), "Local command")
            case subtype, _ if subtype not in CLAUDE_NOTICES:
                conversation.unknown.add(row, "system", subtype)
            case _, str(text):
                conversation.add_user_message(Content(text), "Notice")

    def _read_attachment(self, attachment: Row) -> None:
        conversation = self._conversation
        match str(attachment.get("type")), attachment:
            case "queued_command", {"prompt": prompt}:
                typed = attachment.get("commandMode", "prompt") == "prompt"
                typed &= not attachment.get("isMeta") and _is_human(attachment.get("origin"))
                conversation.add_user_message(read_content(prompt), "" if typed else "Notification")
            case "hook_blocking_error", {"hookName": "Stop" | "SubagentStop"}:
                pass  # A `user` row repeats it.
            case "hook_blocking_error", {"blockingError": {"blockingError": str(text)}}:
                conversation.add_user_message(Content(text), "Hook")
            case "hook_additional_context" | "hook_system_message", {"content": content}:
                lines = content if isinstance(content, list) else [content]
                conversation.add_user_message(Content("\n".join(map(str, lines))), "Hook")
            case kind, _ if kind not in CLAUDE_ATTACHMENTS:
                conversation.unknown.add(attachment, "attachment", kind)

    def _read_turn(self, role: str, turn: _Turn) -> bool:
        if self._is_subagent is None:
            self._read_session(turn)
        content = turn.message.content
        blocks = [{"type": "text", "text": content}] if isinstance(content, str) else content
        if role == "assistant":
            self._read_assistant(turn, blocks)
            return False
        said = []
        for block in blocks:
            if block.get("type") == "tool_result":
                self._read_result(convert(block, _Block), turn.tool_use_result)
            else:
                said.append(block)
        if said:
            self._read_prompt(turn, said)
        return len(said) == len(blocks) and not (turn.is_meta or turn.is_compact_summary)

    def _read_session(self, turn: _Turn) -> None:
        conversation = self._conversation
        self._is_subagent = turn.is_sidechain
        conversation.version, conversation.session_id = turn.version, turn.session_id
        conversation.folder = turn.cwd  # Later rows follow the agent's `cd`.
        if turn.is_sidechain:
            conversation.lineage.subagent = turn.agent_id or turn.uuid
            conversation.lineage.parent = turn.session_id

    def _read_result(self, block: _Block, details: Any) -> None:
        content = read_content(block.content)
        entry = self._conversation.add_result(block.tool_use_id, content, bool(block.is_error))
        assert entry.call
        if isinstance(details, dict) and isinstance(name := details.get("agentId"), str):
            self._conversation.start_subagent(block.tool_use_id, name)
        if entry.label:
            self._edits.recover(entry.call, details)
        else:
            self._early_results[block.tool_use_id] = entry, details

    def _read_call(self, block: _Block, response: int) -> None:
        if block.id not in self._early_results:
            self._conversation.add_call(block.id, block.name, block.input, response)
            return
        # A quick tool's result can be logged before the message that called it.
        entry, details = self._early_results.pop(block.id)
        assert entry.call
        entry.call.name, entry.call.input = block.name, block.input
        entry.label, entry.response = block.name, response
        self._edits.recover(entry.call, details)

    def _read_prompt(self, turn: _Turn, blocks: list[Row]) -> None:
        conversation = self._conversation
        content = read_content(blocks)
        if turn.is_compact_summary:
            (self._compaction or conversation.add("compaction", "")).text = content.text
            self._compaction = None
        elif any(str(block.get("text")).startswith(STOP_HOOK) for block in blocks):
            reason = content.text.removeprefix(f"{STOP_HOOK}:").strip()
            conversation.add("keep_going", reason, STOP_HOOK)
        elif turn.is_meta or content.text.strip() == KEEP_GOING:
            conversation.add_user_message(content, "Context")
        elif self._is_subagent:
            conversation.add_user_message(content, SUBAGENT_PROMPT)
        else:
            conversation.add_user_message(content, "" if _is_human(turn.origin) else "Notification")

    def _read_assistant(self, turn: _Turn, raw_blocks: list[Row]) -> None:
        conversation = self._conversation
        index = self._response_for(turn)
        for raw in raw_blocks:
            block = convert(raw, _Block)
            if block.type == "text" and turn.is_api_error_message:
                conversation.add("error", block.text, "API error", index)
            elif block.type == "text":
                conversation.add_model_text("assistant", block.text, index)
            elif block.type == "thinking":
                conversation.add_model_text("thinking", block.thinking, index)
            elif block.type.endswith("tool_use"):
                self._read_call(block, index)
            elif block.type.endswith("_tool_result"):
                content, failed = server_result(block.content)
                conversation.add_result(block.tool_use_id, content, failed or bool(block.is_error))
            elif block.type == "compaction":
                conversation.add("compaction", read_content(block.content).text)
            else:
                conversation.unknown.add(raw, "assistant", block.type)
            # By the published rule, a reply with any block but text, even an empty thought, is not
            # idle.
            self._characters[index] += len(block.text.strip())
            if block.type != "text" or self._characters[index] > IDLE_CHARACTERS:
                conversation.responses[index].idle = False

    def _response_for(self, turn: _Turn) -> int:
        message = turn.message
        key = message.id or turn.uuid
        model = "" if message.model == _NO_MODEL else message.model or ""
        index = self._count(key, Response(model, idle=True), message.usage)
        self._characters.setdefault(index, 0)
        if message.usage and message.usage.iterations:
            self._count_besides(key, model, message.usage.iterations)
        return index

    def _count_besides(self, key: str, model: str, steps: list[_Iteration]) -> None:
        """Counts the server's own steps, whose tokens the message's usage leaves out."""
        for number, step in enumerate(steps):
            if step.type in ("advisor_message", "compaction"):
                advises = step.type == "advisor_message"
                besides = Response(step.model or model, messages=0, subagent=advises)
                self._count(f"{key} {number}", besides, step)

    def _count(self, key: str, new: Response, tokens: _Tokens | None) -> int:
        """Keeps the fullest copy of a response's usage."""
        if key not in self._response_of:
            self._response_of[key] = self._conversation.add_response(new)
        response = self._conversation.responses[self._response_of[key]]
        if tokens and (tokens.output_tokens or 0) >= response.usage.output:
            response.usage = tokens.counted()
        return self._response_of[key]


def _is_human(origin: Any) -> bool:
    return not isinstance(origin, dict) or origin.get("kind", "human") == "human"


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
