"""Says in one line what a tool call does."""

import re
from itertools import groupby
from typing import Any

from replayer.formats.transcripts.edits import relative_path
from replayer.formats.transcripts.model import ToolCall
from replayer.formats.transcripts.patches import FILE_HEADER

MAX_SUMMARY_CHARACTERS = 160

# The arguments that say most about a call, best first.
_TELLING_ARGUMENTS = ("description", "query", "url", "skill", "subject", "prompt", "chars")

_QUOTE = r"""\\{0,3}["']"""
_NUMBER = r"\s*+([-+]?\d{1,9}(?:\.\d++)?)\s*+"
_ACTION = re.compile(rf"\btype{_QUOTE}\s*:\s*{_QUOTE}([A-Z]\w{{1,30}}){_QUOTE}")
_POSITION = re.compile(rf"[^}}]{{0,40}}?position{_QUOTE}\s*:\s*\[{_NUMBER},{_NUMBER},{_NUMBER}\]")
_SPEECH = re.compile(rf'content{_QUOTE}\s*:\s*\\?"([^"]*+)"')
_WORLD_REQUEST = re.compile(r"(?<=[\w}])/(observe|join|chat/messages|chat)(?![\w./-])")
_REQUEST_NAMES = {"observe": "Observe", "join": "Join", "chat/messages": "Read chat"}
_LEADING_CD = re.compile(r"\Acd \S+ && ")


def summarise(call: ToolCall, folder: str) -> str:
    if not call.name:
        return "The result of a call that is not in this transcript"
    text = _describe(call.input, folder) or call.name
    line = " ".join(text[: MAX_SUMMARY_CHARACTERS * 10].split())
    if len(line) > MAX_SUMMARY_CHARACTERS:
        return line[: MAX_SUMMARY_CHARACTERS - 1] + "…"
    return line or call.name


def _describe(arguments: Any, folder: str) -> str:
    if isinstance(arguments, str):
        paths = (relative_path(path.strip(), folder) for _, path in FILE_HEADER.findall(arguments))
        return ", ".join(paths) or _world_calls(arguments) or arguments
    if not isinstance(arguments, dict):
        return ""
    texts = {key: value for key, value in arguments.items() if isinstance(value, str) and value}
    if command := _command(arguments.get("command") or arguments.get("cmd")):
        described = [texts.get("description"), _world_calls(command)]
        return " · ".join(filter(None, described)) or _LEADING_CD.sub("", command)
    path = texts.get("file_path") or texts.get("path") or texts.get("notebook_path")
    short_path = relative_path(path, folder) if path and path != folder else ""
    if pattern := texts.get("pattern"):
        return f"{pattern} in {short_path}" if short_path else pattern
    if short_path:
        return short_path
    if "session_id" in arguments and arguments.get("chars") == "":
        return "Wait for a running command"
    telling = (texts[key] for key in (*_TELLING_ARGUMENTS, *texts) if key in texts)
    lists = (f"{key}: {len(value)}" for key, value in arguments.items() if isinstance(value, list))
    return next(telling, "") or ", ".join(lists)


def _command(value: Any) -> str:
    if isinstance(value, list):
        words = [str(word) for word in value]
        return " ".join(words[2:] if words[1:2] in (["-c"], ["-lc"]) else words)
    return value if isinstance(value, str) else ""


def _world_calls(command: str) -> str:
    """What a command sends to the island, such as "MoveTo (12, -3), Pickup"."""
    sent = []
    if "/input" in command:
        sent += [(action.start(), _action(action)) for action in _ACTION.finditer(command)]
    if "curl" in command:
        for request in _WORLD_REQUEST.finditer(command):
            # Nearly every action comes with an observation, so that is named only on its own.
            if request[1] != "observe" or not sent:
                sent.append((request.start(), _REQUEST_NAMES.get(request[1]) or _chat(request)))
    runs = ((name, len(list(run))) for name, run in groupby(name for _, name in sorted(sent)))
    return ", ".join(name if count == 1 else f"{name} ×{count}" for name, count in runs)


def _action(action: re.Match[str]) -> str:
    position = _POSITION.match(action.string, action.end())
    if action[1] != "MoveTo" or not position:
        return action[1]
    x, _, z = (round(float(number), 1) + 0.0 for number in position.groups())  # + 0.0: no "-0"
    return f"MoveTo ({x:g}, {z:g})"


def _chat(request: re.Match[str]) -> str:
    speech = _SPEECH.search(request.string, request.end(), request.end() + 1000)
    words = speech[1].removesuffix("\\") if speech else ""
    return f"Say “{words}”" if words else "Chat"
