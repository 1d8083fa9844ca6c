"""Takes parts of transcripts and joins them, keeping each entry tied to its response."""

from collections.abc import Iterable, Mapping, Sequence
from operator import attrgetter

from msgspec.structs import replace

from replayer.formats.transcripts.model import Entry, Response, Transcript


def select(
    transcript: Transcript, entries: Iterable[Entry], responses: Sequence[int]
) -> Transcript:
    """A transcript of just those entries, without their ids, and the responses at those indexes."""
    indexes = {old: new for new, old in enumerate(responses)}
    return replace(
        transcript,
        entries=[_renumbered(entry, indexes) for entry in entries],
        responses=[transcript.responses[index] for index in responses],
        places=None,
    )


def interleave(transcripts: Sequence[Transcript]) -> Transcript:
    """The first transcript, with the entries of all in time order. The earlier one wins a tie."""
    entries: list[Entry] = []
    responses: list[Response] = []
    for transcript in transcripts:
        indexes = {index: index + len(responses) for index in range(len(transcript.responses))}
        entries += (_renumbered(entry, indexes) for entry in transcript.entries)
        responses += transcript.responses
    entries.sort(key=attrgetter("at"))
    return replace(transcripts[0], entries=entries, responses=responses, places=None)


def response_times(transcript: Transcript) -> list[int]:
    """The time of each response: that of its first entry, if it has any."""
    first = {entry.response: entry.at for entry in reversed(transcript.entries)}
    times = [transcript.started_at]
    for index, response in enumerate(transcript.responses):
        times.append(first.get(index) or response.at or times[-1])
    return times[1:]


def _renumbered(entry: Entry, indexes: Mapping[int, int]) -> Entry:
    response = None if entry.response is None else indexes.get(entry.response)
    return replace(entry, response=response, id=None)
