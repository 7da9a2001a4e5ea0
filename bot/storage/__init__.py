"""Keeps the database, its migrations and the table of jobs. It knows nothing of a game."""
