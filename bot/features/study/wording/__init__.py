"""Holds the sentences of reviews."""
