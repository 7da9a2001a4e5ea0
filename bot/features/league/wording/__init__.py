"""Holds the sentences of leagues."""
