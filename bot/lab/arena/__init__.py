"""Matches between computer players."""

from bot.lab.arena.command import arena

__all__ = ["arena"]
