"""Handles /challenge, and the buttons of challenges and matches."""
