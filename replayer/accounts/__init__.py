"""Who is asking: accounts, tokens for scripts, and the keys of unlisted runs."""
