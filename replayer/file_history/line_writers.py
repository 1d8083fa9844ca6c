"""Finds the call that wrote a line, where no exact edit accounts for it.

A shell command leaves no record of its writes, but it usually holds the line that it appends. An
edit holds its new text even when the rest of the file is not known.
"""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from replayer.analysis.clock import Clock
from replayer.formats.transcripts.model import Entry, FileEdit, entries_with_ids

# After a redirection comes the file's name. With other ways of writing, it may be anywhere.
_REDIRECTION = r"""(?:>|\btee(?: +-\S+)* ) *["']?(?:[^\s"'>]*/)?"""
_OTHER_WRITING = re.compile(
    r""">>? *"?\$|\b(?:sed|perl)(?: +-\w+)* +-\w*i|(?:write|append|dump)\w*\(|file=|-Content"""
)
_PATTERN_SOUGHT = re.compile(r"""\b(?:e?grep|rg)(?: +-\S+)* +(?:'[^']*'|"[^"]*")""")
_QUOTED_QUOTE = re.compile(r"""'\\''|'"'"'""")
_ESCAPED_LETTER = re.compile(r"\\u([0-9a-fA-F]{4})")
_LEADING_TIME = re.compile(r"\A[\W\dTZ]+")
_LETTER = re.compile(r"\w")
_DISTINCTIVE = 20  # A line with so many characters is not part of a command by chance.
_MOST_COMPARED = 2 * 10**9  # Lines times the characters of the calls.


class Writer(NamedTuple):
    """A call that may have written a line. The likeliest sorts first."""

    failed: bool
    started: int
    ended: int
    entry: int


class LineWriters:
    def __init__(self, entries: Iterable[Entry], clock: Clock) -> None:
        self._edits = defaultdict[str, list[tuple[Writer, FileEdit]]](list)
        self._scripts: list[tuple[Writer, str]] = []
        self._commands: dict[str, list[tuple[Writer, str]]] = {}
        for number, entry in entries_with_ids(entries):
            if call := entry.call:
                ended = clock.moment(call.ended_at or entry.at)
                writer = Writer(call.failed, clock.moment(entry.at), ended, number)
                for edit in call.edits:
                    self._edits[edit.moved_to or edit.path].append((writer, edit))
                # A patch holds the lines around its changes too, which it did not write.
                if script := _script(call.input).partition("*** Begin Patch")[0]:
                    self._scripts.append((writer, script))
        self._scripts.sort()
        self._everything = "\0".join(script for _, script in self._scripts)

    def may_have_written(self, path: str) -> bool:
        return path in self._edits or _name(path) in self._everything

    def of(self, path: str, lines: Sequence[str], until: int) -> dict[str, Writer]:
        """The first call that wrote each line, among the calls that began by `until`."""
        found = [
            (writer, line)
            for writer, edit in self._edits.get(path, ())
            if writer.started <= until
            for line in _lines_edited(edit, lines)
        ]
        commands = [each for each in self._commands_writing(path) if each[0].started <= until]
        if size := sum(len(command) for _, command in commands):
            for line in lines[-max(_MOST_COMPARED // size, 1) :]:
                if writer := _first_holding(line, commands):
                    found.append((writer, line))
        return {line: writer for writer, line in sorted(found, reverse=True)}

    def _commands_writing(self, path: str) -> list[tuple[Writer, str]]:
        """Found once for a file, which may have hundreds of versions."""
        if path not in self._commands:
            self._commands[path] = [
                (writer, f"\n{_unquoted(_PATTERN_SOUGHT.sub('', script))}\n")
                for writer, script in self._scripts
                if _writes_to(_name(path), script)
            ]
        return self._commands[path]


def _name(path: str) -> str:
    return path.rpartition("/")[2]


def _lines_edited(edit: FileEdit, lines: Sequence[str]) -> Iterator[str]:
    """The lines that an edit wrote. Part of a line counts if just one line contains it."""
    known = set(lines)
    sides = [(each.old, each.new) for each in edit.replacements]
    for old, new in sides or [(edit.original or "", edit.content)]:
        parts = new.splitlines()
        for part in set(parts).difference(old.splitlines()):
            if part in known:
                yield part
            elif sides and part.strip() and part in (parts[0], parts[-1]):
                holding = [line for line in lines if part in line]
                yield from holding if len(holding) == 1 else ()


def _script(arguments: Any) -> str:
    if isinstance(arguments, dict):
        arguments = next(filter(None, map(arguments.get, ("command", "cmd", "chars", "code"))), "")
    return "\n".join(map(str, arguments)) if isinstance(arguments, list) else str(arguments or "")


def _writes_to(name: str, script: str) -> bool:
    if name not in script:
        return False
    redirection = rf"{_REDIRECTION}{re.escape(name)}(?![\w.])"
    return bool(re.search(redirection, script) or _OTHER_WRITING.search(script))


def _unquoted(text: str) -> str:
    """Removes escapes and quoting, so that a line compares equal to a command's spelling of it."""
    text = _ESCAPED_LETTER.sub(lambda match: chr(int(match[1], 16)), text)
    return _QUOTED_QUOTE.sub("'", text).replace("\\n", "\n").replace("\\", "")


def _first_holding(line: str, commands: Sequence[tuple[Writer, str]]) -> Writer | None:
    for text in _search_texts(line):
        for writer, command in commands:
            if text in command and _stands_alone(text, command):
                return writer
    return None


def _search_texts(line: str) -> Iterator[str]:
    """Texts to look for in commands: the line, then its longest part without a timestamp."""
    if whole := _unquoted(line).strip():
        yield whole
    try:
        record = json.loads(line)
    except (ValueError, RecursionError):
        record = None
    values = record.values() if isinstance(record, dict) else [_LEADING_TIME.sub("", line)]
    texts = (value for value in values if isinstance(value, str))
    longest = max((_LEADING_TIME.sub("", text) for text in texts), key=len, default="")
    if len(longest) >= _DISTINCTIVE:
        yield _unquoted(longest)


def _stands_alone(text: str, command: str) -> bool:
    """A short line must be all of a line or a quotation, so that `fact 1` is not `fact 10`."""
    if len(text) < _DISTINCTIVE:
        return bool(
            re.search(rf"""(?:[\n'"]|echo )[ \t]*{re.escape(text)}[ \t]*[\n'">]""", command)
        )
    start = -1  # Compiling a long line as a pattern would take longer than all the rest.
    while (start := command.find(text, start + 1)) >= 0:
        if not _LETTER.match(command, start + len(text)):
            return True
    return False
