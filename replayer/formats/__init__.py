"""Files written by other programs, read into typed records."""
