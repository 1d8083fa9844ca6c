"""Reads the rows of each table from the database."""
