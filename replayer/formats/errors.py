class FormatError(Exception):
    """A file cannot be read. The message gives the cause; the caller adds the file's name."""
