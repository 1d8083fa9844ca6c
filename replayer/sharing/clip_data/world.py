from bisect import bisect_right

from replayer.library.schemas import WorldState, WorldSummary
from replayer.replay.data import HourData
from replayer.tracks import codec


class SharedWorld:
    """The chunks that overlap a range, numbered from 0, with the first and the last cut to it."""

    def __init__(self, whole: HourData, start: int, end: int, recorded_until: int | None) -> None:
        recording = whole.hour.recording
        if recording and recorded_until is not None and recording.end > recorded_until:
            end = min(end, recorded_until)  # The rest came with a later import.
        self._whole, self._start, self.end = whole, start, end
        self.is_shared = recording is not None and recorded_until is not None and start <= end
        self._recording = recording if self.is_shared else None
        self._starts: list[int] = self._recording.chunk_starts if self._recording else []
        first, last = (max(bisect_right(self._starts, ms) - 1, 0) for ms in (start, end))
        self._numbers = range(len(self._starts))[first : last + 1]

    def summary(self) -> WorldSummary | None:
        if self._recording is None:
            return None
        later = (self._starts[number] for number in self._numbers[1:])
        return WorldSummary(
            name=self._recording.world_name,
            chunks=[ms / 1000 for ms in (self._start, *later)],
            player=self._whole.hour.player or None,
        )

    def holds(self, t: float) -> bool:
        return self.is_shared and self._start / 1000 <= t <= self.end / 1000

    def state(self, ms: int) -> WorldState:
        entities = self._whole.state(min(ms, self.end))["entities"] if self.is_shared else []
        return WorldState(t=ms / 1000, entities=entities)

    def chunk(self, number: int) -> bytes | None:
        stored = self._whole.chunk(self._numbers[number]) if number < len(self._numbers) else None
        if stored is None or 0 < number < len(self._numbers) - 1:
            return stored
        tracks = codec.decode(stored)
        # The first state stands for earlier times too, as it does in the whole hour.
        start = max(self._start, tracks.start)
        return codec.encode(tracks.cut(start, max(start, min(self.end, tracks.end))))
