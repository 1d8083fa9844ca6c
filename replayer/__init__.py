"""Replayer: watch, understand and share the runs of coding agents on a 3D island."""
