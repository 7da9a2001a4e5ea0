"""Handles /tournament and its buttons."""
