"""The read layer: stored hours as pages, the API and the socket give them out."""
