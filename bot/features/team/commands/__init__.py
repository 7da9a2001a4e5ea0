"""Handles /team, and the buttons of its games."""
