"""Holds the use cases of leagues, which know nothing of Discord."""
