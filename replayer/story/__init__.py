"""A run from start to end: its story, events, chat and builds."""
