"""Erases a member who asks, and a server that has long been without the bot."""
