"""The pages, the HTTP API and the websocket."""
