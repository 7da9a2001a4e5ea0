"""Holds the use cases of puzzles, which know nothing of Discord."""
