from typing import Any

from replayer.replay.stream import ReplayStream
from replayer.sharing.access import shared_clip
from replayer.sharing.clip_data import ClipData


class ClipStream(ReplayStream):
    def find(self, **route: Any) -> ClipData:
        return ClipData(shared_clip(route["clip"]))
