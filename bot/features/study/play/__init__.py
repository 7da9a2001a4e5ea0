"""Holds the use cases of reviews, which know nothing of Discord."""
