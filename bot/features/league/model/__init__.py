"""Holds the data and the rules of leagues, with no I/O."""
