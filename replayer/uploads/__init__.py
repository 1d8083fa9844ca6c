"""Uploads: files arrive in parts, workers import them, and then the files are removed."""


class UploadError(Exception):
    """A request that cannot be met. The message says why."""
