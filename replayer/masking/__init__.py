"""The owner's review of a run's secrets. `formats.secrets` finds them."""
