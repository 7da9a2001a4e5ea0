"""Holds data and its rules, with no I/O."""
