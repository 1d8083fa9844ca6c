from typing import Any

from replayer.sharing.access import shared_clip
from replayer.sharing.trimming import ClipFootage
from replayer.viewer.stream import FootageStream


class ClipStream(FootageStream):
    def find(self, **route: Any) -> ClipFootage:
        return ClipFootage(shared_clip(route["clip"]))
