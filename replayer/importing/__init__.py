"""From files to stored hours: plan, read, store, derive."""
