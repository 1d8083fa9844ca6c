"""Runs a stranger's query in a process of its own. Nothing here loads Django."""
