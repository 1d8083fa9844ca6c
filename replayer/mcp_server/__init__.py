"""`replayer mcp`: the library as tools for the user's own agent. Nothing here calls a model."""
