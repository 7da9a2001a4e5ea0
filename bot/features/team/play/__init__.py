"""Holds the use cases of team games."""
