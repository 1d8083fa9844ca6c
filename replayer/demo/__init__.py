"""The scripted demo runs: imported, or written again in real time."""
