"""Holds the sentences of settings."""
