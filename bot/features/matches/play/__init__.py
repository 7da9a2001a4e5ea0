"""Holds the use cases of matches, which know nothing of Discord."""
