"""Masks secrets and home-folder names, visibly, in everything that is about to be stored."""

import hashlib
import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from typing import Any, BinaryIO, TypeVar, cast

import msgspec
from msgspec import Struct
from msgspec.structs import astuple, replace

from replayer.formats.secrets import FINDERS
from replayer.formats.secrets.chosen_text import ChosenText
from replayer.formats.secrets.homes import mask_users
from replayer.formats.secrets.names import named_secret
from replayer.formats.secrets.words import UUID, UUID_TAIL, Secret
from replayer.formats.transcripts.edits import edited_text
from replayer.formats.transcripts.model import Entry, FileEdit, Transcript
from replayer.formats.transcripts.summaries import summarise

T = TypeVar("T")

MAX_JSON_DEPTH = 100

_SURROGATE = re.compile("[\ud800-\udfff]")
_ANSI_CODE = re.compile(r"\x1b(?:\[[0-?]*+[ -/]*+[@-~]|\][^\x07\x1b\n]*+(?:\x07|\x1b\\)|\(B)?")
_SESSION_NAME = re.compile(r"session(?:_id)?\Z", re.IGNORECASE)
_SHORTEST_MATCH = len("/home/a")
_WINDOW_BYTES = 2**18
_NUMBERS, _SEQUENCES = (int, float), (list, tuple)


def _lower_case_pattern(pattern: str) -> re.Pattern[bytes]:
    """Compiles a pattern for raw files. `~` stands for any spaces and quotes, escaped or not."""
    return re.compile(pattern.replace("~", r"""[\s\\"'`*]{0,12}+""").encode())


_STATED_TOKEN = _lower_case_pattern(
    "session(?:"
    "(?<=x-session)~[:,]"  # The header.
    r"""|\\{0,7}["']:"""  # The reply to a join.
    "|(?<=world_session)(?:_id)?~:-?"  # A manifest, or a default in a script.
    "|[ _]?token~:"
    "|_?(?:token|id)?~="  # A variable. As a JSON key, `session_id` is the program's own.
    f")~({UUID})"
)
_HEADER_VARIABLE = _lower_case_pattern(r"x-session~[:,]~\$?\{?(\w+)")
_ASSIGNED_UUID = _lower_case_pattern(rf"=~({UUID})")
_ASSIGNED_NAME = re.compile(rb"(?:\\[nt]|\b)(\w+) ?\Z")
_PLAYER_ID = _lower_case_pattern(rf"agent_id~[:=]~({UUID})")


def token_digest(token: str) -> str:
    """Names a session token without giving it away, so that it can be stored."""
    return hashlib.sha256(token.strip().lower().encode(errors="replace")).hexdigest()


def session_tokens(file: BinaryIO) -> set[str]:
    tokens, variables, players = set(), set(), set()
    assigned: dict[bytes, set[bytes]] = defaultdict(set)
    for data in _lower_case_windows(file):
        tokens.update(_STATED_TOKEN.findall(data))
        variables.update(_HEADER_VARIABLE.findall(data))
        players.update(_PLAYER_ID.findall(data))
        for value in _ASSIGNED_UUID.finditer(data):
            if name := _ASSIGNED_NAME.search(data[max(0, value.start() - 40) : value.start()]):
                assigned[name[1]].add(value[1])
    tokens.update(*(assigned[name] for name in variables))
    # An agent may send its player id in the header by mistake.
    return {token_digest(token.decode()) for token in tokens - players}


def _lower_case_windows(file: BinaryIO) -> Iterator[bytes]:
    """Reads a file in blocks that overlap, so that no token is split between two."""
    window = b""
    while block := file.read(_WINDOW_BYTES):
        yield (window := window[-256:] + block.lower())


class Masker:
    """Masking depends only on the text and these arguments, and masking twice changes nothing."""

    def __init__(self, token_digests: Iterable[str], chosen: Sequence[ChosenText] = ()) -> None:
        self.chosen = list(chosen)
        self._digests = frozenset(token_digests)
        self._secrets: set[str] = set()
        self.kept_uuids: set[str] = set()  # Digests. Any may later prove to be a token.
        self._string = cache(self.text)  # Most strings in JSON recur, row after row.
        self._file_text = lru_cache(16)(self.text)  # An edit starts from what an earlier one left.

    @property
    def count(self) -> int:
        """How many different secrets have been masked. Home folders are not counted."""
        return len(self._secrets)

    def text(self, text: str) -> str:
        """Masks text, and replaces the characters that a database would refuse."""
        if not text.isascii():
            text = _SURROGATE.sub("\ufffd", text)
        return self._mask(text.replace("\0", "\ufffd"))

    def paths(self, paths: Iterable[str]) -> dict[str, str]:
        """Each path's masked name. Files that only a secret told apart are numbered."""
        names = {path: self.text(path) for path in paths}
        altered = sorted(path for path, name in names.items() if name != path)
        taken, clashes = set(names), Counter[str]()
        for path in altered:
            name = names[path]
            stem, extension = posixpath.splitext(name)
            while names[path] in taken:
                clashes[name] += 1
                names[path] = f"{stem} ({clashes[name] + 1}){extension}"
            taken.add(names[path])
        return names

    def file(self, data: bytes) -> bytes:
        """Masks a file. Every byte outside a secret is kept, whatever the encoding."""
        masked = self._mask(text := data.decode(errors="surrogateescape"))
        return data if masked == text else masked.encode(errors="surrogateescape")

    def json(self, value: Any, depth: int = 0) -> Any:
        if isinstance(value, str):
            return self._string(value)
        if depth > MAX_JSON_DEPTH:
            return "[nested too deeply]"
        if isinstance(value, _NUMBERS):
            # JSON encoders refuse `1e999`, and integers beyond 64 bits.
            return value if abs(value) < 2**63 else str(value)
        if isinstance(value, dict):
            return {
                self._string(key): self._member(
                    value.get("name") if key == "value" else key, item, depth
                )
                for key, item in value.items()
            }
        if isinstance(value, list):  # In a command's arguments, a flag names the next one.
            return [
                self._member(before, item, depth)
                if isinstance(before, str) and before.startswith("--")
                else self.json(item, depth + 1)
                for before, item in pairwise([None, *value])
            ]
        return value

    def record(self, record: T, record_type: type[T]) -> T:
        as_stored = msgspec.json.decode(msgspec.json.encode(record), type=record_type)
        return cast(T, self._fields(as_stored))

    def transcript(self, transcript: Transcript) -> Transcript:
        folder = self.text(transcript.folder)
        shown = cache(self._shown)  # An idle hour is the same two texts, thousands of times.
        entries = [
            self._tool_entry(entry, folder)
            if entry.call
            else replace(entry, text=shown(entry.text), label=shown(entry.label))
            for entry in transcript.entries
        ]
        return replace(
            transcript,
            entries=entries,
            responses=[replace(each, model=shown(each.model)) for each in transcript.responses],
            version=shown(transcript.version),
            session_id=shown(transcript.session_id),
            prompt=shown(transcript.prompt),
            folder=folder,
            warnings=[shown(warning) for warning in transcript.warnings],
        )

    def _shown(self, text: str) -> str:
        return self.text(_ANSI_CODE.sub("", text) if "\x1b" in text else text)

    def _fields(self, value: Any) -> Any:
        """Masks a record's values, and leaves the names of its fields alone."""
        if isinstance(value, str):
            return self._string(value)
        if isinstance(value, Struct):
            return type(value)(*map(self._fields, astuple(value)))
        if not isinstance(value, _SEQUENCES):
            return self.json(value)
        if value and isinstance(value[0], str):
            return type(value)(self.json(list(value)))
        return type(value)(map(self._fields, value))

    def _member(self, name: object, value: Any, depth: int) -> Any:
        """Masks a value together with its name, since some secrets are known only by that."""
        if not (isinstance(name, str) and isinstance(value, str)):
            return self.json(value, depth + 1)
        if _SESSION_NAME.search(name):
            prefix = self._string(name) + '="'
            return self.text(prefix + value).removeprefix(prefix)
        masked = self._string(value)
        secret = named_secret(name, masked)
        return self._replace(masked, [secret]) if secret else masked

    def _tool_entry(self, entry: Entry, folder: str) -> Entry:
        assert entry.call
        call = replace(
            entry.call,
            name=self.text(entry.call.name),
            input=self.json(entry.call.input),
            result=entry.call.result and self._shown(entry.call.result),
            edits=[self._edit(edit) for edit in entry.call.edits],
        )
        summary = entry.text
        # A summary may be cut in the middle of a secret, so it is made again from the masked call.
        # A stored transcript has no folder to shorten paths by, so that is done only if needed.
        if call.input != entry.call.input:
            before, after = summarise(entry.call, folder), summarise(call, folder)
            summary = summary if before == after else after
        return replace(entry, text=self._shown(summary), label=self.text(entry.label), call=call)

    def _edit(self, edit: FileEdit) -> FileEdit:
        """Colour codes stay in edits, since they stay in the files that the edits apply to."""
        masked = replace(
            edit,
            path=self.text(edit.path),
            content=self._file_text(edit.content),
            replacements=tuple(
                replace(each, old=self.text(each.old), new=self.text(each.new))
                for each in edit.replacements
            ),
            original=edit.original and self._file_text(edit.original),
            moved_to=edit.moved_to and self.text(edit.moved_to),
        )
        if edit.original is None or not edit.replacements:
            return masked
        after = edited_text(edit, edit.original)
        if after is None or (after := self._file_text(after)) == edited_text(
            masked, masked.original
        ):
            return masked
        # The replacement cuts through a mask or completes a secret, so only its result is kept.
        return replace(masked, action="write", content=after, replacements=())

    def _mask(self, text: str) -> str:
        if len(text) >= _SHORTEST_MATCH:
            text = self._replace(text, self._session_tokens_in(text))
            for find in FINDERS:
                text = self._replace(text, find(text))
            text = mask_users(text)
        # Chosen texts come last, so that the result is the same before and after an import.
        for chosen in self.chosen:
            text = self._replace(text, chosen.found_in(text))
        return text

    def _session_tokens_in(self, text: str) -> Iterator[Secret]:
        for tail in UUID_TAIL.finditer(text):
            start = max(0, tail.start() - 8)
            if (digest := token_digest(text[start : tail.end()])) in self._digests:
                yield Secret(start, tail.end(), "session")
            else:
                self.kept_uuids.add(digest)

    def _replace(self, text: str, secrets: Iterable[Secret]) -> str:
        pieces, kept_from = [], 0
        for start, end, kind in sorted(secrets):
            if start >= kept_from:
                self._secrets.add(text[start:end])
                pieces += [text[kept_from:start], f"[masked:{kind}]"]
            kept_from = max(kept_from, end)
        return "".join([*pieces, text[kept_from:]]) if pieces else text
