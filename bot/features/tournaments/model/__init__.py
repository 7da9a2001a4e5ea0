"""Holds the data and the rules of tournaments, with no I/O."""
