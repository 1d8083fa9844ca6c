"""An upload's life: its files arrive in parts, workers import them, and its bytes are removed."""


class UploadError(Exception):
    """A request that cannot be met. The message says why."""
