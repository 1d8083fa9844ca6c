"""Codex CLI: the conversation is in `response_item` rows, and most `event_msg` rows repeat it."""

import html
import re
from typing import Any

from msgspec import Struct

from replayer.formats.transcripts.content import Content, TokenCount, read_content
from replayer.formats.transcripts.conversation import Conversation
from replayer.formats.transcripts.harness import KEEP_GOING
from replayer.formats.transcripts.model import Program, Response, Usage
from replayer.formats.transcripts.patches import Change, edits_from_changes, edits_from_patch
from replayer.formats.transcripts.rows import Row, convert, epoch_ms, parse_json

_ROW_TYPES = ("session_meta", "response_item", "event_msg", "turn_context")
_STOP_HOOK = re.compile(r'<hook_prompt(?: hook_run_id="stop[^"]*")?>(.*)</hook_prompt>', re.DOTALL)
_FAILURE = re.compile(
    r"(?:(?:Chunk ID|Wall time): .*\n){0,2}(?:Process exited with code|Exit code:) -?[1-9]"
    r"|apply_patch verification failed|patch rejected|\w+ failed(?::| for )|aborted by user"
)


class _Session(Struct):
    id: str = ""
    cwd: str = ""
    cli_version: str = ""
    source: Any = None


class _Item(Struct):
    type: str = ""
    role: str = ""
    content: Any = None
    summary: Any = None
    call_id: str = ""
    name: str = ""
    arguments: Any = None
    input: Any = None
    action: Any = None
    output: Any = None


class _Tokens(Struct, frozen=True):
    input_tokens: TokenCount = 0  # Includes the cached ones.
    cached_input_tokens: TokenCount = 0
    output_tokens: TokenCount = 0


class _TokenInfo(Struct):
    total_token_usage: _Tokens
    last_token_usage: _Tokens


class _PatchEnd(Struct):
    call_id: str
    success: bool
    changes: dict[str, Change] = {}


class CodexReader:
    program: Program = "codex"

    def __init__(self, conversation: Conversation) -> None:
        self._conversation = conversation
        self._model = ""
        self._is_subagent_file = False
        self._speaking: int | None = None  # The response that the model's next output joins.
        self._unbilled: int | None = None  # The response that the next token count is for.
        self._totals: set[_Tokens] = set()
        self._patches: dict[str, _PatchEnd] = {}

    @staticmethod
    def recognises(row: Row) -> bool:
        return row.get("type") in _ROW_TYPES and isinstance(row.get("payload"), dict)

    def read(self, row: Row) -> None:
        self._conversation.advance(epoch_ms(row.get("timestamp")))
        payload = row.get("payload")
        match row.get("type"), payload:
            case "response_item", _:
                self._read_item(convert(payload, _Item))
            case "event_msg", {"type": "token_count", "info": dict(info)}:
                self._read_usage(convert(info, _TokenInfo))
            case "event_msg", {"type": "patch_apply_end"}:
                patch = convert(payload, _PatchEnd)
                self._patches[patch.call_id] = patch
            case "event_msg", {"type": "error" | "stream_error", "message": str(message)}:
                self._conversation.add("error", message, "API error")
            case "turn_context", {"model": str(model)}:
                self._model = model
            case "compacted", dict(compacted):
                self._conversation.add("compaction", read_content(compacted.get("message")).text)
                self._speaking = self._unbilled = None
            case "session_meta", _ if not self._conversation.session_id:
                self._read_session(convert(payload, _Session))

    def _read_session(self, session: _Session) -> None:
        self._conversation.session_id = session.id
        self._conversation.version = session.cli_version
        self._conversation.folder = session.cwd
        self._is_subagent_file = isinstance(session.source, dict) and "subagent" in session.source

    def _read_item(self, item: _Item) -> None:
        conversation = self._conversation
        match item.type:
            case "message" if item.role == "assistant":
                text = read_content(item.content).text
                index = self._response()
                conversation.responses[index].messages += 1
                conversation.say("assistant", text, index)
            case "message":
                self._speaking = None
                self._read_prompt(item.role, read_content(item.content))
            case "reasoning":
                thought = read_content(item.summary or item.content).text
                conversation.say("thinking", thought, self._response())
            case "function_call":
                arguments = parse_json(item.arguments)
                conversation.call(item.call_id, item.name, arguments, self._response())
            case "custom_tool_call":
                conversation.call(item.call_id, item.name, item.input, self._response())
            case "function_call_output" | "custom_tool_call_output":
                self._speaking = None
                self._read_result(item)

    def _response(self) -> int:
        if self._speaking is None:
            self._speaking = self._conversation.respond(Response(self._model, messages=0))
            self._unbilled = self._speaking
        return self._speaking

    def _read_prompt(self, role: str, content: Content) -> None:
        conversation = self._conversation
        text = content.text.strip()
        if role != "user":
            conversation.prompt = conversation.prompt or text
            conversation.hear(content, "Instructions")
        elif hook := _STOP_HOOK.fullmatch(text):
            conversation.add("keep_going", html.unescape(hook[1]).strip())
        elif text == KEEP_GOING:
            conversation.add("keep_going", text)
        else:
            conversation.hear(content, "Subagent prompt" if self._is_subagent_file else "")

    def _read_result(self, item: _Item) -> None:
        content = read_content(item.output)
        failed = bool(_FAILURE.match(content.text))
        match parse_json(content.text) if content.text.startswith('{"output"') else None:
            case {"output": str(output), "metadata": {"exit_code": int(code)}}:
                content, failed = Content(output), code != 0
        patch = self._patches.pop(item.call_id, None)
        if patch and not patch.success:
            failed = True
        call = self._conversation.answer(item.call_id, content, failed).call
        if failed or not call:
            return
        if patch and patch.changes:
            call.edits = edits_from_changes(patch.changes)
        elif call.name == "apply_patch" and "Success" in content.text:
            call.edits = edits_from_patch(convert(call.input, str))

    def _read_usage(self, info: _TokenInfo) -> None:
        if info.total_token_usage in self._totals:
            return
        self._totals.add(info.total_token_usage)
        index = self._response() if self._unbilled is None else self._unbilled
        last = info.last_token_usage
        uncached = max(0, last.input_tokens - last.cached_input_tokens)
        usage = Usage(uncached, last.output_tokens, last.cached_input_tokens)
        self._conversation.responses[index].usage = usage
        self._speaking = self._unbilled = None
