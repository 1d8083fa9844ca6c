"""Workspace files over time: their versions, and where each line came from."""
