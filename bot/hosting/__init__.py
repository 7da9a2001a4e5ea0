"""Keeps the host informed: whether the bot is healthy, and how much it is used."""
