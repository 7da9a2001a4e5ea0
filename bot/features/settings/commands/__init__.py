"""Handles the commands and the buttons of settings."""
