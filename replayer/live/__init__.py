"""Follows a run while it is being recorded, and appends to its stored hours."""
