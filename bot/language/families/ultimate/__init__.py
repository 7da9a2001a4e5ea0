"""Puts Ultimate in words."""
