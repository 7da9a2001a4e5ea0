"""Holds the computer players of Ultimate."""
