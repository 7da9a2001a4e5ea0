"""Plays a game of any mode. Nothing here knows Discord, or any feature."""
