"""Playing an hour: its page, its routes and its websocket."""
