"""What Claude Code's tool calls did to files, and what its server-side tools answered."""

import json
from typing import Any

from msgspec import Struct

from replayer.formats.transcripts.content import Content
from replayer.formats.transcripts.model import FileEdit, Replacement, ToolCall
from replayer.formats.transcripts.rows import convert

_DEEPEST_RESULT = 8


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


class Edits:
    """Recovers calls' file edits. If the log lacks a file's original, the last Read gives it."""

    def __init__(self) -> None:
        self._just_read: dict[str, str] = {}

    def recover(self, call: ToolCall, details: Any) -> None:
        match details:
            case _ if call.failed:
                pass
            case _ if call.name in ("Write", "Edit", "MultiEdit"):
                logged = convert(details if isinstance(details, dict) else {}, _FileDetails)
                arguments = convert(call.input, _FileArguments)
                read = self._just_read.pop(arguments.file_path, None)
                logged.original_file = logged.original_file or read or logged.original_file
                call.edits = [_edit(call.name, arguments, logged)]
            case {"file": {"filePath": str(path), "content": str(text), "totalLines": int(lines)}}:
                if text.count("\n") + 1 == lines:
                    self._just_read[path] = text
            case _ if call.name == "Bash":
                self._just_read.clear()  # It may have written anything.


def _edit(tool: str, arguments: _FileArguments, details: _FileDetails) -> FileEdit:
    path = arguments.file_path
    original = details.original_file
    if tool == "Write":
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


def server_result(result: Any) -> tuple[Content, bool]:
    """Reads a server-side tool's result, and returns it with whether the tool failed."""
    failed = isinstance(result, dict) and str(result.get("type")).endswith("_error")
    match result:
        case str(text) | {"text": str(text)} | [{"text": str(text)}]:
            return Content(text), failed
    return Content("\n".join(_readable(result))), failed


def _readable(value: Any, name: str = "", depth: int = 0) -> list[str]:
    if name.startswith("encrypted") or value is None or depth > _DEEPEST_RESULT:
        return []
    if isinstance(value, dict):
        if value.get("type") == "base64":
            return [f"[{value.get('media_type')} not shown]"]
        return [line for key, item in value.items() for line in _readable(item, key, depth + 1)]
    if isinstance(value, list):
        return [line for item in value for line in _readable(item, name, depth + 1)]
    return [f"{name}: {value if isinstance(value, str) else json.dumps(value)}"]
