"""Holds the use cases of tournaments, which know nothing of Discord."""
