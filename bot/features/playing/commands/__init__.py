"""Handles the commands and the buttons of any game."""
