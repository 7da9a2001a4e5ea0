"""Data and its rules, with no I/O."""
