"""`replayer watch --to`: the sender keeps a copy of its folder on a server, which follows that."""
