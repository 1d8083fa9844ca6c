"""One queue for slow work, and the workers that empty it."""
