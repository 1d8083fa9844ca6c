"""The ways in which runs lie in folders: the paper's dataset, and runs made at home."""
