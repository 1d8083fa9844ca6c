"""Which parts of its hour a clip shares.

This is fixed when the clip is saved. So a clip shares only what its maker saw, whatever later
imports add to the hour and however its clock is corrected.
"""

from msgspec import Struct

from replayer.library.schemas import FileItem


class Content(Struct):
    recorded_until: int | None = None  # Where the recording ended. None if there was none.
    entries: dict[int, int] = {}  # By id, the epoch time at which each was written.
    unreturned: list[int] = []  # The calls among them whose results are withheld.
    files: list[FileItem] = []  # Their times count from the clip's start.
    notes: list[int] = []  # Their ids.
    files_withheld: bool = False  # Some were left out because their time is not known.
