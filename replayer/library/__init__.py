"""What is stored, who may see it, and the one way to read it."""
