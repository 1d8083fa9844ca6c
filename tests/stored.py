"""Reads back what an import stored."""

from replayer.library.reading.footage import WholeHour


def notes_of(hour, ms=None):
    """An hour's `notes.md`, by default at its end."""
    return WholeHour(hour).file("notes.md", hour.duration if ms is None else ms)
