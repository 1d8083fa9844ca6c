"""Reads back what an import stored."""

from replayer.replay.data import HourData


def notes_of(hour, ms=None):
    """An hour's `notes.md`, by default at its end."""
    return HourData(hour).file("notes.md", hour.duration if ms is None else ms)
