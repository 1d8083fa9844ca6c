"""The world as a pose track per entity, and the chunks that carry it to a browser."""
