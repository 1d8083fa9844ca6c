"""The library page, a run's figures, an agent's hours, and runs side by side."""
