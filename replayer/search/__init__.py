"""Finding text in runs: the search index, and the history of each line of a file."""
