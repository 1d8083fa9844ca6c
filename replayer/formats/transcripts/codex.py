"""Codex CLI: the conversation is in `response_item` rows, and most `event_msg` rows repeat it."""

import html
import re
from collections import Counter
from typing import Any

from msgspec import Struct

from replayer.formats.transcripts import ignored_rows
from replayer.formats.transcripts.codex_forks import CopiedRows
from replayer.formats.transcripts.codex_tools import CALLS, RESULTS, Tools
from replayer.formats.transcripts.content import Content, TokenCount, read_content
from replayer.formats.transcripts.conversation import Conversation
from replayer.formats.transcripts.harness import (
    AGENT_MESSAGE,
    BEGIN,
    KEEP_GOING,
    STOP_HOOK,
    SUBAGENT_PROMPT,
    harness_label,
)
from replayer.formats.transcripts.model import Entry, Response, Usage
from replayer.formats.transcripts.reader import Reader
from replayer.formats.transcripts.rows import Row, convert, epoch_ms, parse_json

_ROW_TYPES = ("session_meta", "response_item", "event_msg", "turn_context")
_STOP_HOOK = re.compile(r'<hook_prompt(?: hook_run_id="stop[^"]*")?>(.*)</hook_prompt>', re.DOTALL)
# Codex keeps adding kinds of context, and wraps each in a tag of this form.
_WRAPPED = re.compile(r"<[a-z]+(?:_[a-z0-9]+)+[ >].*</[a-z0-9_]+>", re.DOTALL)


class _Session(Struct):
    id: str = ""
    cwd: str = ""
    cli_version: str = ""
    source: Any = None
    parent_thread_id: str | None = None
    forked_from_id: str | None = None
    subagent_history_start_ordinal: int | None = None


class _Tokens(Struct, frozen=True):
    input_tokens: TokenCount = 0  # Includes those read from and written to the cache.
    cached_input_tokens: TokenCount = 0
    cache_write_input_tokens: TokenCount = 0
    output_tokens: TokenCount = 0

    def counted(self) -> Usage:
        read, written = self.cached_input_tokens, self.cache_write_input_tokens
        return Usage(max(0, self.input_tokens - read - written), self.output_tokens, read, written)


class _TokenInfo(Struct):
    total_token_usage: _Tokens
    last_token_usage: _Tokens


class _TokenRecord(Struct):
    usage: _Tokens
    response_id: str = ""


class CodexReader(Reader):
    program, title = "codex", "Codex"

    def __init__(self, conversation: Conversation) -> None:
        super().__init__(conversation)
        self._tools = Tools(conversation)
        self._model = ""
        self._copied_rows: CopiedRows | None = None
        self._open_response: int | None = None  # The response that the model's next output joins.
        self._awaiting_usage: int | None = None  # The response that the next token count is for.
        self._counted: set[_Tokens | str] = set()  # Running totals, and the ids of responses.
        self._awaited_copies: Counter[tuple[str, int, int]] = Counter()
        self._guessed_context: Entry | None = None

    @staticmethod
    def recognises(row: Row) -> bool:
        enveloped = row.get("type") in _ROW_TYPES and isinstance(row.get("payload"), dict)
        return enveloped or row.get("record_type") == "state"

    def read(self, row: Row) -> None:
        conversation, at = self._conversation, epoch_ms(row.get("timestamp"))
        conversation.advance(at)
        copied_rows = self._copied_rows
        is_copy = copied_rows and not copied_rows.is_over and copied_rows.holds(row, at)
        self._read_row(row, at)
        if is_copy:
            conversation.copied = conversation.point
            self._open_response = self._awaiting_usage = None

    def _read_row(self, row: Row, at: int | None) -> None:
        conversation = self._conversation
        match str(row.get("type")), row.get("payload"):
            case "response_item", dict(item):
                self._read_item(item)
            case "event_msg", dict(event):
                self._read_event(event)
            case "token_usage_record", payload:
                record = convert(payload, _TokenRecord)
                self._record_usage(record.usage, record.response_id, "record")
            case "turn_context", {"model": str(model)}:
                self._model = model
            case "compacted", dict(compacted):
                conversation.add("compaction", read_content(compacted.get("message")).text)
                self._open_response = self._awaiting_usage = None
            case "inter_agent_communication", dict(message):
                self._read_agent_message(message)
            case "realtime_item", {"role": role, "text": str(text)}:
                conversation.add_user_message(
                    Content(text), "" if role == "user" else "Spoken reply"
                )
            case "session_meta", payload if not conversation.session_id:
                self._read_session(convert(payload, _Session), at)
            case "session_meta", {"id": thread} if thread != conversation.session_id:
                self._copied_rows = self._copied_rows or CopiedRows(
                    conversation.session_id, None, at
                )
            # The earliest logs have no envelopes: a header, and then bare items.
            case "None", None if "id" in row and not conversation.session_id:
                self._read_session(convert(row, _Session), at)
            case kind, None if kind in ("message", "reasoning", *CALLS, *RESULTS):
                self._read_item(row)
            case kind, _ if kind not in ignored_rows.CODEX_ROWS:
                conversation.unknown.add(row, kind)

    def _read_session(self, session: _Session, at: int | None) -> None:
        conversation, lineage = self._conversation, self._conversation.lineage
        conversation.session_id = session.id
        conversation.version, conversation.folder = session.cli_version, session.cwd
        match session.source:
            case {"subagent": {"thread_spawn": {"parent_thread_id": str(parent)}}}:
                lineage.subagent, lineage.parent = session.id, parent
            case {"subagent": _}:
                lineage.subagent, lineage.parent = session.id, session.parent_thread_id or ""
        if session.forked_from_id or session.subagent_history_start_ordinal:
            self._copied_rows = CopiedRows(session.id, session.subagent_history_start_ordinal, at)

    def _read_event(self, event: Row) -> None:
        conversation = self._conversation
        match str(event.get("type")), event:
            case "token_count", {"info": dict(info)}:
                counts = convert(info, _TokenInfo)
                self._record_usage(counts.last_token_usage, counts.total_token_usage, "count")
            case "patch_apply_end", _:
                self._tools.read_patch(event)
            case "item_completed", {"item": dict(item)}:
                self._read_completed_item(item)
            case "user_message", _:
                self._confirm_typed(event.get("message"))
            case "thread_rolled_back", {"num_turns": turns}:
                conversation.rewind(convert(turns, int))
            case "sub_agent_activity", {"kind": "started", "agent_thread_id": str(thread)}:
                self._tools.start_subagent(str(event.get("event_id")), thread)
            case "collab_agent_spawn_end", {"new_thread_id": str(thread)}:
                self._tools.start_subagent(str(event.get("call_id")), thread)
            case "error" | "stream_error", {"message": str(message)}:
                conversation.add("error", message, "API error")
            case "task_complete", {"error": {"message": str(message)}}:
                conversation.add("error", message, "API error")
            case kind, _ if kind not in ignored_rows.CODEX_EVENTS:
                conversation.unknown.add(event, "event_msg", kind)

    def _read_completed_item(self, item: Row) -> None:
        match item:
            case {"type": "FileChange"}:
                self._tools.read_patch(item)
            case {"type": "UserMessage", "content": [{"text": text}]}:
                self._confirm_typed(text)
            case {"type": "SubAgentActivity", "kind": "started", "agent_thread_id": str(thread)} | {
                "tool": "spawn_agent",
                "receiver_thread_ids": [str(thread)],
            }:
                self._tools.start_subagent(str(item.get("id")), thread)
            case _ if str(item.get("type")) not in ignored_rows.CODEX_COMPLETED_ITEMS:
                self._conversation.unknown.add(item, "item_completed", item.get("type"))

    def _read_item(self, item: Row) -> None:
        conversation = self._conversation
        match str(item.get("type")):
            case "message" if item.get("role") == "assistant":
                self._read_reply(read_content(item.get("content")).text)
            case "message":
                self._open_response = None
                self._read_prompt(item.get("role"), read_content(item.get("content")))
            case "agent_message":
                self._read_agent_message(item)
            case "reasoning":
                thought = read_content(item.get("summary") or item.get("content")).text
                conversation.add_model_text("thinking", thought, self._response())
            case kind if kind in CALLS:
                self._tools.read_call(item, self._response())
            case kind if kind in RESULTS:
                if item.get("execution") != "server":
                    self._open_response = None
                self._tools.read_result(item)
            case kind if kind not in ignored_rows.CODEX_ITEMS:
                conversation.unknown.add(item, "response_item", kind)

    def _response(self) -> int:
        if self._open_response is None:
            self._open_response = self._conversation.add_response(Response(self._model, messages=0))
            self._awaiting_usage = self._open_response
        return self._open_response

    def _read_reply(self, text: str) -> None:
        # Some versions log another agent's message as JSON in the assistant's role.
        match parse_json(text) if text.startswith('{"author"') else None:
            case {"author": author, "recipient": _, "content": str(words), "trigger_turn": _}:
                self._read_agent_message({"author": author, "content": words})
            case _:
                index = self._response()
                self._conversation.responses[index].messages += 1
                self._conversation.add_model_text("assistant", text, index)

    def _read_agent_message(self, message: Row) -> None:
        text = read_content(message.get("content")).text or "[encrypted_content not shown]"
        author = message.get("author")
        self._open_response = None
        self._conversation.add(
            "harness", text, f"Message from {author}" if author else AGENT_MESSAGE
        )

    def _read_prompt(self, role: object, content: Content) -> None:
        conversation = self._conversation
        text = content.text.strip()
        if role != "user":
            conversation.prompt = conversation.prompt or text
            conversation.add_user_message(content, "Instructions")
        elif hook := _STOP_HOOK.fullmatch(text):
            conversation.add("keep_going", html.unescape(hook[1]).strip(), STOP_HOOK)
        elif harness_label(text) not in ("", BEGIN, "Reset warning"):
            conversation.add_user_message(content)
        elif _WRAPPED.fullmatch(text):
            conversation.add_user_message(content, "Context")
            self._guessed_context = conversation.entries[-1]
        else:
            conversation.begin_turn()
            if text == KEEP_GOING:
                conversation.add("keep_going", text)
            else:
                conversation.add_user_message(
                    content, SUBAGENT_PROMPT if conversation.lineage.subagent else ""
                )

    def _confirm_typed(self, text: object) -> None:
        """Corrects a message taken for context. Only typed text is repeated as an event."""
        if (entry := self._guessed_context) and entry.text == text:
            entry.kind, entry.label = "user", ""
            self._conversation.begin_turn()

    def _record_usage(self, tokens: _Tokens, key: _Tokens | str, source: str) -> None:
        """Records usage once, though newer versions log it both as a record and as a count."""
        if key and key in self._counted:
            return
        self._counted.add(key)
        sizes = tokens.input_tokens, tokens.output_tokens
        if self._awaited_copies[source, *sizes]:
            self._awaited_copies[source, *sizes] -= 1
            return
        self._awaited_copies["count" if source == "record" else "record", *sizes] += 1
        index = self._response() if self._awaiting_usage is None else self._awaiting_usage
        self._conversation.responses[index].usage = tokens.counted()
        self._open_response = self._awaiting_usage = None
