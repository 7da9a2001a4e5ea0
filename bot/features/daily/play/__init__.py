"""Holds the use cases of the Daily, which know nothing of Discord."""
