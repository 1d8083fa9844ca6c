"""Exports of posts and of whole runs. The players in them come from `sharing/export/`."""
