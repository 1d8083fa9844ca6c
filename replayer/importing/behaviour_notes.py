"""Turns the behaviours that the engine marked beside a recording into notes."""

import hashlib
import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from replayer.analysis.clock import clock_time
from replayer.formats.behaviours import Behaviour, Occurrence, behaviours_beside, read_behaviours
from replayer.formats.masking import Masker
from replayer.formats.recording.model import Log
from replayer.importing.files import InputError, errors_name_file
from replayer.library.models import Hour, Run
from replayer.notes.models import Note
from replayer.notes.schemas import MAX_NOTE_LENGTH, MAX_TAG_LENGTH, MAX_TAGS

_USUAL_TICK_MS = 16
_END_LEEWAY_MS = 1000  # Ticks after the last checkpoint have only estimated times.
_NOT_IN_A_TAG = re.compile(r"[\s,\x00-\x1f]+")


def add_behaviour_notes(hour: Hour, recording: Path | None) -> tuple[int, list[str]]:
    """Adds those that the locked hour lacks. Returns how many, and warnings about the file."""
    if not (recording and hour.recording and (path := behaviours_beside(recording))):
        return 0, []
    # Read again under the lock, since the owner may have chosen more text to mask.
    masker = Run.objects.get(pk=hour.agent.run_id).masker()
    try:
        with errors_name_file(path):
            behaviours = read_behaviours(path)
    except InputError as error:
        return 0, [masker.text(f"{error}. It was left out.")]
    known = set(hour.notes.values_list("import_key", flat=True))
    notes = list(_notes(hour, hour.recording.log, behaviours, masker))
    inside = [note for note in notes if (note.start or 0) <= hour.duration + _END_LEEWAY_MS]
    for note in inside:
        note.start = note.start and min(note.start, hour.duration)
        end = min(note.end or 0, hour.duration)
        note.end = end if note.start is not None and end > note.start else None
    added = Note.objects.bulk_create((n for n in inside if n.import_key not in known), 500)
    late = len(notes) - len(inside)
    warning = f"{path}: left out {late:,} of its behaviours, which begin after the recording ends"
    return len(added), [warning] if late else []


def _notes(hour: Hour, log: Log, behaviours: Sequence[Behaviour], masker: Masker) -> Iterator[Note]:
    seen = Counter[str]()
    players = {name for player in log.players for name in (player.id, player.name)}
    for behaviour in behaviours:
        label = masker.text(str(behaviour.label or behaviour.id or "Behaviour"))
        heading = masker.text(": ".join(filter(None, [label, behaviour.description])))
        tags = _tags([label, *map(masker.text, behaviour.tags or [])])
        for occurrence in behaviour.occurrences or []:
            ticks = occurrence.start_tick, occurrence.end_tick
            own_id = ticks if occurrence.id is None else occurrence.id
            name = ascii((behaviour.label if behaviour.id is None else behaviour.id, own_id))
            seen[name] += 1
            # On a shared island, it belongs to the hours of the players that it names.
            named = {each for each in occurrence.participants or [] if isinstance(each, str)}
            if hour.player and named & players and not named & {hour.player, hour.player_name}:
                continue
            start, end = (None if tick is None else _moment(log, tick) for tick in ticks)
            lines = [heading, *map(masker.text, _observations(log, occurrence))]
            yield Note(
                hour=hour,
                start=start,
                end=end,
                text="\n".join(lines)[:MAX_NOTE_LENGTH],
                tags=tags,
                import_key=hashlib.sha256(f"{name} {seen[name]}".encode()).hexdigest(),
            )


def _observations(log: Log, occurrence: Occurrence) -> Iterator[str]:
    for observation in occurrence.observations or []:
        if observation.text and observation.tick is None:
            yield observation.text
        elif observation.text and observation.tick is not None:
            yield f"At {clock_time(_moment(log, observation.tick))}: {observation.text}"


def _tags(names: Sequence[str]) -> list[str]:
    cleaned = (_NOT_IN_A_TAG.sub(" ", name).strip()[:MAX_TAG_LENGTH].strip() for name in names)
    return list(dict.fromkeys(filter(None, cleaned)))[:MAX_TAGS]


def _moment(log: Log, tick: int) -> int:
    """Goes by the checkpoints, since the engine runs faster than the tick rate that it states."""
    ticks, times = log.checkpoint_ticks, log.checkpoint_times
    after = bisect_right(ticks, tick)
    before = max(after - 1, 0)
    pace: float = _USUAL_TICK_MS
    if 0 < after < len(ticks):
        pace = (times[after] - times[before]) / (ticks[after] - ticks[before])
    return max(round(times[before] + (tick - ticks[before]) * pace), 0)
