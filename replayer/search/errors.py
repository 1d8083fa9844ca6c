class SearchError(Exception):
    """A search cannot be answered as it was asked. The message says why."""
