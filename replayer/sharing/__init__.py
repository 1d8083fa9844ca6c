"""Clips, galleries and their embeds, and exports that need no server."""
