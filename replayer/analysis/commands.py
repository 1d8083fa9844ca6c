"""What a tool call can do to the world, as far as its name and its command show."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from replayer.formats.transcripts.model import Entry, ToolCall

_FILE_TOOL = re.compile(
    r"(read|write|(multi|notebook)?edit|strreplace)(file|mediafile)?|glob|grep|todo\w*"
    r"|apply_patch|view_image|update_plan|(web|tool)_?search"
)
_POLLING_TOOLS = frozenset(["write_stdin", "bashoutput", "taskoutput"])
_STILL_RUNNING = re.compile(r"^Process running with session ID (\d+)", re.MULTILINE)

_LOCAL_PROGRAM = r"(?:cat|cd|date|echo|grep|head|jq|ls|pgrep|ps|pwd|sleep|tail|wc)\b"
_ONLY_LOCAL = re.compile(rf"(?:\s*+{_LOCAL_PROGRAM}(?:[^;&|\n`(]|(?<=>)&)*+[;&|\n]*+)++\s*+")

# Text that the shell passes on without reading it: here-documents, quotations and comments.
_NOT_SHELL = re.compile(
    r"""<<-?\s*+\\?["']?(\w++)["']?([^\n]*+)(?:.*?\n\s*+\1\b|.*)"""
    r"""|'[^']*+'|"(?:[^"\\]|\\.)*+"|\\.|(?<!\S)\#[^\n]*+""",
    re.DOTALL,
)
_AMPERSAND = r"&(?<![&>|<]&)(?![&>])"
_BACKGROUND = re.compile(_AMPERSAND)
# Quoted text may be a shell's too, as after `bash -c`. There, `a & b` is more often Python.
_BACKGROUND_IN_TEXT = re.compile(
    rf"""{_AMPERSAND}[ \t]*+(?:$|[)"']|\w+=\$!|(?:echo|disown|sleep|tail|cat)\b)""", re.MULTILINE
)
_WAITS_FOR_ALL = re.compile(r"\bwait[ \t]*+(?:$|[;)])", re.MULTILINE)
_LAUNCHER = re.compile(
    r"\b(?:setsid|coproc|daemonize|systemd-run|start-stop-daemon|Start-(?:Process|Job)"
    r"|tmux\b[^\n;|]{0,80}?\b(?:new|neww|split|splitw|send)|screen\s[^\n;|]{0,80}?(?<!\S)-d\w*"
    r"|at\s+now|Popen|os\.fork|detached:\s*true)\b"
)


@dataclass(frozen=True)
class Command:
    call: ToolCall

    def argument(self, name: str) -> Any:
        return self.call.input.get(name) if isinstance(self.call.input, dict) else None

    @cached_property
    def text(self) -> str:
        given = self.argument("command") or self.argument("cmd") or self.call.input
        if isinstance(given, list):
            return "\n".join(map(str, given[2:] if given[1:2] in (["-c"], ["-lc"]) else given))
        return given if isinstance(given, str) else ""

    @cached_property
    def polls(self) -> bool:
        return self.call.name.lower() in _POLLING_TOOLS

    @cached_property
    def reaches_world(self) -> bool:
        """False if the command only waits, or reads local files."""
        return not (self.polls or _ONLY_LOCAL.fullmatch(self.text))

    @property
    def only_waits(self) -> bool:
        return self.polls or (self.text.startswith("sleep ") and not self.reaches_world)

    @property
    def session(self) -> str | None:
        """Codex's name for a command that outlives its call."""
        found = _STILL_RUNNING.search((self.call.result or "")[:300])
        return found[1] if found else None

    @cached_property
    def detaches(self) -> bool:
        return bool(
            self.argument("run_in_background")
            or "running in background" in (self.call.result or "")[:200]
            or (self.session and not self.polls)
            or _LAUNCHER.search(self.text)
            or ("&" in self.text and _starts_background_job(self.text))
        )


def commands_in(entries: Sequence[Entry]) -> Iterator[tuple[int, Entry, Command]]:
    """Each call that could act on the world, with its entry's index.

    A file tool cannot. Nor can a call to a subagent whose own calls are among the entries.
    """
    logged = {entry.subagent for entry in entries}
    for place, entry in enumerate(entries):
        call = entry.call
        if (
            call
            and not _FILE_TOOL.fullmatch(call.name.lower())
            and logged.isdisjoint(call.subagents)
        ):
            yield place, entry, Command(call)


def _starts_background_job(text: str) -> bool:
    shell = _NOT_SHELL.sub(lambda quoted: f" {quoted[2] or ''}", text)
    return _is_left_running(shell, _BACKGROUND) or _is_left_running(text, _BACKGROUND_IN_TEXT)


def _is_left_running(text: str, job: re.Pattern[str]) -> bool:
    last = max((found.start() for found in job.finditer(text)), default=None)
    return last is not None and not _WAITS_FOR_ALL.search(text, last)
