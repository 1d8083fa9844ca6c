"""Queries that read stored hours for pages, the API and the socket."""
