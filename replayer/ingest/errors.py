class HourError(Exception):
    """An hour cannot be imported. The message names the file and the cause."""
