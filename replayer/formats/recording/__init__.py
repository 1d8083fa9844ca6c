"""World recordings: the `.clawrec` files of the Clawblox engine, versions 1 to 3."""

from replayer.formats.recording.reader import read_recording

__all__ = ["read_recording"]
