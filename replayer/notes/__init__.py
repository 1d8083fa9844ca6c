"""Notes, their tags, and the titles of hours."""


class NoteError(Exception):
    """A note cannot be stored as asked, and nothing has changed. The message says why."""
