"""Keeps the index in step with an import, inside the hour's own transaction."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, cast

from replayer.analysis.explanation.schemas import HourEvents
from replayer.file_history.certainty import by_path, moment_of, reliable_versions
from replayer.file_history.lines import LineHistory
from replayer.file_history.versions import Version
from replayer.formats.recording.model import Player
from replayer.formats.transcripts.model import Transcript
from replayer.library.blobs import contents
from replayer.library.models import FileVersion, Hour
from replayer.search import passages
from replayer.search.blocks import STORED_FIELDS, fold_passages, pack_block
from replayer.search.models import Block, Index, Vocabulary
from replayer.search.passages import Passage
from replayer.search.signatures import signature_of
from replayer.search.vocabulary import VocabularyWriter

# Results repeat themselves, so more of them fit in a block of the same stored size.
_BLOCK_CHARACTERS = {"result": 48_000}
_BLOCK_CHARACTERS_OTHERWISE = 24_000


def index_conversation(hour: Hour, transcript: Transcript | None) -> None:
    entries = passages.of_transcript(transcript, hour.clock) if transcript else ()
    chat = passages.of_chat(hour.recording.log.chat) if hour.recording else ()
    found = sorted([*entries, *chat], key=lambda passage: (passage.kind, passage.place.ms))
    _replace(hour, Index.Part.CONVERSATION, found)


def index_events(hour: Hour, happened: HourEvents, players: Iterable[Player]) -> None:
    found = sorted(passages.of_events(happened["events"], players), key=lambda each: each.place.ms)
    wording = "\n".join(passage.text for passage in found)
    unnamed = {
        entity["landmark"]: entity["name"]
        for entity in happened["entities"]
        if entity["source"] == "role" and "landmark" in entity and entity["name"] in wording
    }
    _replace(hour, Index.Part.EVENTS, found, unnamed=unnamed)


def index_files(hour: Hour, versions: Sequence[Version]) -> None:
    """Replaces what is indexed of the hour's files. The caller holds the run's lock."""
    files = by_path(versions).values()
    found: list[Passage] = []
    for first, *rest in files:
        history = _starting_with(first.content if rest else None)
        for version in rest:
            found += passages.of_lines(history.advance(version.content), version, hour)
    _replace(hour, Index.Part.LATER_VERSIONS, sorted(found, key=lambda passage: passage.place.ms))
    _index_first_versions(hour, [own[0] for own in files])

    # Later hours that were imported first indexed these lines as new, up to the next snapshot.
    for later in hour.agent.hours.filter(number__gt=hour.number).order_by("number").iterator(1):
        _index_first_versions(later, _stored_first_versions(later))
        if later.snapshot is not None:
            break


def _index_first_versions(hour: Hour, versions: Sequence[Version]) -> None:
    digests = _files_before(hour)
    blobs = contents(hour.agent.run_id, (digests.get(version.path, "") for version in versions))

    def new_lines() -> Iterator[Passage]:
        for version in sorted(versions, key=lambda version: moment_of(version, hour.duration)):
            before = blobs.get(digests.get(version.path, ""))
            if before != version.content:
                lines = _starting_with(before).advance(version.content)
                yield from passages.of_lines(lines, version, hour)

    _replace(hour, Index.Part.FIRST_VERSIONS, new_lines())


def _starting_with(content: bytes | None) -> LineHistory:
    history = LineHistory()
    history.advance(content)
    return history


def _files_before(hour: Hour) -> dict[str, str]:
    """Each file's digest as last seen: the latest snapshot, and any versions since."""
    earlier = hour.agent.hours.filter(number__lt=hour.number)
    snapshots = earlier.filter(snapshot__isnull=False).values_list("number", "snapshot")
    number, snapshot = snapshots.order_by("number").last() or (-1, {})
    since = FileVersion.objects.filter(hour__in=earlier.filter(number__gt=number))
    return {
        **(snapshot or {}),
        **dict(since.order_by("hour__number", "id").values_list("path", "blob")),
    }


def _stored_first_versions(hour: Hour) -> list[Version]:
    first: dict[str, FileVersion] = {}
    for row in reliable_versions(list(hour.file_versions.order_by("id"))):
        first.setdefault(row.path, row)
    blobs = contents(hour.agent.run_id, (row.blob for row in first.values()))
    return [
        Version(row.path, row.ms, blobs.get(row.blob), cast(Any, row.origin), row.entry)
        for row in first.values()
    ]


def _replace(hour: Hour, part: Index.Part, found: Iterable[Passage], **fields: object) -> None:
    """Takes passages by kind and then by time, and holds only one block's text at once."""
    hour.search_indexes.filter(part=part).delete()
    index = Index(hour=hour, part=part, **fields)
    blocks, vocabulary = [], VocabularyWriter()
    for group in _blocks(passage for passage in found if passage.text):
        folded = fold_passages(group)
        vocabulary.add_block(group, folded)
        packed = pack_block(group, folded)
        blocks.append(Block(index=index, **{name: getattr(packed, name) for name in STORED_FIELDS}))
    if blocks:
        index.tools, index.speakers = vocabulary.labels("call"), vocabulary.labels("chat")
        index.paths = vocabulary.labels("file")
        index.save()
        text, words = vocabulary.finish()
        Vocabulary.objects.create(index=index, signature=signature_of(text), packed=words)
        Block.objects.bulk_create(blocks, batch_size=100)


def _blocks(found: Iterable[Passage]) -> Iterator[list[Passage]]:
    """Groups passages into blocks. Kinds are kept apart, so that a filter reads only its own."""
    block: list[Passage] = []
    size = 0
    for passage in found:
        limit = _BLOCK_CHARACTERS.get(passage.kind, _BLOCK_CHARACTERS_OTHERWISE)
        if block and block[-1].place.runs_into(passage.place):
            limit *= 4  # No phrase is found across two blocks, so one ends at a gap if it can.
        if block and (passage.kind != block[0].kind or size >= limit):
            yield block
            block, size = [], 0
        block.append(passage)
        size += len(passage.text)
    if block:
        yield block
