"""Describes matches, and challenges to them."""
