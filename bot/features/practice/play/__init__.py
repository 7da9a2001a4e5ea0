"""Holds the use cases of practice games, which know nothing of Discord."""
