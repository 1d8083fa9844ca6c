"""The routes for sharing. `server.origin_check` says which of them other sites may read."""
