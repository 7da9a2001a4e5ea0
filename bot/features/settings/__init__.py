"""Managers set the bot up for their server, and members for themselves."""
