"""The folder layouts of runs: the paper's dataset, and runs made at home."""
